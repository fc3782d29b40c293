import { addTo, groupedBy } from '@contract/access/coverage';
import { foldName, sortedByName } from '@contract/text/names';
import type { Entry, Ledger, ListedPerson, ListedTarget, Terms } from '@spreadsheets/evidence/ledger';
import type { Listing, ListPage, ListQuery } from '../../worker/listing';

export const CHANGES = ['added', 'removed', 'changed'] as const;
export type Change = (typeof CHANGES)[number];

const COMPARED = ['actions', 'ends', 'approval', 'rules'] as const;

export type Difference = {
  change: Change;
  person: ListedPerson;
  target: ListedTarget;
  terms: Terms;
  /** For a changed row, what it was. */
  was: { column: (typeof COMPARED)[number]; value: string }[];
};

type TermsChange = Omit<Difference, 'person' | 'target'>;

/** Targets that share their class in both files, and so differ alike. */
interface Cell {
  targets: RankedTarget[];
  /** While one person is compared, their entry in the earlier file, until the later one is found to have the cell too. */
  entry?: Entry;
}

interface RankedTarget {
  target: ListedTarget;
  /** Its place by name. */
  rank: number;
}

/** One difference, on every target of some cells. */
type Block = TermsChange & { cells: Cell[] };

function changesBetween(before: readonly Terms[], after: readonly Terms[]): TermsChange[] {
  const changes: TermsChange[] = [];
  for (const terms of after) {
    const old = before.find(({ systemUserId }) => systemUserId === terms.systemUserId);
    const was = COMPARED.flatMap((column) =>
      old && old[column] !== terms[column] ? { column, value: old[column] } : [],
    );
    if (!old || was.length > 0) changes.push({ change: old ? 'changed' : 'added', terms, was });
  }
  for (const terms of before) {
    if (!after.some(({ systemUserId }) => systemUserId === terms.systemUserId))
      changes.push({ change: 'removed', terms, was: [] });
  }
  return changes;
}

const latestById = <Item extends { id: string }>(items: readonly Item[]): Item[] => [
  ...new Map(items.map((item) => [item.id, item])).values(),
];

const classesById = ({ classes }: Ledger): Map<string, number> =>
  new Map(classes.flatMap((targets, place) => targets.map(({ id }): [string, number] => [id, place])));

/** Returns what gives those of a cell's targets on which a person's difference is asked for. */
function selector({ search = '', kinds = [] }: ListQuery): (person: ListedPerson, block: Block) => RankedTarget[][] {
  const wanted = foldName(search);
  const holdsSearch = (record: Record<string, unknown>, ...fields: string[]): boolean =>
    foldName(fields.map((field) => record[field]).join('\n')).includes(wanted);
  const matching = new Map<Cell, RankedTarget[]>();
  const matchesIn = (cell: Cell): RankedTarget[] => {
    const found =
      matching.get(cell) ?? cell.targets.filter(({ target }) => holdsSearch(target, 'kind', 'name', 'address', 'id'));
    matching.set(cell, found);
    return found;
  };
  return (person, { change, terms, cells }) => {
    if (kinds.length > 0 && !kinds.includes(change)) return [];
    const takesAll =
      !wanted || holdsSearch(person, 'username', 'name', 'id') || holdsSearch(terms, ...Object.keys(terms));
    return cells.map((cell) => (takesAll ? cell.targets : matchesIn(cell)));
  };
}

/**
 * The rows in which two files differ, by person and then by target. Rows are matched by ids, so a rename is no change
 * of access. They are counted by multiplying, and only those of the people on one page ever exist.
 */
export class Differences implements Listing<Difference> {
  readonly counts: Record<Change, number> = { added: 0, removed: 0, changed: 0 };
  /** Those who have any. */
  private readonly people: ListedPerson[] = [];
  private readonly earlierCells = new Map<number, Cell[]>();
  private readonly laterCells = new Map<number, Cell[]>();
  private counted?: { key: string; counts: number[] };

  constructor(
    private readonly earlier: Ledger,
    private readonly later: Ledger,
  ) {
    const before = classesById(earlier);
    const after = classesById(later);
    const targets = latestById([...earlier.classes.flat(), ...later.classes.flat()]);
    const ranked = sortedByName(targets, ({ name }) => name).map((target, rank) => ({ target, rank }));
    for (const alike of groupedBy(ranked, ({ target: { id } }) => `${before.get(id)} ${after.get(id)}`)) {
      const cell = { targets: alike, entry: undefined };
      addTo(this.earlierCells, before.get(alike[0].target.id) ?? -1, cell);
      addTo(this.laterCells, after.get(alike[0].target.id) ?? -1, cell);
    }
    for (const person of sortedByName(latestById([...earlier.people, ...later.people]), ({ name }) => name)) {
      const blocks = this.blocksOf(person);
      if (blocks.length > 0) this.people.push(person);
      for (const { change, cells } of blocks) {
        for (const cell of cells) this.counts[change] += cell.targets.length;
      }
    }
  }

  page(query: ListQuery): ListPage<Difference> {
    const { offset, limit } = query;
    const select = selector(query);
    const key = JSON.stringify([query.search, query.kinds]);
    if (this.counted?.key !== key) {
      const countOf = (person: ListedPerson): number =>
        this.blocksOf(person)
          .flatMap((block) => select(person, block))
          .reduce((sum, { length }) => sum + length, 0);
      this.counted = { key, counts: this.people.map(countOf) };
    }
    const results: Difference[] = [];
    let count = 0;
    for (const [place, person] of this.people.entries()) {
      const skipped = offset - count;
      count += this.counted.counts[place] ?? 0;
      if (count <= offset || results.length >= limit || !this.counted.counts[place]) continue;
      const rows = this.blocksOf(person)
        .flatMap((block) => select(person, block).flatMap((some) => some.map((ranked) => ({ block, ranked }))))
        .sort((left, right) => left.ranked.rank - right.ranked.rank);
      for (const { block, ranked } of rows.slice(Math.max(0, skipped)).slice(0, limit - results.length))
        results.push({ change: block.change, terms: block.terms, was: block.was, person, target: ranked.target });
    }
    return { count, results };
  }

  private blocksOf({ id }: ListedPerson): Block[] {
    const blocks: Block[] = [];
    const compare = (before: Entry | undefined, after: Entry | undefined, cells: Cell[]): void => {
      for (const change of changesBetween(before?.terms ?? [], after?.terms ?? [])) blocks.push({ ...change, cells });
    };
    const held: Cell[] = [];
    for (const entry of this.earlier.entriesOf(id)) {
      for (const place of entry.classes) {
        for (const cell of this.earlierCells.get(place) ?? []) {
          cell.entry = entry;
          held.push(cell);
        }
      }
    }
    for (const entry of this.later.entriesOf(id)) {
      const byEarlierEntry = new Map<Entry | undefined, Cell[]>();
      for (const place of entry.classes) {
        for (const cell of this.laterCells.get(place) ?? []) {
          addTo(byEarlierEntry, cell.entry, cell);
          cell.entry = undefined;
        }
      }
      for (const [before, cells] of byEarlierEntry) compare(before, entry, cells);
    }
    const lost = new Map<Entry, Cell[]>();
    for (const cell of held) {
      if (cell.entry) addTo(lost, cell.entry, cell);
      cell.entry = undefined;
    }
    for (const [before, cells] of lost) compare(before, undefined, cells);
    return blocks;
  }
}
