import { foldName, sortKey } from '@contract/text/names';

export interface ListQuery {
  offset: number;
  limit: number;
  search?: string;
  /** A field, with `-` before it for descending. */
  order?: string;
  /** None means all. */
  kinds?: readonly string[];
}

export interface ListPage<Row> {
  count: number;
  results: Row[];
}

/** Rows that stay in the worker. The page is given those that it shows. */
export interface Listing<Row> {
  page(query: ListQuery): ListPage<Row>;
}

interface ItemView<Item, Row> {
  /** What goes to the page. It must not lead to anything large. */
  rowOf: (item: Item, place: number) => Row;
  /** What the rows can be sorted by. The search looks through the texts among them. */
  fields?: Record<string, (item: Item) => string | number>;
  kindOf?: (item: Item) => string;
}

function sortedBy<Item>(items: readonly Item[], valueOf: (item: Item) => string | number, sign: number): Item[] {
  return items
    .map((item) => {
      const value = valueOf(item);
      return { item, key: typeof value === 'string' ? sortKey(value) : value };
    })
    .sort((left, right) => sign * (Number(left.key > right.key) - Number(left.key < right.key)))
    .map(({ item }) => item);
}

export function listingOf<Item, Row>(items: readonly Item[], view: ItemView<Item, Row>): Listing<Row> {
  const { rowOf, fields = {}, kindOf } = view;
  const readers = Object.values(fields);
  const placed = items.map((item, place) => ({ item, place }));

  function find({ search = '', order = '', kinds = [] }: ListQuery): typeof placed {
    const wanted = foldName(search);
    const holdsSearch = (value: string | number): boolean =>
      typeof value === 'string' && foldName(value).includes(wanted);
    const matches = placed.filter(
      ({ item }) =>
        (kinds.length === 0 || kinds.includes(kindOf?.(item) ?? '')) &&
        (!wanted || readers.some((read) => holdsSearch(read(item)))),
    );
    const valueOf = fields[order.replace(/^-/, '')];
    return valueOf ? sortedBy(matches, ({ item }) => valueOf(item), order.startsWith('-') ? -1 : 1) : matches;
  }

  let last: { key: string; matches: typeof placed } | undefined;
  return {
    page(query) {
      const key = JSON.stringify([query.search, query.order, query.kinds]);
      if (last?.key !== key) last = { key, matches: find(query) };
      const shown = last.matches.slice(query.offset, query.offset + query.limit);
      return { count: last.matches.length, results: shown.map(({ item, place }) => rowOf(item, place)) };
    },
  };
}
