import { type ReactNode, useMemo } from 'react';
import type { AccessSnapshot } from '@contract/access/snapshot';
import {
  coversPeriod,
  ENDLESS_YEARS,
  type Findings,
  findingsOf,
  type GrantSummary,
  SOON_DAYS,
  UNUSED_DAYS,
  type Usage,
} from '@contract/access/findings';
import { type MessageKey, useText } from '@kit/text/useText';
import { Placeholder } from '@kit/ui/Placeholder';
import { Tabs } from '@kit/ui/Tabs';
import { useSnapshot, useUsage } from '../data/queries';
import { GrantLink, PersonLink, personName, Time } from '../parts/links';
import { type ResultColumn, ResultTable } from '../parts/ResultTable';
import { Column, Note, ReviewFrame, WhenRead } from '../parts/ReviewFrame';
import { GRANT_COLUMNS, nameOfGrant } from './columns';
import { EndingSoon } from './EndingSoon';

type Unused = Findings['unused'][number];

function Lacks({ summary }: { summary: GrantSummary }): ReactNode {
  const t = useText();
  return summary.lacks.map((lack) => <div key={lack}>{t(`review:lacks.${lack}`)}</div>);
}

const POINTLESS_COLUMNS: ResultColumn<GrantSummary>[] = [
  ...GRANT_COLUMNS.slice(0, 1),
  { title: 'review:why', cell: (summary) => <Lacks summary={summary} /> },
  ...GRANT_COLUMNS.slice(-1),
];

const UNUSED_COLUMNS: ResultColumn<Unused>[] = [
  { title: 'review:user', cell: ({ person }) => <PersonLink person={person} /> },
  { title: 'review:rule', cell: ({ summary }) => <GrantLink grant={summary.grant} /> },
  { title: 'review:targets', cell: ({ summary }) => summary.targetCount },
  { title: 'review:ends', cell: ({ summary }) => <Time time={summary.grant.ends} />, isNarrow: true },
];

const textOfUnused = ({ person, summary }: Unused): string => `${personName(person)}\n${summary.grant.name}`;

function FindingTabs({ snapshot, usage }: { snapshot: AccessSnapshot; usage: Usage }): ReactNode {
  const t = useText();
  const findings = useMemo(() => findingsOf(snapshot, usage), [snapshot, usage]);
  const common = (key: keyof Findings): { label: string; empty: MessageKey } => ({
    label: t(`review:finding.${key}`),
    empty: 'review:nothingFound',
  });
  const knowsUse = coversPeriod(usage, snapshot.time);
  const contents: Record<keyof Findings, ReactNode> = {
    endingSoon: (
      <>
        <Note text="review:finding.endingSoonHint" values={{ days: SOON_DAYS }} />
        <EndingSoon summaries={findings.endingSoon} />
      </>
    ),
    endless: (
      <>
        <Note text="review:finding.endlessHint" values={{ years: ENDLESS_YEARS }} />
        <ResultTable {...common('endless')} items={findings.endless} columns={GRANT_COLUMNS} textOf={nameOfGrant} />
      </>
    ),
    pointless: (
      <>
        <Note text="review:finding.pointlessHint" />
        <ResultTable
          {...common('pointless')}
          items={findings.pointless}
          columns={POINTLESS_COLUMNS}
          textOf={nameOfGrant}
        />
      </>
    ),
    unused: knowsUse ? (
      <>
        <Note text="review:finding.unusedHint" values={{ days: UNUSED_DAYS }} />
        <ResultTable {...common('unused')} items={findings.unused} columns={UNUSED_COLUMNS} textOf={textOfUnused} />
      </>
    ) : (
      <Placeholder
        title={t('review:finding.useUnknown')}
        detail={t('review:finding.useUnknownHint', { days: UNUSED_DAYS })}
      />
    ),
  };
  const tabs = (Object.keys(contents) as (keyof Findings)[]).map((key) => ({
    key,
    title: t('review:counted', {
      name: t(`review:finding.${key}`),
      number: key === 'unused' && !knowsUse ? '?' : findings[key].length,
    }),
    content: <Column>{contents[key]}</Column>,
  }));
  return <Tabs tabs={tabs} />;
}

function Loaded(): ReactNode {
  const snapshot = useSnapshot({});
  const usage = useUsage();
  return (
    <WhenRead reading={snapshot}>
      {(whole) => <WhenRead reading={usage}>{(used) => <FindingTabs snapshot={whole} usage={used} />}</WhenRead>}
    </WhenRead>
  );
}

export default function FindingsPage(): ReactNode {
  return (
    <ReviewFrame>
      <Loaded />
    </ReviewFrame>
  );
}
