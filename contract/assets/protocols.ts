/** The protocols that a host can speak, with the port that each usually listens on. */
export const HOST_PROTOCOL_PORTS = { ssh: 22, rdp: 3389, telnet: 23, vnc: 5901 } as const;

export const HOST_PROTOCOLS = ['ssh', 'rdp', 'telnet', 'vnc'] as const;
const DATABASE_PROTOCOLS = ['mysql', 'oracle', 'mariadb', 'postgresql'] as const;
export const PROTOCOLS = [...HOST_PROTOCOLS, ...DATABASE_PROTOCOLS, 'k8s'] as const;

export type HostProtocol = (typeof HOST_PROTOCOLS)[number];
export type Protocol = (typeof PROTOCOLS)[number];

export const HIGHEST_PORT = 65535;

export function isHostProtocol(name: string): name is HostProtocol {
  return Object.hasOwn(HOST_PROTOCOL_PORTS, name);
}

/** Reads an entry such as `ssh/22`. */
export function parseProtocolEntry(entry: string): { name: HostProtocol; port: number } | undefined {
  const [, name = '', digits] = /^([a-z]+)\/(\d{1,5})$/.exec(entry) ?? [];
  const port = Number(digits);
  return isHostProtocol(name) && port >= 1 && port <= HIGHEST_PORT ? { name, port } : undefined;
}

/** Accounts can be pushed to a host over these alone. */
export function canPush(protocol: string): boolean {
  return protocol === 'ssh' || protocol === 'rdp';
}
