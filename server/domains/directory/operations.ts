import { isObject, type Json } from '@contract/api/json';
import { DirectoryError } from '../../adapters/ldap';
import type { Context } from '../../engine/requests/context';
import { Invalid, invalidField, Refusal } from '../../engine/requests/errors';
import { text } from '../../engine/fields/scalars';
import { list } from '../../engine/fields/structures';
import { parseBody, parseFields } from '../../engine/records/input';
import { DeferredReply } from '../../engine/requests/deferredReply';
import { defineOperation, Reply, type Route } from '../../engine/requests/route';
import { superAdmin } from '../../engine/requests/rules';
import { requestedOrganisationId } from '../identity/organisations';
import { passwordInput } from '../identity/passwords';
import { CATEGORIES } from '../settings/categories';
import { type Settings, settingsOf } from '../settings/values';
import type { Outsider } from '../identity/outsideIdentities';
import { checkAtDirectory, describeDirectoryError, listPeople } from '../signIn/ldap/directory';
import { byUsername, forEachPerson, importPerson } from './importing';
import { readDirectory } from './listing';

/** As on a core, both tests answer with a bare text, and put faults of the input under `error`. */
function directoryTest(
  name: 'testDirectory' | 'testDirectoryLogin',
  work: (context: Context) => Promise<Reply>,
): Route {
  const prepare = (context: Context): Promise<Reply> =>
    work(context).catch((error: unknown) => {
      if (error instanceof DirectoryError) return new Reply(400, describeDirectoryError(error, context));
      throw error instanceof Invalid ? new Refusal(400, { error: error.body }) : error;
    });
  return defineOperation(name, { rule: superAdmin, prepare, run: (_, reply) => reply });
}

/** The test takes the attribute map as JSON text. What does not parse is left for the field to refuse. */
function withParsedMap(body: Json): Json {
  if (!isObject(body) || typeof body.AUTH_LDAP_USER_ATTR_MAP !== 'string') return body;
  try {
    return { ...body, AUTH_LDAP_USER_ATTR_MAP: JSON.parse(body.AUTH_LDAP_USER_ATTR_MAP) as Json };
  } catch {
    return body;
  }
}

async function testConnection(context: Context): Promise<Reply> {
  const saved = settingsOf(context);
  const given = parseFields(CATEGORIES.ldap, withParsedMap(context.request.body), context);
  // The stored password goes only where it was stored for.
  const isSameServer = given.AUTH_LDAP_SERVER_URI === saved.AUTH_LDAP_SERVER_URI;
  const settings: Settings = { ...saved, ...(isSameServer ? {} : { AUTH_LDAP_BIND_PASSWORD: null }), ...given };
  const { length: count } = await listPeople(context, settings);
  return count > 0
    ? new Reply(200, context.t('directory.found', { count }))
    : new Reply(400, context.t('directory.nobody'));
}

async function testLogin(context: Context): Promise<Reply> {
  const { t } = context;
  const { username, password } = parseBody({ username: text({ max: 128 }), password: passwordInput() }, context);
  if (!settingsOf(context).AUTH_LDAP_SERVER_URI) return new Reply(400, t('directory.notSet'));
  const { person, verdict } = await checkAtDirectory(context, username, password);
  if (!person) return new Reply(400, t('directory.noSuchUser', { username }));
  return new Reply(verdict === 'accepted' ? 200 : 400, t(`directory.${verdict}`, { username: person.username }));
}

/** Those that can be imported are, also when the answer names others that could not be. */
function importUsers(context: Context, people: Outsider[]): DeferredReply {
  const { t } = context;
  const fields = { username_list: list(text({ required: true }), { required: true, min: 1 }), org_id: text() };
  const { username_list: wanted = [], org_id: named } = parseFields(fields, context.request.body, context);
  const organisationId = named ? requestedOrganisationId(context, named) : context.organisationId;
  if (!organisationId) throw invalidField('org_id', t('error.unknownOrganisation'));
  const listed = byUsername(people);
  const usernames = wanted.includes('*') ? [...listed.keys()] : [...new Set(wanted)];
  return new DeferredReply(async () => {
    const errors: Json[] = [];
    await forEachPerson(context.within(organisationId), usernames, (later, username) => {
      const faults = listed.get(username)?.map((person) => importPerson(later, person, listed, true));
      const fault = faults ? faults.find(Boolean) : t('directory.noSuchUser', { username });
      if (fault) errors.push({ [username]: fault });
    });
    const msg = t('directory.imported', { count: usernames.length - errors.length });
    return errors.length > 0 ? new Reply(400, { msg, errors }) : { msg };
  });
}

export const directoryOperations: Route[] = [
  directoryTest('testDirectory', testConnection),
  directoryTest('testDirectoryLogin', testLogin),
  defineOperation('importDirectoryUsers', { rule: superAdmin, prepare: readDirectory, run: importUsers }),
];
