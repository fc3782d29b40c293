import { Button } from '@fluentui/react-components';
import { OrganizationRegular } from '@fluentui/react-icons/svg/organization';
import { type ReactNode, useEffect } from 'react';
import { useLocation } from 'react-router-dom';
import { type Organisation, ROOT_ORGANISATION_ID } from '@contract/identity/identity';
import { PageFrame } from '@kit/ui/PageFrame';
import { Placeholder } from '@kit/ui/Placeholder';
import { useTools } from '@kit/ui/useTools';
import { linkedOrganisation, ownOrganisation } from '@store/organisationLinks';
import { refreshViewerQuietly } from '@store/startUp';

/** An outsider gets the id alone, and the same words whether or not the organisation exists. */
function ForeignLink({ id, known }: { id: string; known: Organisation | undefined }): ReactNode {
  const { viewer, dispatch, navigate, t } = useTools();
  // The viewer may have been given a role there since the console was opened.
  useEffect(() => void dispatch(refreshViewerQuietly()), [dispatch, id]);
  const { username } = viewer.profile;
  const explain = (): { title: string; detail: string } => {
    if (id === ROOT_ORGANISATION_ID) return { title: t('link.root'), detail: t('link.rootHint', { username }) };
    if (known) return { title: t('link.named', { name: known.name }), detail: t('link.namedHint', { username }) };
    return { title: t('link.foreign'), detail: t('link.foreignHint', { username, id: id.slice(0, 36) }) };
  };
  return (
    <PageFrame title={t('link.title')}>
      <Placeholder icon={<OrganizationRegular />} {...explain()}>
        <Button appearance="primary" onClick={() => void navigate('/')}>
          {t('notFound.home')}
        </Button>
      </Placeholder>
    </PageFrame>
  );
}

/** Shows the page unless its address names an organisation in which the viewer cannot open it. */
export function LinkGuard({ children }: { children: ReactNode }): ReactNode {
  const { viewer, catalogue } = useTools();
  const { pathname, search } = useLocation();
  const id = linkedOrganisation(search);
  if (id === undefined || viewer.organisations.some((organisation) => organisation.id === id)) return children;
  const known = ownOrganisation(viewer, id);
  const permission = catalogue.pageAt(pathname)?.page.access.permission;
  const isForMembers = permission === 'use' || permission === 'everyone';
  return known && isForMembers ? children : <ForeignLink id={id} known={known} />;
}
