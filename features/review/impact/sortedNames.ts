import { sortKey } from '@contract/text/names';
import { mapInTurns } from '../data/turns';
import { type Excerpt, excerptOf, FIRST_NAMES } from './excerpt';

/** For names that the page holds, which may be those of every asset. Making the keys is what takes the time. */
export async function sortedNames(names: readonly string[]): Promise<Excerpt<string>> {
  const keyed = await mapInTurns(names, (name) => ({ name, key: sortKey(name) }));
  const sorted = keyed.sort((left, right) => Number(left.key > right.key) - Number(left.key < right.key));
  return excerptOf(
    sorted.map(({ name }) => name),
    FIRST_NAMES,
  );
}
