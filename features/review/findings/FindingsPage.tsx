import { type ReactNode, useMemo } from 'react';
import { ENDLESS_YEARS, SOON_DAYS, UNUSED_DAYS } from '@contract/access/findings';
import { LOCALES } from '@contract/text/language';
import { LocalList } from '@kit/list/LocalList';
import { useLanguage, useText } from '@kit/text/useText';
import { Placeholder } from '@kit/ui/Placeholder';
import { Tabs } from '@kit/ui/Tabs';
import { useSnapshot, useUsage } from '../data/queries';
import { Column, Note, ReviewFrame, WhenRead } from '../parts/ReviewFrame';
import { keyOfRow, useWorkerRows } from '../parts/useWorkerRows';
import type { ReviewWorker } from '../worker/ReviewWorker';
import type { Rows } from '../worker/Tasks';
import { useWorked, type Worked } from '../worker/useWorked';
import { EndingSoon } from './EndingSoon';
import { useFindingColumns } from './findingColumns';
import type { FindingRows } from './findingRows';

type Finding = keyof FindingRows;
type Counts = Partial<Record<Finding, number>>;

function Found<Name extends Finding>({ worker, finding }: { worker: ReviewWorker; finding: Name }): ReactNode {
  return (
    <LocalList<Rows[Name]>
      id={`findings.${finding}`}
      rows={useWorkerRows(worker, finding)}
      keyOf={keyOfRow}
      columns={useFindingColumns()[finding]}
      empty="review:nothingFound"
    />
  );
}

function FindingTabs({ worked: { worker, answer: counts } }: { worked: Worked<Counts> }): ReactNode {
  const t = useText();
  const locale = LOCALES[useLanguage()];
  const contents: Record<Finding, ReactNode> = {
    endingSoon: (
      <>
        <Note text="review:finding.endingSoonHint" values={{ days: SOON_DAYS }} />
        <EndingSoon worker={worker} />
      </>
    ),
    endless: (
      <>
        <Note text="review:finding.endlessHint" values={{ years: ENDLESS_YEARS }} />
        <Found worker={worker} finding="endless" />
      </>
    ),
    pointless: (
      <>
        <Note text="review:finding.pointlessHint" />
        <Found worker={worker} finding="pointless" />
      </>
    ),
    unused:
      counts.unused === undefined ? (
        <Placeholder
          title={t('review:finding.useUnknown')}
          detail={t('review:finding.useUnknownHint', { days: UNUSED_DAYS })}
        />
      ) : (
        <>
          <Note text="review:finding.unusedHint" values={{ days: UNUSED_DAYS }} />
          <Found worker={worker} finding="unused" />
        </>
      ),
  };
  const tabs = (Object.keys(contents) as Finding[]).map((key) => ({
    key,
    title: t('review:counted', {
      name: t(`review:finding.${key}`),
      number: counts[key]?.toLocaleString(locale) ?? '?',
    }),
    content: <Column>{contents[key]}</Column>,
  }));
  return <Tabs tabs={tabs} />;
}

const findFindings = (worker: ReviewWorker, files: { snapshot: Blob; usage: Blob }): Promise<Counts> =>
  worker.run('findFindings', files.snapshot, files.usage);

function Loaded(): ReactNode {
  const snapshot = useSnapshot({});
  const usage = useUsage();
  const both = {
    data: useMemo(
      () => snapshot.data && usage.data && { snapshot: snapshot.data, usage: usage.data },
      [snapshot.data, usage.data],
    ),
    error: snapshot.error ?? usage.error,
    isFetching: snapshot.isFetching || usage.isFetching,
    refetch: usage.error && !snapshot.error ? usage.refetch : snapshot.refetch,
  };
  return <WhenRead reading={useWorked(both, findFindings)}>{(worked) => <FindingTabs worked={worked} />}</WhenRead>;
}

export default function FindingsPage(): ReactNode {
  return (
    <ReviewFrame>
      <Loaded />
    </ReviewFrame>
  );
}
