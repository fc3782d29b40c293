import { ROOT_ORGANISATION_ID } from '@contract/identity';
import type { StoredRow } from '../storage/database';
import { isIn } from './conditions';
import type { Context } from './context';
import type { Link } from './field';
import type { Model } from './model';
import type { AnyRecord } from './tables';

/**
 * Turns rows into records. A many-to-many field is read on first use, with one query for all the rows, so a page
 * costs one query a field and an unused field costs none.
 */
export function decodeRecords(model: Model, rows: readonly StoredRow[], context: Context): AnyRecord[] {
  const fields = Object.entries(model.fields);
  const prototype = {};
  for (const [name, { link }] of fields) {
    if (!link) continue;
    let members: Map<string, string[]> | undefined;
    Object.defineProperty(prototype, name, {
      get(this: AnyRecord): string[] {
        members ??= readMembers(
          link,
          rows.map((row) => String(row.id)),
          context,
        );
        return members.get(this.id) ?? [];
      },
    });
  }
  return rows.map((row) => {
    const record = Object.create(prototype) as Record<string, unknown>;
    record.id = String(row.id);
    record.org_id = row.org_id ?? ROOT_ORGANISATION_ID;
    for (const [name, { column }] of fields) {
      if (column) record[name] = column.decode(row[name] ?? null, context);
    }
    return record as AnyRecord;
  });
}

/** A record with some values laid over it. The original's many-to-many fields stay unread until they are used. */
export function overlay(record: AnyRecord, values: Record<string, unknown>): AnyRecord {
  return Object.create(record, Object.getOwnPropertyDescriptors(values)) as AnyRecord;
}

function readMembers(link: Link, ownIds: readonly string[], context: Context): Map<string, string[]> {
  const links = context.recordsOf(context.modelOf(link.through));
  const members = new Map(ownIds.map((id): [string, string[]] => [id, []]));
  for (const row of links.all(isIn(link.own, ownIds), { order: 'id' })) {
    members.get(String(row[link.own]))?.push(String(row[link.other]));
  }
  return members;
}

/** Makes `wanted` the members. Links outside the context's scope, such as a user's groups elsewhere, stay. */
export function writeMembers(link: Link, ownId: string, wanted: readonly string[], context: Context): void {
  const through = context.modelOf(link.through);
  const links = context.recordsOf(through);
  const missing = new Set(wanted);
  for (const row of links.all({ [link.own]: ownId })) {
    if (!missing.delete(String(row[link.other]))) links.erase({ id: row.id });
  }
  for (const id of missing) {
    const home = context.isRoot
      ? context.within(context.lookupIn(context.modelOf(link.target), id)?.org_id ?? '')
      : context;
    const values = { [link.own]: ownId, [link.other]: id };
    const record = home.recordsOf(through).insert(values);
    through.saved?.({ values, existing: undefined, record, throughOwner: true }, home);
  }
}
