import { joinList } from '../lists';
import { addTo } from '../names';
import { FileProblem } from '../problems';
import type { Table } from '../reading/table';

export type InventoryFormat = 'sshConfig' | 'ansibleIni' | 'ansibleYaml';

/** Stands where the file has a template or an encrypted value. Its own text may hold a secret, and is never shown. */
export const UNKNOWN = '{{ … }}';

/** The jump host from which a host is reached. */
export interface Jump {
  /** As the file calls it. */
  name: string;
  address: string;
  port: number;
  user?: string;
}

/** A jump host, or why the way to a host cannot be told. */
export type Route = Jump | 'command' | 'template';

export interface Host {
  name: string;
  address: string;
  protocol: 'ssh' | 'rdp';
  port?: string;
  user?: string;
  platform?: string;
  /** Paths below the root node. */
  nodes?: readonly string[];
  route?: Route;
}

/** In the order in which a preview lists them: first what leaves out a host or may make it wrong. */
export const OMISSIONS = [
  'include',
  'match',
  'connection',
  'git',
  'command',
  'template',
  'hops',
  'winrm',
  'secrets',
  'keyFiles',
  'aliases',
  'patterns',
  'emptyGroups',
  'settings',
] as const;
export type Omission = (typeof OMISSIONS)[number];

/** What a table that was made from an inventory has besides its rows. */
export interface Inventory {
  format: InventoryFormat;
  /** The names of hosts, groups or settings, or line numbers. Never a setting's value. */
  leftOut: Partial<Record<Omission, string[]>>;
  /** By the text that stands for each in the column of domains. */
  routes: [text: string, route: Route][];
}

export class LeftOut {
  private readonly names = new Map<Omission, Set<string>>();

  add(kind: Omission, name: string | number): void {
    this.names.set(kind, (this.names.get(kind) ?? new Set<string>()).add(String(name)));
  }

  list(): Inventory['leftOut'] {
    return Object.fromEntries([...this.names].map(([kind, names]) => [kind, [...names]]));
  }
}

const UNTOLD = { command: 'ProxyCommand', template: UNKNOWN };

/** One text for each address and port. Jump hosts that share a name are told apart by their addresses. */
function nameRoutes(hosts: readonly Host[]): { textOf: (route: Route) => string; routes: Inventory['routes'] } {
  const placeOf = ({ address, port }: Jump): string => `${address}:${port}`;
  const jumps = new Map<string, Jump>();
  for (const { route } of hosts) {
    if (typeof route === 'object' && !jumps.get(placeOf(route))?.user) jumps.set(placeOf(route), route);
  }
  const byName = new Map<string, Jump[]>();
  for (const jump of jumps.values()) addTo(byName, jump.name, jump);
  const textOf = (route: Route): string => {
    if (typeof route === 'string') return UNTOLD[route];
    const { name } = jumps.get(placeOf(route)) ?? route;
    return byName.get(name)?.length === 1 ? name : placeOf(route);
  };
  const all: Route[] = [...jumps.values(), 'command', 'template'];
  return { textOf, routes: all.map((route) => [textOf(route), route]) };
}

/** The hosts as a sheet of assets would hold them, so that they go through the same preview. */
export function toHostTable(format: InventoryFormat, hosts: readonly Host[], leftOut: LeftOut): Table {
  if (hosts.length === 0) throw new FileProblem(format === 'sshConfig' ? 'noSshHosts' : 'noAnsibleHosts');
  for (const { name, address, port, user, route } of hosts) {
    if (route === 'command') leftOut.add('command', name);
    if (route === 'template' || [address, port, user].includes(UNKNOWN)) leftOut.add('template', name);
  }
  const { textOf, routes } = nameRoutes(hosts);
  const columns: [string, (host: Host) => string | undefined][] = [
    ['hostname', ({ name }) => name],
    ['ip', ({ address }) => address],
    ['protocol', ({ protocol }) => protocol],
    ['port', ({ port }) => port],
    ['platform', ({ platform }) => platform],
    ['nodes', ({ nodes }) => nodes && joinList(nodes)],
    ['domain', ({ route }) => route && textOf(route)],
    ['user', ({ user }) => (user === UNKNOWN ? undefined : user)],
  ];
  const filled = columns.filter(([, cellOf]) => hosts.some(cellOf));
  return {
    titles: filled.map(([title]) => title),
    rows: hosts.map((host, index) => ({ line: index + 1, cells: filled.map(([, cellOf]) => cellOf(host) ?? '') })),
    skipped: 0,
    inventory: { format, leftOut: leftOut.list(), routes },
  };
}
