import type { GrantSummary } from '@contract/access/findings';
import { GrantLink, Time } from '../parts/links';
import type { ResultColumn } from '../parts/ResultTable';

export const GRANT_COLUMNS: ResultColumn<GrantSummary>[] = [
  { title: 'review:rule', cell: ({ grant }) => <GrantLink grant={grant} /> },
  { title: 'review:people', cell: ({ people }) => people.length },
  { title: 'review:targets', cell: ({ targetCount }) => targetCount },
  { title: 'review:ends', cell: ({ grant }) => <Time time={grant.ends} />, isNarrow: true },
];

export const nameOfGrant = ({ grant }: GrantSummary): string => grant.name;
