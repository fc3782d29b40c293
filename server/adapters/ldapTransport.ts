import type { Socket } from 'node:net';
import type { TLSSocket } from 'node:tls';
import type { Client } from 'ldapts';
import { startTls } from './tlsPeers';

const START_TLS = '1.3.6.1.4.1.1466.20037';

/** Left to itself, the library would replace a lost connection with one that is neither encrypted nor checked. */
export async function clientOn(socket: Socket, timeout: number): Promise<Client> {
  let isTaken = false;
  const createConnection = (): Socket => {
    if (isTaken || socket.readyState !== 'open') throw new Error('The directory closed the connection');
    isTaken = true;
    return socket;
  };
  return new (await import('ldapts')).Client({ url: 'ldap://directory', timeout, createConnection });
}

/** The client is thrown away, and with it whatever somebody on the way has sent after the answer. */
async function agreesToTls(socket: Socket, timeout: number): Promise<boolean> {
  const { ResultCodeError } = await import('ldapts');
  try {
    await (await clientOn(socket, timeout)).exop(START_TLS);
    return true;
  } catch (error) {
    if (error instanceof ResultCodeError) return false;
    throw error;
  } finally {
    socket.removeAllListeners('data');
  }
}

/** Encrypts the connection at once for `ldaps:`, and otherwise by StartTLS. Undefined where the directory has none. */
export async function encrypt(
  socket: Socket,
  protocol: string,
  host: string,
  timeout: number,
): Promise<TLSSocket | undefined> {
  if (protocol !== 'ldaps:' && !(await agreesToTls(socket, timeout))) return undefined;
  let timer: NodeJS.Timeout | undefined;
  const tooSlow = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Error('The TLS handshake timed out')), timeout);
  });
  return Promise.race([startTls(socket, host), tooSlow]).finally(() => clearTimeout(timer));
}
