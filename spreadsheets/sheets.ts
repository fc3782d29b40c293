import { isHostName, isIpAddress } from '@contract/access/addresses';
import { decodeOutput } from '@contract/sessions/commandOutput';
import type { ResourceName } from '@contract/endpoints';
import { actionsOf, flagsOf } from '@contract/access/grants';
import { lacksCores } from '@contract/assets/hardware';
import { type JsonObject, membersIn, type Row, valueText } from '@contract/api/json';
import { HIGHEST_PORT, HOST_PROTOCOL_PORTS, isHostProtocol, parseProtocolEntry } from '@contract/assets/protocols';
import { assetDefaults, platformOfSystem } from './hosts/defaults';
import { EVERYDAY_TITLES, matchEverydayTitles } from './hosts/titles';
import type { NameIndex } from './names';
import { CellProblem } from './problems';
import type { Table } from './reading/table';

/** OPTIONS says that a field is a relation, but not to what. */
export interface Relation {
  resource: ResourceName;
  isMany?: true;
  /** The target's field that stands for it on the wire, in place of its id. */
  by?: string;
  /** Its records are named by paths, which a cell may cut short. So a preview gives them in full. */
  isByPath?: true;
  /** A path that does not exist yet is created, by sending paths in the `*_display` twin. */
  createsPaths?: true;
  /** Its records are a name with a value. One that does not exist yet is created, and a column may hold one name's values. */
  isPairs?: true;
  /** The record that a text means which names none, such as the platform of `Ubuntu 22.04`. */
  standsFor?: (text: string) => string | undefined;
}

/** How the records of an importable resource lie in a spreadsheet. */
export interface Sheet {
  /** The fields that tell records apart without an id. The first can be searched for. */
  key: readonly [string, ...string[]];
  /** Two keys that differ in case alone are different records. */
  isKeyExact?: true;
  /** The field that stands in for the key, where a file has no column for that or for the id. */
  keyStandIn?: string;
  /** Its records can also come from an ssh config or an Ansible inventory. */
  readsInventories?: true;
  /** The titles of people's own sheets, for the columns that no field's title has claimed. */
  everyday?: {
    titles: readonly string[];
    match(table: Table, matched: readonly (string | undefined)[]): (string | undefined)[];
  };
  /** What a new record gets where its row does not say. It may go by the records of `needs`. */
  defaults?: { needs: ResourceName; of(values: JsonObject, columns: readonly string[], index: NameIndex): JsonObject };
  relations?: Readonly<Record<string, Relation>>;
  /** Checks what a core would store unchecked. Each gets a value, or one item of a list, and returns its usual form. */
  formats?: Readonly<Record<string, (text: string) => string>>;
  /** What makes two items of a list the same one, where that is less than their whole text. */
  itemKeys?: Readonly<Record<string, (item: string) => string>>;
  /** Brings a row's values into the form that the server returns, so that the two can be compared. */
  tidy?(values: JsonObject, existing: Row | undefined): JsonObject;
  /** Refuses what a core answers with 500. A server that tries the rows in a dry run judges them itself. */
  checkForCore?(values: JsonObject, existing: Row | undefined): void;
}

const one = (resource: ResourceName): Relation => ({ resource });
const many = (resource: ResourceName): Relation => ({ resource, isMany: true });

const nodes: Relation = { ...many('nodes'), isByPath: true };

function address(text: string): string {
  const plain = text.normalize('NFKC');
  if (!isIpAddress(plain) && !isHostName(plain)) throw new CellProblem('address', { value: text });
  return plain;
}

function port(text: string): string {
  if (Number(text) < 1 || Number(text) > HIGHEST_PORT) throw new CellProblem('port', { value: text });
  return text;
}

function protocolEntry(text: string): string {
  const [, name = '', digits] = /^([a-z]+)(?:[/:](\d+))?$/.exec(text.normalize('NFKC').toLowerCase()) ?? [];
  if (!isHostProtocol(name)) throw new CellProblem('protocol', { value: text });
  return `${name}/${digits ? Number(port(digits)) : HOST_PROTOCOL_PORTS[name]}`;
}

