import { RESOURCES } from '@contract/endpoints';
import type { Json } from '@contract/api/json';
import type { FieldMap } from '@contract/api/metadata';
import type { DirectoryUserRow } from '@contract/endpoints/settings';
import { holdsText, sortedByName } from '@contract/text/names';
import { DirectoryError } from '../../adapters/ldap';
import type { Context, Services } from '../../engine/requests/context';
import { invalidField, Refusal } from '../../engine/requests/errors';
import { boolean, integer, text } from '../../engine/fields/scalars';
import { parseFields } from '../../engine/records/input';
import { describeFields } from '../../engine/requests/metadata';
import { defineOperation, type Route } from '../../engine/requests/route';
import { superAdmin } from '../../engine/requests/rules';
import { settingsOf } from '../settings/values';
import { accountOf, completed } from '../signIn/externalUsers';
import type { Outsider } from '../identity/outsideIdentities';
import { describeDirectoryError, listPeople } from '../signIn/ldap/directory';

const KEPT_FOR = 10 * 60_000;

const SORTABLE = ['username', 'name', 'email'] as const;

/** The last reading, so that paging and searching do not read the whole directory each time. */
const readings = new WeakMap<Services, { of: string; until: number; people: Outsider[] }>();

export async function readDirectory(context: Context): Promise<Outsider[]> {
  const { services, request, t } = context;
  const settings = settingsOf(context);
  if (!settings.AUTH_LDAP_SERVER_URI) throw new Refusal(400, { error: t('directory.notSet') });
  const of = JSON.stringify(Object.entries(settings).filter(([name]) => name.startsWith('AUTH_LDAP_')));
  const last = readings.get(services);
  if (last?.of === of && last.until > request.time) return last.people;
  try {
    const people = await listPeople(context);
    readings.set(services, { of, until: request.time + KEPT_FOR, people });
    return people;
  } catch (error) {
    throw error instanceof DirectoryError ? new Refusal(400, { error: describeDirectoryError(error, context) }) : error;
  }
}

function answerPage(context: Context, people: Outsider[]): Json {
  const paging = { limit: integer({ min: 1 }), offset: integer(), search: text(), order: text() };
  const { limit, offset = 0, search = '', order = '' } = parseFields(paging, context.request.query, context);
  const key = SORTABLE.find((name) => name === (order.replace(/^-/, '') || 'username'));
  if (!key) throw invalidField('order', context.t('invalid.order', { order }));
  const found = people
    .map((person) => ({ person, shown: completed(person, context) }))
    .filter(({ shown }) => SORTABLE.some((name) => holdsText(shown[name], search)));
  const matches = sortedByName(found, ({ shown }) => shown[key]);
  if (order.startsWith('-')) matches.reverse();
  const results = matches
    .slice(offset, limit === undefined ? undefined : offset + limit)
    .map(({ person, shown }): DirectoryUserRow => ({
      id: shown.username,
      ...shown,
      existing: accountOf(context, person).isTheirs,
    }));
  return limit === undefined ? results : { count: matches.length, next: null, previous: null, results };
}

function describeRows(context: Context): FieldMap {
  const readOnly = { readOnly: true, max: 128 };
  const fields = { id: text(readOnly), username: text(readOnly), name: text(readOnly), email: text(readOnly) };
  const described = describeFields({ ...fields, existing: boolean(readOnly) }, context, 'users');
  for (const name of SORTABLE) described[name] &&= { ...described[name], order: true };
  return described;
}

export const listingRoutes: Route[] = [
  // The last reading is kept in the writer thread, which imports from it.
  defineOperation('readDirectory', { rule: superAdmin, thread: 'writer', prepare: readDirectory, run: answerPage }),
  {
    method: 'OPTIONS',
    path: RESOURCES.directoryUsers.path,
    rule: superAdmin,
    run: (context) => ({ actions: { GET: describeRows(context) } }),
  },
  defineOperation('forgetDirectory', {
    rule: superAdmin,
    run({ services, t }) {
      readings.delete(services);
      return { msg: t('done') };
    },
  }),
];
