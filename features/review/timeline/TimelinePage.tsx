import { HistoryRegular } from '@fluentui/react-icons/svg/history';
import type { ReactNode } from 'react';
import { hasLogIds } from '@features/audits/public';
import { useText } from '@kit/text/useText';
import { LoadFailure, Loading, Placeholder } from '@kit/ui/Placeholder';
import { useRecords, useViewer } from '@store/hooks';
import type { NamedPerson } from '../parts/named';
import { Questions, SubjectQuestion, useSubjects } from '../parts/questions';
import { pickerFor } from '../parts/subjects';
import { ReviewFrame } from '../parts/ReviewFrame';
import { Timeline } from './Timeline';

function OfUser({ id }: { id: string }): ReactNode {
  const { data, isCurrent, error, refetch } = useRecords(pickerFor('user', useViewer()).source, [id]);
  const user = data?.find((row) => row.id === id);
  if (user) return <Timeline key={id} user={user as NamedPerson} />;
  return error || isCurrent ? <LoadFailure error={error ?? { status: 404 }} onRetry={refetch} /> : <Loading />;
}

export default function TimelinePage(): ReactNode {
  const t = useText();
  const hasHosts = hasLogIds(useViewer());
  const { user, asset: named } = useSubjects();
  const asset = hasHosts && !user ? named : undefined;
  return (
    <ReviewFrame>
      <Questions start={(user ?? asset) ? undefined : 'user'}>
        <SubjectQuestion subject="user" replaces="asset" />
        {hasHosts && <SubjectQuestion subject="asset" replaces="user" />}
      </Questions>
      {user ? (
        <OfUser id={user} />
      ) : asset ? (
        <Timeline key={asset} asset={{ id: asset }} />
      ) : (
        <Placeholder
          icon={<HistoryRegular />}
          title={t(hasHosts ? 'review:pickUserOrAsset' : 'review:pickUser')}
          detail={t(hasHosts ? 'review:pickForTimeline' : 'review:pickUserForTimeline')}
        />
      )}
    </ReviewFrame>
  );
}
