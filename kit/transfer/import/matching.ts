import { fullNameOf } from '@contract/endpoints';
import { isUuid, type Row, valueText } from '@contract/api/json';
import { foldName } from '@contract/text/names';
import { tidyText } from '@spreadsheets/cells';
import { addTo, ambiguity } from '@spreadsheets/names';
import { CellProblem } from '@spreadsheets/problems';
import type { RowReader } from '@spreadsheets/rows';
import type { Sheet } from '@spreadsheets/sheets';
import type { Directory } from '../directory';

export interface Match {
  existing?: Row;
  /** What no other row of the file may share. */
  identities: string[];
}

/** Finds the record that a row is about, by its id or else by its natural key. */
export class Matcher {
  private readonly byKey = new Map<string, Row[]>();
  private indexed = 0;

  constructor(
    private readonly directory: Directory,
    private readonly sheet: Sheet,
    private readonly reader: RowReader,
    /** Not where rows are created: a copied row keeps the id of the one that it was copied from. */
    private readonly goesById: boolean,
  ) {}

  /** As the servers compare names. */
  private fold(text: string): string {
    return this.sheet.isKeyExact ? text : foldName(text);
  }

  private idIn(cells: readonly string[]): string {
    return this.goesById ? this.reader.textOf(cells, 'id').toLowerCase() : '';
  }

  /** What has to be looked up for a row. */
  textsIn(cells: readonly string[]): string[] {
    const id = this.idIn(cells);
    // An id that is no UUID cannot be asked for. A blank stands for no search term, and so reads the whole list.
    return [id && !isUuid(id) ? ' ' : id, this.reader.keyOf(cells)];
  }

  async load(texts: Iterable<string>, signal: AbortSignal): Promise<void> {
    await this.directory.load(texts, signal);
    const rows = [...this.directory.index.rows.values()];
    for (const row of rows.slice(this.indexed)) addTo(this.byKey, this.keyOf(row[this.sheet.key[0]]), row);
    this.indexed = rows.length;
  }

  private keyOf(value: Row[string]): string {
    return this.fold(tidyText(valueText(value)));
  }

  match(cells: readonly string[]): Match {
    const { resource, rows } = this.directory.index;
    const [first, ...others] = this.sheet.key;
    const name = this.reader.keyOf(cells);
    const values = others.length > 0 ? this.reader.read(cells).values : {};
    const named = (this.byKey.get(this.fold(name)) ?? []).filter((row) =>
      others.every((field) => values[field] === undefined || this.keyOf(values[field]) === this.keyOf(row[field])),
    );
    const identified = rows.get(this.idIn(cells));
    if (identified) {
      const [other] = named.includes(identified) ? [] : named;
      if (!other) return { existing: identified, identities: [valueText(identified.id)] };
      throw new CellProblem('twoRecords', {
        byId: fullNameOf(resource, identified),
        byKey: fullNameOf(resource, other),
      });
    }
    // Of names that fold alike, which an earlier release let in, each answers to its own spelling.
    const meant = named.length > 1 ? named.filter((row) => tidyText(valueText(row[first])) === name) : named;
    if (named.length > 1 && meant.length !== 1) throw ambiguity(resource, name, named);
    const [existing] = meant;
    if (existing) return { existing, identities: [valueText(existing.id)] };
    const key = JSON.stringify([name, ...others.map((field) => values[field])].map((part) => this.keyOf(part)));
    return { existing, identities: name ? [key] : [] };
  }
}
