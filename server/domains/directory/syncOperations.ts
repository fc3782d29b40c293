import type { Leaver } from '@contract/identity/identity';
import { DirectoryError } from '../../adapters/ldap';
import type { Context } from '../../engine/requests/context';
import { Refusal } from '../../engine/requests/errors';
import { text } from '../../engine/fields/scalars';
import { list } from '../../engine/fields/structures';
import { parseFields } from '../../engine/records/input';
import { defineOperation, type Route } from '../../engine/requests/route';
import { superAdmin } from '../../engine/requests/rules';
import { settingsOf } from '../settings/values';
import type { Mapping } from '../signIn/groups/mappings';
import { describeDirectoryError, listPeople } from '../signIn/ldap/directory';
import { startSync } from './importing';
import { findLeavers, type Reading } from './leavers';

function requireDirectory(context: Context): void {
  if (!settingsOf(context).AUTH_LDAP_SERVER_URI) throw new Refusal(400, { error: context.t('directory.notSet') });
}

export async function readAfresh(context: Context, mappings?: readonly Mapping[]): Promise<Reading> {
  requireDirectory(context);
  const people = await listPeople(context, undefined, undefined, mappings).catch((error: unknown) => {
    throw error instanceof DirectoryError ? new Refusal(400, { error: describeDirectoryError(error, context) }) : error;
  });
  if (people.length === 0) throw new Refusal(400, { error: context.t('directory.nobody') });
  return { people, time: context.request.time };
}

export const syncOperations: Route[] = [
  defineOperation('directoryLeavers', {
    rule: superAdmin,
    prepare: (context) => readAfresh(context),
    run: (context, reading): Leaver[] =>
      findLeavers(context, reading).map(({ id, name, username }) => ({ id, name, username })),
  }),
  defineOperation('syncDirectory', {
    rule: superAdmin,
    run(context) {
      requireDirectory(context);
      const fields = { deactivate: list(text({ required: true, max: 36 })) };
      return { task: startSync(context, parseFields(fields, context.request.body, context).deactivate) };
    },
  }),
];
