import { foldCell } from '@spreadsheets/names';
import { type Pair, pairText } from '@spreadsheets/pairs';
import type { Relation } from '@spreadsheets/sheets';
import { resourceApi } from '@store/resourceApi';
import type { Lookups, Target } from './planner';

/** A record that a row refers to, and that is created before the row is sent. */
export interface Prerequisite {
  /** The same for all the rows that need it. */
  key: string;
  /** The row's field that will refer to it, and the name that it will have there. */
  field: string;
  name: string;
  note: string;
  /** What somebody still has to do once it is there. */
  reminder?: string;
  /** Also makes it known to the lookups, so that planning the row again finds it. */
  create: () => Promise<void>;
}

export function newLabel(
  { send, t }: Target,
  lookups: Lookups,
  [field, { resource }]: readonly [string, Relation],
  pair: Pair,
): Prerequisite {
  const name = pairText(pair);
  return {
    key: `${field}/${foldCell(name)}`,
    field,
    name,
    note: t('transfer:note.newLabel', { name }),
    async create() {
      const created = await send(resourceApi(resource).create, { body: pair, defersRefresh: true });
      lookups.related.of(resource).index.add(created);
    },
  };
}