/** A server takes the older `protocol` and `port` for the whole list, and fills the missing one with its default. */
function withProtocolList({ protocol, port, ...values }: JsonObject, existing: Row | undefined): JsonObject {
  if ((protocol ?? port) === undefined) return values;
  const [first = 'ssh/22', ...others] = membersIn(values.protocols ? values : existing, 'protocols');
  const name = valueText(protocol ?? parseProtocolEntry(first)?.name);
  const held = [first, ...others].find((entry) => entry.startsWith(`${name}/`));
  const entry = port === undefined ? (held ?? protocolEntry(name)) : `${name}/${valueText(port)}`;
  // The usual port is what a bare `rdp` in the list was given, so only another one contradicts the port's column.
  if (values.protocols && held !== entry && held !== protocolEntry(name))
    throw new CellProblem('twoProtocols', { field: 'protocols', value: entry });
  return { ...values, protocols: [first, ...others].map((each) => (each === (held ?? first) ? entry : each)) };
}

function checkCores(values: JsonObject, existing: Row | undefined): void {
  const isChanged = ['cpu_count', 'cpu_cores', 'cpu_vcpus'].some(
    (name) => name in values && values[name] !== existing?.[name],
  );
  if (isChanged && lacksCores({ ...existing, ...values })) throw new CellProblem('noCores', { field: 'cpu_count' });
}

const grantees = { users: many('users'), user_groups: many('groups'), system_users: many('systemUsers') };

const systemUsers: Sheet = {
  key: ['name'],
  relations: { su_from: one('systemUsers'), cmd_filters: many('commandFilters'), nodes },
};

export const SHEETS: Partial<Record<ResourceName, Sheet>> = {
  users: { key: ['username'], relations: { groups: many('groups') } },
  groups: { key: ['name'], relations: { users: many('users') } },
  assets: {
    key: ['hostname'],
    keyStandIn: 'ip',
    readsInventories: true,
    everyday: { titles: EVERYDAY_TITLES, match: matchEverydayTitles },
    defaults: { needs: 'platforms', of: assetDefaults },
    relations: {
      platform: { resource: 'platforms', by: 'name', standsFor: platformOfSystem },
      domain: one('domains'),
      admin_user: one('systemUsers'),
      nodes: { ...nodes, createsPaths: true },
      labels: { ...many('labels'), isPairs: true },
    },
    formats: { ip: address, public_ip: address, protocols: protocolEntry, port },
    itemKeys: { protocols: (entry) => entry.split('/')[0] ?? entry },
    tidy: withProtocolList,
    checkForCore: checkCores,
  },
  labels: { key: ['name', 'value'], relations: { assets: many('assets') } },
  platforms: { key: ['name'] },
  domains: { key: ['name'], relations: { assets: many('assets') } },
  gateways: { key: ['name'], relations: { domain: one('domains') }, formats: { ip: address, port } },
  commandRules: {
    key: ['content', 'type'],
    isKeyExact: true,
    relations: { filter: one('commandFilters'), reviewers: many('users') },
  },
  systemUsers,
  adminUsers: systemUsers,
  assetPermissions: {
    key: ['name'],
    relations: { ...grantees, assets: many('assets'), nodes },
    tidy: (values) =>
      values.actions ? { ...values, actions: actionsOf(flagsOf(membersIn(values, 'actions'))) } : values,
  },
  applicationPermissions: { key: ['name'], relations: { ...grantees, applications: many('applications') } },
};

/** Lists whose export is read from another path, which adds these secrets after an MFA check. */
export const SECRET_LISTS: Partial<
  Record<ResourceName, { operation: 'accountSecrets' | 'applicationAccountSecrets'; fields: readonly string[] }>
> = {
  accounts: { operation: 'accountSecrets', fields: ['password', 'private_key', 'public_key'] },
  applicationAccounts: { operation: 'applicationAccountSecrets', fields: ['password'] },
};

/** Lists of which a core sends a value in a form that people cannot read. */
export const READABLE_ROWS: Partial<Record<ResourceName, (row: Row) => Row>> = {
  commands: (row) => ({ ...row, output: decodeOutput(valueText(row.output)) ?? row.output }),
};

export function relationsOf(resource: ResourceName): Readonly<Record<string, Relation>> {
  return SHEETS[resource]?.relations ?? {};
}
