import { isObject, type JsonObject } from '@contract/api/json';
import { OPERATIONS, type ResourceName, RESOURCES, type RowOf } from '@contract/endpoints';
import type { Credentials } from '@contract/endpoints/assets';
import { DEFAULT_ORGANISATION_ID } from '@contract/identity/identity';
import { CORE_CLOCK_PATH, measureZone } from '@contract/time/zones';
import type { CoreClient, ListOptions } from './client';

const ACCOUNT_SECRETS = '/api/v1/assets/account-secrets/';
const REQUESTS_AT_ONCE = 4;

export type Secrets = Partial<Record<keyof Credentials | 'token', string | null>>;

/** A core fills an account's empty fields from its system user. Here they are undefined, unless they are its own. */
export type CoreAccount = Pick<RowOf<'accounts'>, 'asset' | 'systemuser' | 'username'> & Secrets;

export interface CoreOrganisation {
  row: RowOf<'organisations'>;
  groups: RowOf<'groups'>[];
  /** A parent comes before its children, and the root first. */
  nodes: RowOf<'nodes'>[];
  labels: RowOf<'labels'>[];
  domains: RowOf<'domains'>[];
  gateways: (RowOf<'gateways'> & Secrets)[];
  assets: RowOf<'assets'>[];
  systemUsers: (RowOf<'systemUsers'> & Secrets)[];
  accounts: CoreAccount[];
  commandFilters: RowOf<'commandFilters'>[];
  commandRules: RowOf<'commandRules'>[];
  assetLoginRules: RowOf<'assetLoginRules'>[];
  assetPermissions: RowOf<'assetPermissions'>[];
  applicationCount: number;
}

export interface CoreData {
  /** Tells this core from any other, whatever its address. */
  id: string;
  origin: string;
  /** The zone that its login rules speak of, if that is known. */
  zone: string | undefined;
  hasAccountSecrets: boolean;
  settings: JsonObject;
  organisations: CoreOrganisation[];
  organisationMembers: RowOf<'organisationMembers'>[];
  users: RowOf<'users'>[];
  platforms: RowOf<'platforms'>[];
  loginRules: RowOf<'loginRules'>[];
}

interface Reading {
  zone?: string;
  mayReadVault: boolean;
  showProgress(this: void, line: string): void;
}

async function forEachOf<Item, Result>(
  items: readonly Item[],
  read: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (let start = 0; start < items.length; start += REQUESTS_AT_ONCE)
    results.push(...(await Promise.all(items.slice(start, start + REQUESTS_AT_ONCE).map(read))));
  return results;
}

const secretsIn = ({ password, private_key, public_key, token }: Secrets): Secrets => ({
  password,
  private_key,
  public_key,
  token,
});

const depthOf = ({ key }: { key: string }): number => key.split(':').length;

