import { ROOT_ORGANISATION_ID } from '@contract/identity/identity';
import type { StoredRow } from '../../storage/database';
import { sql } from '../../storage/sql';
import { isIn } from '../queries/conditions';
import type { Context } from '../requests/context';
import { type Column, type Field, type Fields, isWritable, type Link } from '../fields/field';
import type { Model } from '../models/model';
import type { AnyRecord } from '../models/tables';

const MEMBERS = Symbol('members');

type ReadMembers = (link: Link) => Map<string, string[]>;

interface Layout {
  columns: [name: string, column: Column<unknown>][];
  links: [name: string, link: Link][];
  /** A new record, but for the fields that are `provided` with a value of their own. */
  blank: Record<string, unknown>;
  provided: [name: string, field: Field][];
  /** The fields that a body can set. */
  writable: [name: string, field: Field][];
  /** Has a getter for each many-to-many field. Absent where there is none. */
  prototype?: object;
}

/** Records that share a prototype share their shape in the engine, which makes them far quicker to build and read. */
const layouts = new WeakMap<Fields, Layout>();

export function layoutOf(fields: Fields): Layout {
  let layout = layouts.get(fields);
  if (layout) return layout;
  const entries = Object.entries(fields);
  layout = {
    columns: [],
    links: [],
    blank: Object.fromEntries<unknown>([
      ['id', ''],
      ['org_id', ''],
      ...entries.map(([name, { blank }]) => [name, blank] as const),
    ]),
    writable: entries.filter(([, field]) => isWritable(field)),
    provided: entries.filter(([, { options }]) => (options.default ?? options.initial) !== undefined),
  };
  for (const [name, { column, link }] of entries) {
    if (column) layout.columns.push([name, column]);
    if (!link) continue;
    layout.links.push([name, link]);
    Object.defineProperty((layout.prototype ??= {}), name, {
      get(this: AnyRecord & { [MEMBERS]: ReadMembers }): string[] {
        return this[MEMBERS](link).get(this.id) ?? [];
      },
      set(this: AnyRecord, value: string[]): void {
        Object.defineProperty(this, name, { value, enumerable: true, writable: true });
      },
    });
  }
  layouts.set(fields, layout);
  return layout;
}

/**
 * Turns rows into records. A many-to-many field is read on first use, with one query for all the rows, so a page
 * costs one query a field and an unused field costs none.
 */
export function decodeRecords(model: Model, rows: readonly StoredRow[], context: Context): AnyRecord[] {
  const { columns, prototype } = layoutOf(model.fields);
  const read = new Map<Link, Map<string, string[]>>();
  const membersOf: ReadMembers = (link) => {
    const ids = (): string[] => rows.map((row) => String(row.id));
    const members = read.get(link) ?? readMembers(link, ids(), context);
    read.set(link, members);
    return members;
  };
  return rows.map((row) => {
    const record = (prototype ? Object.create(prototype, { [MEMBERS]: { value: membersOf } }) : {}) as Record<
      string,
      unknown
    >;
    record.id = String(row.id);
    record.org_id = row.org_id ?? ROOT_ORGANISATION_ID;
    for (const [name, column] of columns) record[name] = column.decode(row[name] ?? null, context);
    return record as AnyRecord;
  });
}

/** A record with some values laid over it. The original's many-to-many fields stay unread until they are used. */
export function overlay(record: AnyRecord, values: Record<string, unknown>): AnyRecord {
  const members = (record as { [MEMBERS]?: ReadMembers })[MEMBERS];
  if (!members) return { ...record, ...values };
  const copy = Object.create(Object.getPrototypeOf(record) as object, { [MEMBERS]: { value: members } }) as AnyRecord;
  return Object.assign(copy, record, values);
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
