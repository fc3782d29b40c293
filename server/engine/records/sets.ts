interface PutOff<Item> {
  key: string;
  item: Item;
  write(items: readonly Item[]): void;
}

/** Transactions cannot interleave, so a thread has at most one such list open. */
let putOff: PutOff<unknown>[] | undefined;

function writeAll(entries: readonly PutOff<unknown>[]): void {
  const sets = new Map<string, { first: PutOff<unknown>; items: unknown[] }>();
  for (const entry of entries) {
    const set = sets.get(entry.key) ?? { first: entry, items: [] };
    if (set.items.push(entry.item) === 1) sets.set(entry.key, set);
  }
  for (const { first, items } of sets.values()) first.write(items);
}

/**
 * Runs some writes, and then what they have put off with `inSet`: each kind in one go, in the order that the kinds
 * first came. Within another, it leaves that to the outer one. What it put off is dropped if it throws.
 */
export function asSets<Result>(work: () => Result): Result {
  const outer = putOff;
  const entries = outer ?? [];
  const earlier = entries.length;
  let result: Result;
  putOff = entries;
  try {
    result = work();
  } catch (error) {
    entries.length = earlier;
    throw error;
  } finally {
    putOff = outer;
  }
  if (!outer) writeAll(entries);
  return result;
}

/** For a write that nothing reads back at once, and that costs far less for many together. Outside `asSets` it runs now. */
export function inSet<Item>(key: string, item: Item, write: PutOff<Item>['write']): void {
  if (putOff) putOff.push({ key, item, write });
  else write([item]);
}

/** For work that reads the sets which were begun before its kind. Its own writes go in as sets too. */
export function afterSets(key: string, work: () => void): void {
  inSet(key, work, (all) => asSets(() => all.forEach((each) => each())));
}
