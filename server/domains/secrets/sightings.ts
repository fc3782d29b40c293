import { now } from '../../engine/fields/common';
import { choice, datetime, text } from '../../engine/fields/scalars';
import { defineModel } from '../../engine/models/model';
import type { Stored } from '../../engine/models/tables';
import { isIn } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import { defineWrite } from '../../engine/work/writes';
import { sql } from '../../storage/sql';

/** Bare ids, since a secret outlives the link that it was seen through. */
const fields = {
  user: text(),
  kind: choice('secretHolder', ['accounts', 'applicationAccounts', 'machineAccounts']),
  record: text(),
  /** What a viewed account was called. An export has too many to name. */
  name: text(),
  how: choice('sighting', ['viewed', 'exported']),
  time: datetime({ initial: now }),
};

declare module '../../engine/models/tables' {
  interface Tables {
    secretSightings: typeof fields;
  }
}

export type Sighting = Stored<'secretSightings'>;

/** When each person last saw each secret. It is kept apart from the logs, so cleaning them forgets no exposure. */
export const secretSightings = defineModel('secretSightings', {
  scope: 'org',
  fields,
  integerId: true,
  indexes: [['user', 'record']],
  describe: false,
});

type Seen = Pick<Sighting, 'kind' | 'how'> & { ids: readonly string[]; name?: string };

export function storeSightings(context: Context, { kind, how, ids, name = '' }: Seen): void {
  const records = context.records('secretSightings');
  const user = context.caller.id;
  const seen = context.records(kind).from(isIn(`${context.modelOf(kind).table}.id`, ids));
  records.erase(sql`user = ${user} and ${isIn('record', ids)}`);
  const rows = sql`select row_number() over () as number, id as record, org_id ${seen}`;
  records.insertEach(['record', 'org_id'], rows, { user, kind, how, name });
}

export const noteSightings = defineWrite('noteSightings', storeSightings);
