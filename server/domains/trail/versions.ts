import type { SqlValue } from '../../storage/database';
import type { Entry } from './entries';
import type { Layout } from './layouts';
import type { Seals } from './seals';

export type RowEntry = Omit<Entry, 'kind' | 'link'>;

export const isFirst = ({ action }: RowEntry): boolean => action === 'add' || action === 'upgrade';

/** The values that a change replaced, by column. */
export const replacedBy = ({ action, data }: RowEntry): Record<string, SqlValue> =>
  action === 'change' ? (JSON.parse(data) as Record<string, SqlValue>) : {};

/**
 * Whether a row is what its entries say, given oldest first. It is taken back through each change, and has to match at
 * every step, so a forgery does not pass because the server has changed the row since.
 */
export function matches(seals: Seals, { columns }: Layout, entries: readonly RowEntry[], content: string): boolean {
  const [first] = entries;
  if (!first || !isFirst(first)) return false;
  if (entries.length === 1 && first.width === columns.length)
    return first.digest === seals.ofRow(first, columns, content);
  const values = JSON.parse(content) as SqlValue[];
  for (const entry of entries.toReversed()) {
    const covered = entry.width === columns.length ? columns : columns.slice(0, entry.width);
    if (entry.digest !== seals.ofRow(entry, covered, JSON.stringify(values.slice(0, entry.width)))) return false;
    if (entry !== first && isFirst(entry)) return false;
    for (const [name, value] of Object.entries(replacedBy(entry))) values[columns.indexOf(name)] = value;
  }
  return true;
}
