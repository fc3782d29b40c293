import { DEFAULT_ORGANISATION_ID } from '@contract/identity/identity';
import { valueText } from '@contract/api/json';
import {
  type DirectoryEntry,
  DirectoryError,
  type DirectoryPeer,
  type DirectorySession,
  type Verdict,
  withDirectory,
} from '../../../adapters/ldap';
import { escapeFilterValue } from '../../../adapters/ldapFilter';
import type { Context } from '../../../engine/requests/context';
import { judgePeer } from '../../hosts/certificates';
import { addressOf, HostFailure } from '../../hosts/failure';
import { USER_PLACEHOLDER } from '../../settings/signInCategories';
import { type Settings, settingsOf } from '../../settings/values';
import { findUser } from '../externalUsers';
import { linkedUser, type Outsider, type Person } from '../../identity/outsideIdentities';
import { ACCOUNT_ATTRIBUTES, isDisabled, isPerson } from './activeDirectory';
import { groupsOfAll, groupsOfOne, MEMBER_ATTRIBUTES } from './groups';
import { type Mapping, mappingsFrom } from '../groups/mappings';

interface Found extends DirectoryEntry {
  person: Outsider;
  isDisabled: boolean;
}

/** What outlasts a rename and dies with the entry: in Active Directory, most other directories, and 389 or FreeIPA. */
const ID_ATTRIBUTES = ['objectguid', 'entryuuid', 'nsuniqueid'];

/** The directory serves all organisations, and the default one lists its certificate. */
async function admit(context: Context, { host, port, ...shown }: DirectoryPeer): Promise<void> {
  const endpoint = { host, port, domain: null };
  const objection = await judgePeer(context.within(DEFAULT_ORGANISATION_ID), {
    service: 'directory',
    endpoint,
    ...shown,
  });
  if (!objection) return;
  throw new DirectoryError('unsafe', new HostFailure(context.t, objection, { address: addressOf(endpoint) }).message);
}

function visit<Result>(
  context: Context,
  settings: Settings,
  work: (session: DirectorySession) => Promise<Result>,
  signal = context.services.background.signal,
): Promise<Result> {
  const { AUTH_LDAP_BIND_DN: name, AUTH_LDAP_BIND_PASSWORD: password } = settings;
  const server = {
    url: settings.AUTH_LDAP_SERVER_URI,
    account: name ? { name, password: password?.reveal() ?? '' } : undefined,
    timeout: settings.AUTH_LDAP_CONNECT_TIMEOUT * 1000,
    pageSize: settings.AUTH_LDAP_SEARCH_PAGED_SIZE,
    admit: (peer: DirectoryPeer) => admit(context, peer),
  };
  return withDirectory(server, context.services.dialOnly, signal, work);
}

/** `pattern` is already in the filter's own syntax. Entries without a username are nobody. */
async function find(session: DirectorySession, settings: Settings, pattern: string): Promise<Found[]> {
  const attributeFor = (part: keyof Person): string => valueText(settings.AUTH_LDAP_USER_ATTR_MAP[part]).toLowerCase();
  const mapped = (['username', 'name', 'email'] as const).map(attributeFor).filter(Boolean);
  const attributes = [...mapped, ...ACCOUNT_ATTRIBUTES, ...ID_ATTRIBUTES, ...MEMBER_ATTRIBUTES];
  const filter = settings.AUTH_LDAP_SEARCH_FILTER.replaceAll(USER_PLACEHOLDER, () => pattern);
  // By entry, since one base may lie inside another.
  const found = new Map<string, Found>();
  for (const base of settings.AUTH_LDAP_SEARCH_OU.split('|')) {
    for (const { dn, values, lists } of await session.search(base.trim(), filter, attributes)) {
      const read = (part: keyof Person): string => values.get(attributeFor(part)) ?? '';
      const subjects = [...ID_ATTRIBUTES.flatMap((name) => values.get(name) || []), dn].map((id) => id.toLowerCase());
      const person: Outsider = {
        source: 'ldap',
        issuer: '',
        subjects,
        username: read('username'),
        name: read('name'),
        email: read('email'),
      };
      if (person.username && isPerson(values))
        found.set(dn, { dn, values, lists, person, isDisabled: isDisabled(values) });
    }
  }
  return [...found.values()];
}

const groupsIn = (mappings: readonly Mapping[]): string[] => [
  ...new Set(mappings.map(({ outside_group }) => outside_group)),
];

/** Groups that cannot be read change nobody's, and must keep neither people from signing in nor leavers from going. */
const unlessFailing = <Groups>({ services }: Context, reading: Promise<Groups>): Promise<Groups | undefined> =>
  reading.catch((error: unknown) => void services.background.onFailure(error));

/** With `mappings`, each comes with their groups. */
export function listPeople(
  context: Context,
  settings = settingsOf(context),
  signal?: AbortSignal,
  mappings: readonly Mapping[] = [],
): Promise<Outsider[]> {
  const list = async (session: DirectorySession): Promise<Outsider[]> => {
    const enabled = (await find(session, settings, '*')).filter((each) => !each.isDisabled);
    const groups =
      mappings.length > 0 ? await unlessFailing(context, groupsOfAll(session, groupsIn(mappings), enabled)) : undefined;
    return enabled.map(({ dn, person }) => ({ ...person, groups: groups?.get(dn) }));
  };
  return visit(context, settings, list, signal);
}

/** A name that fits several entries fits none. `mayTry` keeps the password of a locked-out user from being tried. */
export function checkAtDirectory(
  context: Context,
  typedName: string,
  password: string,
  mayTry: (person: Outsider) => boolean = () => true,
): Promise<{ person?: Outsider; verdict: Verdict }> {
  const settings = settingsOf(context);
  const mapped = groupsIn(mappingsFrom(context, 'ldap'));
  const only = async (session: DirectorySession, name: string): Promise<Found | undefined> => {
    const found = name ? await find(session, settings, escapeFilterValue(name)) : [];
    return found.length === 1 ? found[0] : undefined;
  };
  return visit(context, settings, async (session) => {
    const found = await only(session, typedName);
    if (!found) return { verdict: 'refused' };
    const { dn, person } = found;
    // A directory may tell `strauß` from `strauss`. Then the one must not sign in as the other.
    const known = findUser(context, person.username)?.username ?? person.username;
    const isCertain = known === person.username || linkedUser(context, person) !== undefined;
    const owners = isCertain ? [] : await find(session, settings, escapeFilterValue(known));
    if (owners.some((owner) => owner.dn !== dn)) return { verdict: 'refused' };
    if (!mayTry(person)) return { person, verdict: 'refused' };
    // Before the bind, after which the session reads as the person, who may see less.
    const groups = mapped.length > 0 ? await unlessFailing(context, groupsOfOne(session, mapped, found)) : undefined;
    const verdict = await session.bind(dn, password);
    return { person: { ...person, groups }, verdict: verdict === 'accepted' && found.isDisabled ? 'barred' : verdict };
  });
}

export const describeDirectoryError = ({ kind, message }: DirectoryError, { t }: Context): string =>
  t(`directory.${kind}`, { detail: message });
