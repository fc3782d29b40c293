import { parseProtocolEntry, type Protocol } from '@contract/assets/protocols';
import { protocolFor } from '@contract/assets/applications';
import type { Stored } from '../../engine/models/tables';

/** Where an account lives. Records that agree on organisation, address, port and domain stand for one machine. */
export interface Machine {
  org_id: string;
  address: string;
  /** 0 where the record names none. */
  port: number;
  /** A domain's id, or empty for a machine that is reached directly. */
  domain: string;
  protocol: Protocol;
  /** What the record at hand calls it. */
  name: string;
}

export interface AccountName {
  machine: Machine;
  username: string;
}

/** Stands for all who sign in through a dynamic system user. No real account can have this name. */
export const EVERYBODY = '*';

/** Their users belong to the server. Oracle's belong to one of its databases, which an address does not tell. */
export const SERVER_WIDE_TYPES: readonly string[] = ['mysql', 'mariadb', 'postgresql'];

export function machineOfAsset(asset: Stored<'assets'>, protocol: Protocol = 'ssh'): Machine {
  const entry = asset.protocols.map(parseProtocolEntry).find((each) => each?.name === protocol);
  return {
    org_id: asset.org_id,
    address: asset.ip,
    port: entry?.port ?? 0,
    domain: asset.domain ?? '',
    protocol,
    name: asset.hostname,
  };
}

/** An application without an address of its own shares its accounts with no other, so its id takes that place. */
export function machineOfApplication(app: Stored<'applications'>): Machine {
  const host = SERVER_WIDE_TYPES.includes(app.type) ? (app.attrs.host ?? '') : '';
  return {
    org_id: app.org_id,
    address: host || app.id,
    port: host ? Number(app.attrs.port) : 0,
    domain: host ? (app.domain ?? '') : '',
    protocol: protocolFor(app.type) as Protocol,
    name: app.name,
  };
}

/** A gateway is reached directly. Its machine may also be listed as an asset of the very domain that it serves. */
export function machinesOfGateway(gateway: Stored<'gateways'>): [direct: Machine, inItsDomain: Machine] {
  const { org_id, ip: address, port, name, protocol } = gateway;
  const direct = { org_id, address, port, domain: '', protocol, name };
  return [direct, { ...direct, domain: gateway.domain }];
}

export const machineKey = ({ org_id, address, port, domain }: Machine): string =>
  [org_id, address.toLowerCase(), port, domain].join(' ');

export function addressOfMachine({ address, port }: Pick<Machine, 'address' | 'port'>): string {
  if (port === 0) return address;
  return `${address.includes(':') ? `[${address}]` : address}:${port}`;
}
