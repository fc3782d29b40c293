import type { ResourceName } from '@contract/endpoints';
import type { FieldMap } from '@contract/api/metadata';
import { cellReader, fitness, isSecretField } from './cells';
import { fieldOfColumn, foldTitle, pairColumn, parsePairColumn, SECRET_COLUMN } from './columnNames';
import { isImportable, withoutDisplay } from './columns';
import { CORE_TITLES } from './coreTitles';
import { addTo } from './names';
import type { Table } from './reading/table';
import { relationsOf, SHEETS } from './sheets';

const SAMPLE_ROWS = 200;

/** The embedded server's labels and choice names in one language. */
export interface Wording {
  fields: Readonly<Record<string, string>>;
  choices: Readonly<Record<string, string>>;
}

/** The fields that each folded title can mean. */
type Vocabulary = Map<string, string[]>;

/** Says which field each column of a file holds. */
export class Titles {
  private readonly names: string[];
  private readonly exact: Vocabulary;
  private readonly vocabularies: Vocabulary[];

  constructor(
    private readonly resource: ResourceName,
    private readonly fields: FieldMap,
    private readonly wordings: readonly Wording[],
  ) {
    const twins = Object.keys(relationsOf(resource)).map((name) => `${name}_display`);
    this.names = [...new Set(['id', ...Object.keys(fields), ...twins, 'avatar_url'])];
    const ownLabels = (name: string): string[] => {
      const base = withoutDisplay(name);
      if (base !== name && base in fields) return [];
      return wordings.flatMap(({ fields: labels }) => labels[`${resource}.${base}`] ?? labels[base] ?? []);
    };
    const announced = (name: string): string[] => [fields[name]?.serverLabel ?? fields[name]?.label ?? name];
    this.exact = this.vocabulary((name) => [
      name,
      ...[...announced(name), ...ownLabels(name)].map((label) => `${label} (${name})`),
    ]);
    this.vocabularies = [announced, ownLabels, (name: string) => CORE_TITLES[name] ?? []].map((titlesOf) =>
      this.vocabulary(titlesOf),
    );
  }

  private vocabulary(titlesOf: (name: string) => readonly string[]): Vocabulary {
    const vocabulary: Vocabulary = new Map();
    for (const name of this.names) {
      for (const title of titlesOf(name)) addTo(vocabulary, foldTitle(title), name);
    }
    return vocabulary;
  }

  get known(): string[] {
    const own = [this.exact, ...this.vocabularies].flatMap((vocabulary) => [...vocabulary.keys()]);
    return [...new Set([...own, ...(SHEETS[this.resource]?.everyday?.titles ?? [])])];
  }

  /** Whether an import makes use of a column that holds this: the id, a writable field, or a relation's names. */
  isUsed(name: string): boolean {
    const base = fieldOfColumn(name);
    const isTwin = base !== name && base in relationsOf(this.resource);
    return name === 'id' || isImportable(isTwin ? base : name, this.fields[base]);
  }

  isSecret(name: string | undefined): boolean {
    return name === SECRET_COLUMN || isSecretField(this.fields[name ?? '']);
  }

  /** What a column is mapped to whose cells are to be the values of labels with its title, in a list that has labels. */
  asPairs(title: string): string | undefined {
    const [field] = Object.entries(relationsOf(this.resource)).find(([, { isPairs }]) => isPairs) ?? [];
    const mapped = field && pairColumn(field, title);
    return parsePairColumn(mapped) && mapped;
  }

  get used(): string[] {
    return this.names.filter((name) => this.isUsed(name));
  }

  /**
   * The field of each column, which may be one that cannot be written. One word can mean two things: 有效 is "active"
   * in a core's file and "valid" in ours. So the vocabulary that knows most of the titles has the first say. Of two
   * columns that claim one field, the one whose values suit it better gets it.
   */
  match(table: Table): (string | undefined)[] {
    const { titles, rows } = table;
    const folded = titles.map(foldTitle);
    const knownTo = (vocabulary: Vocabulary): number =>
      folded.filter((title) => vocabulary.has(title) || this.exact.has(title)).length;
    const ranked = this.vocabularies.toSorted((left, right) => knownTo(right) - knownTo(left));
    const candidates: string[][] = [];
    for (const [column, title] of folded.entries()) {
      const follower = `${candidates.at(-1)?.[0]}_display`;
      const rank = (name: string): number => (name === follower && this.isUsed(name) ? 2 : Number(this.isUsed(name)));
      const [worded = []] = ranked.map((vocabulary) => vocabulary.get(title)).filter(Boolean);
      const meanings = ranked.flatMap((vocabulary) => vocabulary.get(title) ?? []);
      const usual = [...(this.exact.get(title) ?? []), ...worded.toSorted((left, right) => rank(right) - rank(left))];
      const suits = (name = ''): number => (this.isUsed(name) ? this.fitnessOf(rows, column, name) : 0);
      const better = suits(usual[0]) < 0 ? meanings.filter((name) => suits(name) > 0) : [];
      candidates.push([...better, ...usual, ...meanings.filter((name) => !this.isUsed(name))]);
    }
    const matched = candidates.map(([first]) => first);
    for (const field of new Set(matched)) {
      if (field === undefined || !this.isUsed(field)) continue;
      const claimants = [...matched.keys()].filter((column) => matched[column] === field);
      if (claimants.length < 2) continue;
      claimants.sort((left, right) => this.fitnessOf(rows, right, field) - this.fitnessOf(rows, left, field));
      for (const loser of claimants.slice(1))
        matched[loser] = candidates[loser]?.find((name) => !matched.includes(name));
    }
    return SHEETS[this.resource]?.everyday?.match(table, matched) ?? matched;
  }

  private fitnessOf(rows: Table['rows'], column: number, name: string): number {
    const field = this.fields[name] ?? { type: 'field' };
    const texts = rows.slice(0, SAMPLE_ROWS).map(({ cells }) => cells[column] ?? '');
    return fitness(texts, field, cellReader(name, field, { zone: 'utc', order: 'day', wordings: this.wordings }));
  }
}
