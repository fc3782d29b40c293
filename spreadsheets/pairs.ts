import { isUuid, valueText } from '@contract/api/json';
import { foldName } from '@contract/text/names';
import { splitList } from './lists';
import { ambiguity, type NameIndex } from './names';
import { CellProblem } from './problems';

const LONGEST_PART = 128;

/** The name of a label that is given as one word. */
const BARE_NAME = 'tag';

/** A label. */
export type Pair = { name: string; value: string };

export const pairText = ({ name, value }: Pair): string => `${name}:${value}`;

/** Reads `env:prod`, `env=prod` or `prod`. An id that is not known stands for no label. */
export function parsePair(text: string): Pair | undefined {
  const at = text.search(/[:：=]/);
  const name = at < 0 ? BARE_NAME : text.slice(0, at).trim();
  const value = text.slice(at + 1).trim();
  return name && value && !isUuid(text) ? { name, value } : undefined;
}

export const pairsIn = (name: string, cell: string): Pair[] => splitList(cell).map((value) => ({ name, value }));

/** The ids of those that exist, and those that do not. `held` decides between two that are spelt alike. */
export function findPairs(
  pairs: readonly Pair[],
  index: NameIndex,
  held: readonly string[],
): { ids: string[]; missing: Pair[] } {
  const ids: string[] = [];
  const missing: Pair[] = [];
  for (const pair of pairs) {
    if (Math.max(pair.name.length, pair.value.length) > LONGEST_PART)
      throw new CellProblem('tooLong', { max: LONGEST_PART });
    const matches = index.find(pairText(pair));
    const kept = matches.filter(({ id }) => held.includes(valueText(id)));
    const [found, second] = kept.length === 1 ? kept : matches;
    if (second) throw ambiguity(index.resource, pairText(pair), matches);
    if (found) ids.push(valueText(found.id));
    else missing.push(pair);
  }
  return { ids, missing };
}

/** A column `env` speaks for the labels of that name alone, so the others stay. */
export function withoutNamesOf(pairs: readonly Pair[], ids: readonly string[], index: NameIndex): string[] {
  const names = new Set(pairs.map(({ name }) => foldName(name)));
  return ids.filter((id) => !names.has(foldName(valueText(index.rows.get(id)?.name))));
}
