import { foldName } from '@contract/text/names';
import { isIn } from '../queries/conditions';
import type { Context } from '../requests/context';
import type { Model } from '../models/model';
import type { AnyRecord } from '../models/tables';
import { asSets, inSet } from './sets';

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

type PastName = Names & Record<'kind' | 'record', string>;

const keyOf = ({ kind, record, name, qualifier }: PastName): string =>
  JSON.stringify([kind, record, foldName(name), foldName(qualifier)]);

function addPastNames(context: Context, all: readonly PastName[]): void {
  const pastNames = context.records('pastNames');
  const ids = all.map(({ record }) => record);
  const known = new Set(pastNames.all(isIn('record', ids)).map(keyOf));
  asSets(() => {
    for (const past of all) {
      const key = keyOf(past);
      if (!known.has(key)) pastNames.insertSoon(past);
      known.add(key);
    }
  });
}

/** For a record that is about to lose its names, or to leave. Logs go by id, and this leads from an old name to the id. */
export function keepPastName(context: Context, model: Model, record: AnyRecord, homes?: readonly string[]): void {
  const names = namesOf(model, record);
  if (!names) return;
  const past = { kind: model.tableName, record: record.id, name: names.name, qualifier: names.qualifier };
  for (const home of homes ?? homesOf(context, model, record))
    inSet(`pastNames/${home}`, past, (all) => addPastNames(context.within(home), all));
}

export function isRenamed({ loggedAs }: Model, changes: object): boolean {
  return loggedAs !== undefined && (loggedAs.name in changes || loggedAs.qualifier in changes);
}