async function readOrganisation(
  client: CoreClient,
  row: RowOf<'organisations'>,
  { mayReadVault, showProgress }: Reading,
): Promise<CoreOrganisation> {
  showProgress(`Reading the organisation ${row.name}`);
  const organisation = row.id;
  const within = (noun: string, query?: Record<string, string>): Omit<ListOptions<never, never>, 'keep'> => ({
    organisation,
    query,
    onPage: (read, total) => showProgress(`  ${read} of ${total} ${noun}`),
  });
  const all = <Name extends ResourceName>(name: Name, noun: string): Promise<RowOf<Name>[]> =>
    client.list<RowOf<Name>>(RESOURCES[name].path, within(noun));

  // What gives access is read before what restricts it, so that no grant comes without a rule that is older.
  const assetPermissions = await all('assetPermissions', 'grants');
  const groups = await all('groups', 'groups');
  // Without a search, a core takes the count from a cache, and ends the list where that says.
  const assets = await client.list<RowOf<'assets'>>(RESOURCES.assets.path, within('assets', { search: '' }));
  const nodes = await all('nodes', 'nodes');
  const labels = await all('labels', 'labels');
  const domains = await client.list<RowOf<'domains'> & { gateways: CoreOrganisation['gateways'] }>(
    RESOURCES.domains.path,
    within('domains', { gateway: '1' }),
  );
  // A domain shows its gateways' secrets, but leaves out the gateways that are switched off.
  const withSecrets = new Map(domains.flatMap((domain) => domain.gateways).map((gateway) => [gateway.id, gateway]));
  const gateways = await all('gateways', 'gateways');
  const systemUsers = await forEachOf(await all('systemUsers', 'system users'), async (user) => {
    const secrets = await client.get(`${RESOURCES.systemUsers.path}${user.id}/auth-info/`, organisation);
    return { ...user, ...secretsIn(secrets as Secrets) };
  });
  const shared = new Map(systemUsers.map((user) => [user.id, user]));
  const accounts = await client.list(mayReadVault ? ACCOUNT_SECRETS : RESOURCES.accounts.path, {
    ...within('accounts'),
    keep({ asset, systemuser, username, ...secrets }: CoreAccount): CoreAccount {
      const own = (kind: keyof Credentials): string | undefined =>
        secrets[kind] && secrets[kind] !== shared.get(systemuser ?? '')?.[kind] ? secrets[kind] : undefined;
      return { asset, systemuser, username, password: own('password'), private_key: own('private_key') };
    },
  });
  const commandFilters = await all('commandFilters', 'command filters');
  if (commandFilters.some((filter) => 'assets' in filter))
    throw new Error('it is a later release than v2.16, whose command filters would lose their people and assets');
  const commandRules = await forEachOf(commandFilters, ({ id }) =>
    client.list<RowOf<'commandRules'>>(RESOURCES.commandRules.path.replace(':filter', id), { organisation }),
  );
  const assetLoginRules = await all('assetLoginRules', 'asset login rules');
  const applications = await client.get(`${RESOURCES.applications.path}?limit=1`, organisation);
  return {
    row,
    groups,
    nodes: nodes.sort((left, right) => depthOf(left) - depthOf(right) || parseInt(left.key) - parseInt(right.key)),
    labels,
    domains,
    gateways: gateways.map((gateway) => ({ ...gateway, ...secretsIn(withSecrets.get(gateway.id) ?? {}) })),
    assets,
    systemUsers,
    accounts,
    commandFilters,
    commandRules: commandRules.flat(),
    assetLoginRules,
    assetPermissions,
    applicationCount: isObject(applications) ? Number(applications.count) : 0,
  };
}

async function measuredZone(client: CoreClient): Promise<string | undefined> {
  const { headers } = await client.send(CORE_CLOCK_PATH);
  return measureZone(headers.get('content-disposition') ?? '', headers.get('date') ?? '')?.name;
}

/** Reads all that will be copied, and writes nothing on either side. */
export async function readCoreData(client: CoreClient, reading: Reading): Promise<CoreData> {
  const rows = await client.list<RowOf<'organisations'>>(RESOURCES.organisations.path);
  const organisations: CoreOrganisation[] = [];
  for (const row of rows) organisations.push(await readOrganisation(client, row, reading));
  const id = organisations.find(({ row }) => row.id === DEFAULT_ORGANISATION_ID)?.nodes[0]?.id;
  if (!id) throw new Error('it lacks the default organisation that a core v2.16 has');

  reading.showProgress('Reading users and their login rules');
  const organisationMembers = await client.list<RowOf<'organisationMembers'>>(RESOURCES.organisationMembers.path);
  const users = await client.list<RowOf<'users'>>(RESOURCES.users.path);
  let asked = 0;
  // A core lists them for one user at a time.
  const loginRules = await forEachOf(users, ({ id: user }) => {
    asked += 1;
    if (asked % 500 === 0) reading.showProgress(`  ${asked} of ${users.length} users`);
    return client.list<RowOf<'loginRules'>>(RESOURCES.loginRules.path, { query: { user } });
  });
  const settingsIn = async (category: string): Promise<JsonObject> =>
    (await client.get(`${OPERATIONS.settings.path}?category=${category}`)) as JsonObject;
  return {
    id,
    origin: client.origin,
    zone: reading.zone ?? (await measuredZone(client)),
    hasAccountSecrets: reading.mayReadVault,
    settings: { ...(await settingsIn('security')), ...(await settingsIn('terminal')) },
    organisations,
    organisationMembers,
    users,
    platforms: await client.list<RowOf<'platforms'>>(RESOURCES.platforms.path),
    loginRules: loginRules.flat(),
  };
}
