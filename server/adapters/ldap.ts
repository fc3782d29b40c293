import type { Socket } from 'node:net';
import type { Client, Entry } from 'ldapts';
import { causeOf, dial, isLoopback } from './dialling';
import { parseFilter } from './ldapFilter';
import { readPastEmptyPages } from './ldapPaging';
import { clientOn, encrypt } from './ldapTransport';
import { type Certificate, certificateOf } from './tlsPeers';

export interface DirectoryPeer {
  host: string;
  port: number;
  /** Undefined where it offers no TLS. */
  certificate: Certificate | undefined;
  endsOnLoopback: boolean;
}

export interface DirectoryServer {
  url: string;
  /** Without one, the directory is read anonymously. */
  account?: { name: string; password: string };
  timeout: number;
  /** Zero asks for everything at once. */
  pageSize: number;
  /** Called before anything but the request for TLS is sent. It throws to refuse the directory. */
  admit(peer: DirectoryPeer): Promise<void>;
}

export interface DirectoryEntry {
  dn: string;
  /** The first value of each attribute, by its name in lower case. `objectGUID` is bytes, and comes in hex. */
  values: ReadonlyMap<string, string>;
  /** All the values of each. */
  lists: ReadonlyMap<string, readonly string[]>;
}

/** `barred` is an account that the directory has disabled or locked. */
export type Verdict = 'accepted' | 'refused' | 'barred';

export interface DirectorySession {
  search(base: string, filter: string, attributes: string[], scope?: 'sub' | 'base'): Promise<DirectoryEntry[]>;
  /** The session then acts as that entry, so this comes last. */
  bind(dn: string, password: string): Promise<Verdict>;
}

export class DirectoryError extends Error {
  constructor(
    readonly kind: 'account' | 'accountBarred' | 'base' | 'tooMany' | 'unsafe' | 'other',
    message: string,
  ) {
    super(message);
  }
}

const RESULT_CODES = {
  sizeLimitExceeded: 4,
  constraintViolation: 19,
  noSuchObject: 32,
  invalidName: 34,
  invalidCredentials: 49,
  unwillingToPerform: 53,
};

/** Active Directory answers 49 to everything, and says in its text that an account is disabled, expired or locked. */
const BARRED_IN_ACTIVE_DIRECTORY = /\bdata (533|701|775)\b/;

const hasCode = (error: unknown, ...codes: number[]): boolean =>
  codes.includes(Number((Object(error) as { code?: unknown }).code));

/** A server spells an attribute as its schema does, or as it was asked. */
const GUID = ['objectGUID', 'objectguid'];

function toEntry({ dn, ...attributes }: Entry): DirectoryEntry {
  const values = Object.entries(attributes).map(([name, value]): [string, string] => {
    const first = (Array.isArray(value) ? value[0] : value) ?? '';
    return [name.toLowerCase(), GUID.includes(name) ? Buffer.from(first).toString('hex') : String(first).trim()];
  });
  const lists = Object.entries(attributes).map(([name, value]): [string, string[]] => [
    name.toLowerCase(),
    [value].flat().map(String),
  ]);
  return { dn, values: new Map(values), lists: new Map(lists) };
}

function sessionOn(client: Client, { pageSize }: DirectoryServer): DirectorySession {
  return {
    async search(base, filterText, attributes, scope = 'sub') {
      const filter = await parseFilter(filterText);
      try {
        const paged = pageSize > 0 && { pageSize };
        return (
          await client.search(base, { filter, attributes, scope, paged, explicitBufferAttributes: GUID })
        ).searchEntries.map(toEntry);
      } catch (error) {
        if (hasCode(error, RESULT_CODES.noSuchObject, RESULT_CODES.invalidName)) throw new DirectoryError('base', base);
        throw hasCode(error, RESULT_CODES.sizeLimitExceeded) ? new DirectoryError('tooMany', base) : error;
      }
    },
    async bind(dn, password) {
      // Many directories take an empty password as an anonymous visit, and report success.
      if (password === '') return 'refused';
      try {
        await client.bind(dn, password);
        return 'accepted';
      } catch (error) {
        if (hasCode(error, RESULT_CODES.unwillingToPerform, RESULT_CODES.constraintViolation)) return 'barred';
        if (!hasCode(error, RESULT_CODES.invalidCredentials, RESULT_CODES.invalidName)) throw error;
        return BARRED_IN_ACTIVE_DIRECTORY.test(causeOf(error)) ? 'barred' : 'refused';
      }
    },
  };
}

/** Opens one connection for `work`. Every failure is a `DirectoryError`. */
export async function withDirectory<Result>(
  server: DirectoryServer,
  allowed: readonly string[],
  signal: AbortSignal,
  work: (session: DirectorySession) => Promise<Result>,
): Promise<Result> {
  const { url, account, timeout } = server;
  const sockets: Socket[] = [];
  const kept = <Opened extends Socket>(socket: Opened): Opened => {
    // TLS has to go before the socket under it: the other way round, Node can crash right after a handshake.
    sockets.unshift(socket.on('error', () => undefined));
    return socket;
  };
  const hangUp = (): void => sockets.forEach((socket) => socket.destroy(new Error('The connection was given up')));
  signal.addEventListener('abort', hangUp);
  try {
    signal.throwIfAborted();
    const { hostname, port, protocol } = new URL(url);
    const host = hostname.replace(/^\[|\]$/g, '');
    const number = Number(port || (protocol === 'ldaps:' ? 636 : 389));
    const plain = kept(await dial(host, number, allowed, signal, timeout));
    const endsOnLoopback = isLoopback(plain.remoteAddress ?? '');
    const secure = await encrypt(plain, protocol, host, timeout);
    const socket = secure ? kept(secure) : plain;
    await server.admit({ host, port: number, certificate: secure && certificateOf(secure, host), endsOnLoopback });
    const client = await clientOn(socket, timeout);
    await readPastEmptyPages(client);
    const session = sessionOn(client, server);
    if (account) {
      const verdict = await session.bind(account.name, account.password);
      if (verdict !== 'accepted')
        throw new DirectoryError(verdict === 'barred' ? 'accountBarred' : 'account', account.name);
    }
    const result = await work(session);
    await client.unbind().catch(() => undefined);
    return result;
  } catch (error) {
    throw error instanceof DirectoryError ? error : new DirectoryError('other', causeOf(error));
  } finally {
    signal.removeEventListener('abort', hangUp);
    hangUp();
  }
}
