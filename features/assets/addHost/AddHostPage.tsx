import { type ReactNode, useMemo, useRef, useState } from 'react';
import type { AddedHost } from '@contract/endpoints/addHost';
import type { Command } from '@kit/commands/commandRegistry';
import type { FormValues } from '@kit/form/definition';
import { FormLayout } from '@kit/form/FormLayout';
import { useForm } from '@kit/form/useForm';
import { useFresh } from '@kit/form/useFresh';
import { isInRoot } from '@kit/registry/access';
import { PageFrame, useGoBack } from '@kit/ui/PageFrame';
import { LoadFailure, Loading, Placeholder } from '@kit/ui/Placeholder';
import { useTools } from '@kit/ui/useTools';
import { useRecords } from '@store/hooks';
import { operationApi } from '@store/operationApi';
import { hostForm, type HostValues } from './definition';
import { KeyQuestion } from './KeyQuestion';
import { openShell, Outcome } from './Outcome';

const NO_FIELDS = {};

function HostForm({ isMember, onAdded }: { isMember: boolean; onAdded: (added: AddedHost) => void }): ReactNode {
  const { t, send, dialogs, catalogue, navigate, organisation } = useTools();
  const definition = useMemo(() => hostForm(isMember), [isMember]);
  const form = useForm({ definition, fields: NO_FIELDS });
  const goBack = useGoBack();
  const isLeaving = useRef(false);

  const add = async (body: FormValues<HostValues>): Promise<boolean> => {
    const check = await send(operationApi('checkHost'), { body });
    // A host can take seconds, and the user may have gone elsewhere.
    if (!form.element.current) return false;
    const isTrusted = await dialogs.confirm({
      title: t('assets:addHost.question', { address: check.address }),
      body: <KeyQuestion check={check} />,
      confirm: t('assets:addHost.accept'),
    });
    if (!isTrusted) return false;
    const added = await send(operationApi('addHost'), { body: { ...body, fingerprint: check.fingerprint } });
    if (added.can_connect) openShell(added, organisation);
    onAdded(added);
    return true;
  };

  const fullForm = catalogue.link('assets', 'create') ?? '/';
  const commands: Command[] = [
    { id: 'fullForm', title: t('assets:addHost.fullForm'), run: () => void navigate(fullForm) },
    { id: 'cancel', title: t('cancel'), run: goBack },
  ];
  return (
    <FormLayout
      form={form}
      saveTitle="assets:addHost.save"
      onSave={() => void form.submit(add, 'assets:addHost.failed')}
      commands={commands}
      isLeaving={isLeaving}
    />
  );
}

export default function AddHostPage(): ReactNode {
  const { t, viewer } = useTools();
  const [added, setAdded] = useState<AddedHost>();
  // A system admin manages organisations without belonging to them, and a permission names only members.
  const membership = useRecords({ resource: 'users' }, [viewer.profile.id]);
  const own = useFresh(membership);
  const content = (): ReactNode => {
    if (isInRoot(viewer)) return <Placeholder title={t('blocked.inRoot')} />;
    if (added) return <Outcome added={added} onAnother={() => setAdded(undefined)} />;
    if (own) return <HostForm isMember={own.length > 0} onAdded={setAdded} />;
    return membership.error ? <LoadFailure error={membership.error} onRetry={membership.refetch} /> : <Loading />;
  };
  return <PageFrame>{content()}</PageFrame>;
}
