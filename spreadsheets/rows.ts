import type { ResourceName } from '@contract/endpoints';
import { isBlank, type Json, type Row, valueText } from '@contract/api/json';
import type { FieldMap, FieldMetadata } from '@contract/api/metadata';
import { type CellOptions, cellReader, checkIntact, isSecretField, tidyText } from './cells';
import { fieldOfColumn, parsePairColumn } from './columnNames';
import { idsIn, writableCell } from './columns';
import { type DateOrder, orderShownBy } from './dates';
import type { NameIndex } from './names';
import { findPairs, type Pair, pairsIn, withoutNamesOf } from './pairs';
import { CellProblem } from './problems';
import type { Table } from './reading/table';
import { readRelation } from './relations';
import { relationsOf, SHEETS } from './sheets';

/** The field that each column fills, if any. A relation's names may stand in a second column, its `*_display`. */
export type Mapping = readonly (string | undefined)[];

export interface ReadRow {
  /** New node paths stand in the relation's `*_display` twin, with those that exist. */
  values: Record<string, Json | undefined>;
  /** By field. */
  problems: Map<string, CellProblem>;
  /** The fields whose cells are there, and empty. */
  blanks: string[];
  newPaths: string[];
  /** By field, the labels that do not exist yet, and so are missing from `values`. */
  newPairs: Map<string, Pair[]>;
}

/** The order that a file's own dates prove. Where they leave it open, `example` is one that has to be asked about. */
export function inferDateOrder(
  table: Table,
  mapping: Mapping,
  fields: FieldMap,
): { order?: DateOrder; example?: string } {
  const columns = [...mapping.keys()].filter((column) => fields[mapping[column] ?? '']?.type === 'datetime');
  const examples = new Map<ReturnType<typeof orderShownBy>, string | undefined>();
  for (const column of columns) {
    for (const { cells } of table.rows) examples.set(orderShownBy(cells[column] ?? ''), cells[column]);
  }
  const [order, other] = (['day', 'month'] as const).filter((each) => examples.has(each));
  return { order: other ? undefined : order, example: examples.get('either') };
}

/** Turns the cells of a row into values for the API. */
export class RowReader {
  /** The fields that some column fills. */
  readonly names: string[];
  private readonly readers = new Map<string, (text: string) => Json>();
  private readonly columns: ReadonlyMap<string | undefined, number>;
  private readonly pairColumns: { field: string; name: string; column: number }[];

  constructor(
    private readonly resource: ResourceName,
    private readonly fields: FieldMap,
    mapping: Mapping,
    options: Omit<CellOptions, 'formats'>,
    private readonly indexOf: (resource: ResourceName) => NameIndex,
  ) {
    this.columns = new Map(mapping.map((name, column) => [name, column]));
    this.names = [...new Set(mapping.flatMap((name) => (name && name !== 'id' ? fieldOfColumn(name) : [])))];
    this.pairColumns = mapping.flatMap((name, column) => {
      const pair = parsePairColumn(name);
      return pair ? { ...pair, column } : [];
    });
    for (const name of this.names) {
      this.readers.set(name, cellReader(name, this.field(name), { ...options, formats: SHEETS[resource]?.formats }));
    }
  }

  private field(name: string): FieldMetadata {
    return this.fields[name] ?? { type: 'string' };
  }

  /** Undefined where no column holds it, or the row ends before that column. */
  cell(cells: readonly string[], name: string): string | undefined {
    const text = cells[this.columns.get(name) ?? -1];
    return text && (isSecretField(this.fields[name]) && text.trim() ? text : tidyText(text));
  }

  textOf(cells: readonly string[], name: string): string {
    return this.cell(cells, name) || (this.cell(cells, `${name}_display`) ?? '');
  }

  /** The text by which a row's record is found. */
  keyOf(cells: readonly string[]): string {
    const { key, keyStandIn } = SHEETS[this.resource] ?? {};
    const [name = ''] = key ?? [];
    return this.textOf(cells, keyStandIn && !this.columns.has(name) && !this.columns.has('id') ? keyStandIn : name);
  }

  /** The labels that a row gives in columns of their own, such as `env`. */
  pairsOf(cells: readonly string[], field: string): Pair[] {
    return this.pairColumns.flatMap((each) =>
      each.field === field ? pairsIn(each.name, tidyText(cells[each.column] ?? '')) : [],
    );
  }

  /** A value as an export writes it. */
  written(name: string, value: Json | undefined): string {
    const nameOf = (resource: ResourceName, id: string): string => this.indexOf(resource).nameOf(id);
    return valueText(writableCell(value, this.field(name), relationsOf(this.resource)[name], nameOf));
  }

  /** A cell that still says what was exported for `existing` is not judged, whatever odd text it holds. */
  read(cells: readonly string[], existing?: Row): ReadRow {
    const row: ReadRow = { values: {}, problems: new Map(), blanks: [], newPaths: [], newPairs: new Map() };
    for (const name of this.names) {
      const own = this.cell(cells, name);
      const names = this.cell(cells, `${name}_display`);
      const stored = existing?.[name];
      try {
        if (!own && !names) {
          if ((own ?? names) !== undefined) row.blanks.push(name);
        } else if (stored !== undefined && !names && own === tidyText(this.written(name, stored))) {
          row.values[name] = stored;
        } else this.readCell(name, own ?? '', names ?? '', stored, row);
        this.addPairs(name, this.pairsOf(cells, name), stored, row);
      } catch (error) {
        if (!(error instanceof CellProblem)) throw error;
        row.problems.set(name, error);
      }
    }
    return row;
  }

  private addPairs(name: string, pairs: readonly Pair[], stored: Json | undefined, row: ReadRow): void {
    const relation = relationsOf(this.resource)[name];
    if (!relation || pairs.length === 0) return;
    for (const { value } of pairs) checkIntact(value);
    const index = this.indexOf(relation.resource);
    const { ids, missing } = findPairs(pairs, index, idsIn(stored));
    const others = withoutNamesOf(pairs, idsIn(row.values[name] ?? stored), index);
    row.values[name] = [...new Set([...others, ...ids])];
    row.newPairs.set(name, [...(row.newPairs.get(name) ?? []), ...missing]);
    row.blanks = row.blanks.filter((blank) => blank !== name);
  }

  private readCell(
    name: string,
    own: string,
    names: string,
    stored: Json | undefined,
    { values, blanks, newPaths, newPairs }: ReadRow,
  ): void {
    checkIntact(own);
    checkIntact(names);
    const relation = relationsOf(this.resource)[name];
    if (!relation) {
      values[name] = this.readers.get(name)?.(own);
      return;
    }
    const index = this.indexOf(relation.resource);
    const members = readRelation({ own, names }, relation, index, idsIn(stored));
    newPaths.push(...members.newPaths);
    if (members.newPairs.length > 0) newPairs.set(name, members.newPairs);
    // A list of no nodes, as in `[]`, says no more than an empty cell. Sent as it is, it would mean the root.
    if (relation.createsPaths && isBlank([...members.values, ...members.newPaths])) blanks.push(name);
    else if (isBlank(members.newPaths)) values[name] = relation.isMany ? members.values : members.values[0];
    else values[`${name}_display`] = [...members.values.map((id) => index.nameOf(id)), ...members.newPaths];
  }
}
