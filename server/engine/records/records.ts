import { ROOT_ORGANISATION_ID } from '@contract/identity/identity';
import type { SqlValue, StoredRow } from '../../storage/database';
import { type Sql, sql } from '../../storage/sql';
import { isIn } from '../queries/conditions';
import type { Context } from '../requests/context';
import type { Fields, Link } from '../fields/field';
import type { Model } from '../models/model';
import type { AnyRecord } from '../models/tables';
import { layoutOf, LinkedRecord, type ReadMembers } from './layout';

/** A row's id, its organisation's, and then the model's columns. The driver hands over lists far quicker than objects. */
export type RowValues = readonly SqlValue[];

const selections = new WeakMap<Fields, Map<string, Sql>>();

/** What a query selects to get `RowValues`. */
export function columnsOf({ fields, table, tableName }: Model, context: Context): Sql {
  const known = selections.get(fields) ?? new Map<string, Sql>();
  let selection = known.get(table);
  if (selection) return selection;
  const column = (name: string): Sql => sql.ref(`${table}.${name}`);
  const organisation = context.modelOf(tableName).scope === 'org' ? column('org_id') : sql`null`;
  selection = sql.join([column('id'), organisation, ...layoutOf(fields).columns.map(([name]) => column(name))]);
  selections.set(fields, known.set(table, selection));
  return selection;
}

export function valuesOf({ fields }: Model, row: StoredRow): RowValues {
  const values = [row.id ?? null, row.org_id ?? null];
  for (const [name] of layoutOf(fields).columns) values.push(row[name] ?? null);
  return values;
}

/**
 * Turns rows into records. A many-to-many field is read on first use, with one query for all the rows, so a page
 * costs one query a field and an unused field costs none.
 */
export function decodeRecords(model: Model, rows: readonly RowValues[], context: Context): AnyRecord[] {
  const { columns, Linked } = layoutOf(model.fields);
  const read = new Map<Link, Map<string, string[]>>();
  const membersOf: ReadMembers = (link) => {
    const ids = (): string[] => rows.map(([id]) => String(id));
    const members = read.get(link) ?? readMembers(link, ids(), context);
    read.set(link, members);
    return members;
  };
  return rows.map((row) => {
    const record = (Linked ? new Linked(membersOf) : {}) as Record<string, unknown>;
    record.id = String(row[0]);
    record.org_id = row[1] ?? ROOT_ORGANISATION_ID;
    let place = 2;
    for (const [name, column] of columns) {
      record[name] = column.decode(row[place] ?? null, context);
      place += 1;
    }
    return record as AnyRecord;
  });
}

/** A record with some values laid over it. The original's many-to-many fields stay unread until they are used. */
export function overlay(record: AnyRecord, values: Record<string, unknown>): AnyRecord {
  return Object.assign(record instanceof LinkedRecord ? LinkedRecord.emptyLike(record) : {}, record, values);
}

function readMembers(link: Link, ownIds: readonly string[], context: Context): Map<string, string[]> {
  const links = context.recordsOf(context.modelOf(link.through));
  const members = new Map(ownIds.map((id): [string, string[]] => [id, []]));
  const query = sql`select ${sql.ref(link.own)} as own, ${sql.ref(link.other)} as other
    ${links.from(isIn(link.own, ownIds))} order by id`;
  for (const { own, other } of context.services.database.all(query)) members.get(String(own))?.push(String(other));
  return members;
}

/** Makes `wanted` the members. Links outside the context's scope, such as a user's groups elsewhere, stay. */
export function writeMembers(
  link: Link,
  ownId: string,
  wanted: readonly string[],
  context: Context,
  isNew = false,
): void {
  const through = context.modelOf(link.through);
  const links = context.recordsOf(through);
  const missing = new Set(wanted);
  for (const row of isNew ? [] : links.all({ [link.own]: ownId })) {
    if (!missing.delete(String(row[link.other]))) links.erase({ id: row.id });
  }
  for (const id of missing) {
    const home = context.isRoot
      ? context.within(context.lookupIn(context.modelOf(link.target), id)?.org_id ?? '')
      : context;
    const values = { [link.own]: ownId, [link.other]: id };
    const records = home.recordsOf(through);
    const record = isNew && link.isWrittenLate ? records.insertSoon(values) : records.insert(values);
    through.saved?.({ values, existing: undefined, record, throughOwner: true }, home);
  }
}
