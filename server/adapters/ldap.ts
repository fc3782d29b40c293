import { connect, isIP, type Socket } from 'node:net';
import { connect as connectSecurely, type TLSSocket } from 'node:tls';
import type { Client, Entry } from 'ldapts';
import { causeOf, confinedLookup } from './dialling';

export interface DirectoryServer {
  url: string;
  /** Without one, the directory is read anonymously. */
  account?: { name: string; password: string };
  timeout: number;
  /** Zero asks for everything at once. */
  pageSize: number;
}

export interface DirectoryEntry {
  dn: string;
  /** The first value of each attribute, by its name in lower case. */
  values: ReadonlyMap<string, string>;
}

export interface DirectorySession {
  search(base: string, filter: string, attributes: string[]): Promise<DirectoryEntry[]>;
  /** The session then acts as that entry, so this comes last. */
  accepts(dn: string, password: string): Promise<boolean>;
}

export class DirectoryError extends Error {
  constructor(
    readonly kind: 'account' | 'base' | 'tooMany' | 'other',
    message: string,
  ) {
    super(message);
  }
}

const RESULT_CODES = { sizeLimitExceeded: 4, noSuchObject: 32, invalidName: 34, invalidCredentials: 49 };

const hasCode = (error: unknown, ...codes: number[]): boolean =>
  codes.includes(Number((Object(error) as { code?: unknown }).code));

/** Makes any text stand for itself inside a filter (RFC 4515). */
export const escapeFilterValue = (text: string): string =>
  text.replace(/[\\*()\0]/g, (character) => `\\${character.charCodeAt(0).toString(16).padStart(2, '0')}`);

function toEntry({ dn, ...attributes }: Entry): DirectoryEntry {
  const values = Object.entries(attributes).map(([name, value]): [string, string] => [
    name.toLowerCase(),
    String((Array.isArray(value) ? value[0] : value) ?? '').trim(),
  ]);
  return { dn, values: new Map(values) };
}

function sessionOn(client: Client, { pageSize }: DirectoryServer): DirectorySession {
  return {
    async search(base, filter, attributes) {
      try {
        const paged = pageSize > 0 && { pageSize };
        return (await client.search(base, { filter, attributes, scope: 'sub', paged })).searchEntries.map(toEntry);
      } catch (error) {
        if (hasCode(error, RESULT_CODES.noSuchObject, RESULT_CODES.invalidName)) throw new DirectoryError('base', base);
        throw hasCode(error, RESULT_CODES.sizeLimitExceeded) ? new DirectoryError('tooMany', base) : error;
      }
    },
    async accepts(dn, password) {
      // Many directories take an empty password as an anonymous visit, and report success.
      if (password === '') return false;
      try {
        await client.bind(dn, password);
        return true;
      } catch (error) {
        if (hasCode(error, RESULT_CODES.invalidCredentials, RESULT_CODES.invalidName)) return false;
        throw error;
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
    sockets.push(socket.on('error', () => undefined));
    return socket;
  };
  const hangUp = (): void => sockets.forEach((socket) => socket.destroy(new Error('The connection was given up')));
  signal.addEventListener('abort', hangUp);
  try {
    signal.throwIfAborted();
    const { hostname, port, protocol } = new URL(url);
    const host = hostname.replace(/^\[|\]$/g, '');
    const target = {
      host,
      port: Number(port || (protocol === 'ldaps:' ? 636 : 389)),
      lookup: confinedLookup(host, allowed),
    };
    const client = new (await import('ldapts')).Client({
      ...{ url, timeout, connectTimeout: timeout },
      createConnection: (): Socket => kept(connect(target)),
      createSecureConnection: (): TLSSocket =>
        kept(connectSecurely({ ...target, servername: isIP(host) ? undefined : host })),
    });
    const session = sessionOn(client, server);
    if (account && !(await session.accepts(account.name, account.password)))
      throw new DirectoryError('account', account.name);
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
