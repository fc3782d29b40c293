import type { Context } from '../requests/context';
import type { Model } from '../models/model';
import type { AnyRecord } from '../models/tables';

/** What a log calls a record: a user's name and username, or a host's name and address. */
export interface Names {
  name: string;
  qualifier: string;
}

export function namesOf({ loggedAs }: Model, record: AnyRecord): Names | undefined {
  return loggedAs && { name: String(record[loggedAs.name]), qualifier: String(record[loggedAs.qualifier]) };
}

function organisationIdsOf(context: Context, user: string): string[] {
  const memberships = context.records('organisationMembers').all({ user });
  return [...new Set(memberships.map(({ org }) => org))];
}

/** A record belongs to one organisation, but a user to each that they are a member of. */
function homesOf(context: Context, model: Model, record: AnyRecord): string[] {
  const joined = model.tableName === 'users' ? organisationIdsOf(context, record.id) : [];
  return joined.length > 0 ? joined : [record.org_id];
}

/** For a record that is about to lose its names, or to leave. Logs go by id, and this leads from an old name to the id. */
export function keepPastName(context: Context, model: Model, record: AnyRecord, homes?: readonly string[]): void {
  const names = namesOf(model, record);
  if (!names) return;
  const values = { kind: model.tableName, record: record.id, ...names };
  for (const home of homes ?? homesOf(context, model, record)) {
    const pastNames = context.within(home).records('pastNames');
    if (!pastNames.first(values)) pastNames.insertSoon(values);
  }
}

export function isRenamed({ loggedAs }: Model, changes: object): boolean {
  return loggedAs !== undefined && (loggedAs.name in changes || loggedAs.qualifier in changes);
}
