/** A small seeded generator, so that a failing property test fails the same way again. */
export function seeded(seed: number) {
  let state = seed;
  const next = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  const below = (limit: number) => Math.floor(next() * limit);
  return {
    below,
    pick: <Item>(items: readonly Item[]) => items[below(items.length)],
    some: <Item>(items: readonly Item[], share = 0.3) => items.filter(() => next() < share),
  };
}
