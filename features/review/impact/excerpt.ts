export const FIRST_NAMES = 4;
export const FIRST_LINES = 20;

/** The start of a list that may be too long to show, or to hand over, at once. */
export interface Excerpt<Item> {
  count: number;
  first: readonly Item[];
  read(offset: number, limit: number): Promise<readonly Item[]>;
}

export function excerptOf<Item>(items: readonly Item[], firstCount: number): Excerpt<Item> {
  return {
    count: items.length,
    first: items.slice(0, firstCount),
    read: (offset, limit) => Promise.resolve(items.slice(offset, offset + limit)),
  };
}

export function mapExcerpt<Item, Other>(excerpt: Excerpt<Item>, change: (item: Item) => Other): Excerpt<Other> {
  return {
    count: excerpt.count,
    first: excerpt.first.map(change),
    read: async (offset, limit) => (await excerpt.read(offset, limit)).map(change),
  };
}
