import { randomUUID } from 'node:crypto';
import { ROOT_ORGANISATION_ID } from '@contract/identity/identity';
import type { StoredRow } from '../../storage/database';
import { type Sql, sql } from '../../storage/sql';
import { startingValue } from '../fields/field';
import { referrersOf } from '../models/model';
import { addKeys } from '../indexes/nameKeys';
import { type AnyValues, RecordReader, type Where } from './recordReader';
import { layoutOf } from './layout';
import { decodeRecords, valuesOf, writeMembers } from './records';
import type { AnyRecord, BaseRecord } from '../models/tables';
import { idPrefix, insertInto, insertRows, nextId } from './rows';
import { inSet } from './sets';

/** An undefined value means "not given", and must not cover one that was. */
export function defined(values: object = {}): AnyValues {
  const given: AnyValues = {};
  for (const name of Object.keys(values)) {
    const value = (values as AnyValues)[name];
    if (value !== undefined) given[name] = value;
  }
  return given;
}

/** Writes for bookkeeping, which run no hook of the model and leave nothing in the operation log. */
export class RecordWriter<Item extends BaseRecord, Values extends object> extends RecordReader<Item, Values> {
  insert(values: Values): Item {
    return this.store(this.draft(values));
  }

  /** Like `insert`, for a row that nothing reads back at once: `asSets` puts it off. It has no many-to-many field. */
  insertSoon(values: Values): Item {
    const draft = this.draft(values, nextId);
    this.putOff(this.rowOf(draft));
    return draft as Item & AnyRecord;
  }

  /**
   * Inserts a row for each that a query gives, in one statement, and skips those that exist. The query gives a
   * different whole number as `number` for each, and then the named fields.
   */
  insertEach(names: readonly string[], query: Sql, shared: Values = {} as Values): number {
    const { id, ...row } = this.rowOf(this.draft(shared));
    for (const name of names) delete row[name];
    const ownId = id === undefined ? [] : [sql`${idPrefix()} || printf('%012x', number)`];
    const columns = [...(id === undefined ? [] : ['id']), ...names, ...Object.keys(row)];
    const values = sql.join([...ownId, ...names.map(sql.ref), ...Object.values(row)]);
    return this.write(
      sql`${sql.raw(insertInto(this.model.table, columns))} select ${values} from (${query}) where true on conflict do nothing`,
    ).changes;
  }

  set(item: Pick<Item, 'id'>, values: Values): void {
    this.assign(this.hasId(item.id), values);
    this.writeLinks(item.id, values as AnyValues);
  }

  /** In one statement, so for columns alone. */
  setAll(where: Where<Values>, values: Values): void {
    this.assign(sql`rowid in (${this.select('rowid', where)})`, values);
  }

  erase(where: Where<Values>): number {
    const { changes } = this.write(sql`delete ${this.from(where)}`);
    // What referred to the rows has changed with them.
    if (changes > 0 && referrersOf(this.base, this.context.services.models).length > 0)
      this.context.services.database.noteChange();
    return changes;
  }

  /** For rows without number. The writer keeps a copy of each page that one statement changes, in memory. */
  eraseSome(where: Where<Values>, most: number): number {
    return this.erase(sql`rowid in (${this.select('rowid', where)} limit ${sql.lit(most)})`);
  }

  protected draft(values: object, newId: () => string = randomUUID): AnyRecord {
    const { model, context } = this;
    const { blank, provided } = layoutOf(model.fields);
    const given = defined(values);
    const draft: AnyValues = { ...blank };
    draft.id = model.integerId ? '' : newId();
    draft.org_id = model.scope === 'org' ? context.organisationId : ROOT_ORGANISATION_ID;
    for (const [name, field] of provided) {
      if (!(name in given)) draft[name] = startingValue(field, context);
    }
    return Object.assign(draft, given) as AnyRecord;
  }

  private assign(which: Sql, values: Values): void {
    const assignments = Object.entries(this.encode(values as AnyValues)).map(
      ([name, value]) => sql`${sql.ref(name)} = ${value}`,
    );
    if (assignments.length > 0)
      this.write(sql`update ${sql.ref(this.model.table)} set ${sql.join(assignments)} where ${which}`);
  }

  private rowOf(draft: AnyRecord): StoredRow {
    const row = this.encode(draft);
    if (draft.id) row.id = draft.id;
    if (this.base.scope === 'org') row.org_id = draft.org_id;
    return row;
  }

  private insertRows(rows: readonly StoredRow[]): string {
    this.noteWrite();
    return insertRows(this.context.services.database, this.model.table, rows);
  }

  private putOff(row: StoredRow): void {
    inSet(`rows/${this.model.name}`, row, (rows) => this.insertRows(rows));
  }

  protected store(draft: AnyRecord, isLate = false): Item {
    const row = this.rowOf(draft);
    let rowId = '';
    if (isLate) this.putOff(row);
    else rowId = this.insertRows([row]);
    row.id = draft.id || rowId;
    this.writeLinks(row.id, draft, true);
    return decodeRecords(this.model, [valuesOf(this.model, row)], this.context)[0] as unknown as Item;
  }

  private encode(values: AnyValues): StoredRow {
    const row: StoredRow = {};
    for (const [name, column] of layoutOf(this.model.fields).columns) {
      const value = values[name];
      if (value !== undefined) row[name] = column.encode(value, this.context);
    }
    addKeys(this.base, row);
    return row;
  }

  private writeLinks(id: string, values: AnyValues, isNew = false): void {
    for (const [name, link] of layoutOf(this.model.fields).links) {
      if (values[name]) writeMembers(link, id, values[name] as string[], this.context, isNew);
    }
  }

  private noteWrite(): void {
    this.context.forget();
    this.context.services.database.noteChange(this.model.tableName);
  }

  private write(statement: Sql): { changes: number } {
    this.noteWrite();
    return this.context.services.database.run(statement);
  }
}
