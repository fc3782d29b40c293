interface Gathered {
  items: string[];
  write(items: readonly string[]): void;
}

/** Transactions cannot interleave, so one thread has at most one of these open. */
let gathered: Map<string, Gathered> | undefined;

/** Runs some writes, and then what they have put off with `inSet`, each kind in one go. */
export function asSets<Result>(work: () => Result): Result {
  if (gathered) return work();
  const sets = new Map<string, Gathered>();
  gathered = sets;
  let result: Result;
  try {
    result = work();
  } finally {
    gathered = undefined;
  }
  for (const set of sets.values()) set.write(set.items);
  return result;
}

/**
 * For a write that nothing reads back at once, and that costs far less for many items together. Within `asSets` the
 * items of one key are gathered, and otherwise it runs now. The step that named an item may since have been undone.
 */
export function inSet(key: string, item: string, write: Gathered['write']): void {
  const set = gathered?.get(key);
  if (set) set.items.push(item);
  else if (gathered) gathered.set(key, { items: [item], write });
  else write([item]);
}
