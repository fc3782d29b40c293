import type { Entry } from './entries';
import type { Seals, Tip } from './seals';

type Before = Pick<Tip, 'id' | 'link'>;

/** A chain's first entry, once those before it have been dropped, holds the last of those. */
export const startData = (seals: Seals, entry: Entry, { id, link }: Before): string =>
  [seals.ofStart(entry), id, link].join(' ');

/** Undefined unless cleaning has made this entry its chain's start. */
export function beforeStart(seals: Seals, entry: Entry): Before | undefined {
  if (entry.place !== null) return undefined;
  const [mark, id, link = ''] = entry.data.split(' ');
  return id !== undefined && mark === seals.ofStart(entry) ? { id: Number(id), link } : undefined;
}
