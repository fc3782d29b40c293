import { Button } from '@fluentui/react-components';
import { type ReactNode, useEffect, useState } from 'react';
import type { IndexEntry } from '@kit/registry/manifest';
import { TextLink } from '@kit/ui/TextLink';
import { useTools } from '@kit/ui/useTools';
import offerLacking from './lacking';

/** Stands where My assets has no rows, and names the hosts that the search would have found. */
export function RequestOffer({ search }: { search: string | undefined }): ReactNode {
  const tools = useTools();
  const { catalogue, navigate, t } = tools;
  const path = catalogue.linkToPage('requestAssets');
  const [found, setFound] = useState<{ search: string; offers: IndexEntry[] }>();
  useEffect(() => {
    if (!search || !path) return undefined;
    let isWanted = true;
    offerLacking(tools, search).then((offers) => isWanted && setFound({ search, offers }), tools.reportFailure);
    return () => void (isWanted = false);
  }, [search, path, tools]);
  if (!path) return null;
  const offers = found && found.search === search ? found.offers : [];
  if (offers.length === 0)
    return (
      <Button appearance="primary" onClick={() => void navigate(path)}>
        {t('navigation:requestAccess')}
      </Button>
    );
  return offers.map(({ id, title, hint, path: to }) => (
    <TextLink key={id} to={to}>
      {hint ? `${title} · ${hint}` : title}
    </TextLink>
  ));
}
