const ITEMS_AT_ONCE = 1000;

/** Lets the page paint and take keys. */
const nextTurn = (): Promise<void> => new Promise((resolve) => setTimeout(resolve));

/** Goes through a long list a slice at a time, so that the page stays awake. */
export async function inTurns<Item, Result>(
  items: readonly Item[],
  work: (slice: readonly Item[]) => Result,
): Promise<Result[]> {
  const results: Result[] = [];
  for (let start = 0; start < items.length; start += ITEMS_AT_ONCE) {
    if (items.length > ITEMS_AT_ONCE) await nextTurn();
    results.push(work(items.slice(start, start + ITEMS_AT_ONCE)));
  }
  return results;
}

export async function mapInTurns<Item, Result>(
  items: readonly Item[],
  change: (item: Item) => Result,
): Promise<Result[]> {
  return (await inTurns(items, (slice) => slice.map(change))).flat();
}
