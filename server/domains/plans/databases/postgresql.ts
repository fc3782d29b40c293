import type { Duplex } from 'node:stream';
import type { Client } from 'pg';
import { startTls } from '../../../adapters/tlsPeers';
import { type DatabaseLogin, type Driver, factsOf } from './driver';
import { md5Hash, scramVerifier } from './postgresqlHashes';

const TLS_REQUEST = Buffer.from('0000000804d2162f', 'hex');
const FIRST_WITH_SCRAM = 100_000;
const USUAL_ITERATIONS = 4096;

class NoTls extends Error {}

/** The driver would start to sign in before the certificate could be judged. */
async function encrypted(stream: Duplex, { host, checkTls }: DatabaseLogin): Promise<Duplex> {
  if (!checkTls) return stream;
  const answer = await new Promise<string>((resolve) => {
    stream.once('data', (chunk: Buffer) => resolve(chunk.toString('latin1'))).once('close', () => resolve(''));
    stream.write(TLS_REQUEST);
  });
  if (answer === 'N') throw new NoTls();
  if (answer !== 'S') throw new Error('It does not answer as PostgreSQL does');
  const socket = await startTls(stream, host);
  checkTls(socket);
  return socket;
}

/** The server may log the statement, so that holds a hash. */
async function changeOwnPassword(client: Client, user: string, next: string): Promise<void> {
  const { rows } = await client.query<{ name: string; setting: string }>(
    "SELECT name, setting FROM pg_catalog.pg_settings WHERE name IN ('server_version_num', 'scram_iterations')",
  );
  const settings = new Map(rows.map(({ name, setting }) => [name, Number(setting)]));
  const hash =
    Number(settings.get('server_version_num')) < FIRST_WITH_SCRAM
      ? md5Hash(next, user)
      : await scramVerifier(next, settings.get('scram_iterations') ?? USUAL_ITERATIONS);
  // A role may be read-only by default. A failure leaves the transaction open, and closing rolls it back.
  await client.query(`BEGIN READ WRITE; ALTER ROLE SESSION_USER PASSWORD ${client.escapeLiteral(hash)}; COMMIT`);
}

export const postgresql: Driver = {
  async signIn(plain, login) {
    const { user, password, database = 'postgres' } = login;
    const { Client } = (await import('pg')).default;
    const stream = await encrypted(plain, login);
    // The driver expects a socket that it can connect itself.
    const socket = Object.assign(stream, {
      setNoDelay: () => undefined,
      connect: () => process.nextTick(() => stream.emit('connect')),
    });
    const client = new Client({ stream: () => socket, user, password, database, ssl: false });
    await client.on('error', () => undefined).connect();
    return { changeOwnPassword: (next) => changeOwnPassword(client, user, next), close: () => client.end() };
  },
  isWrongPassword: (error) => factsOf(error).code === '28P01',
  lacksTls: (error) => error instanceof NoTls,
  isAnswer: (error) => factsOf(error).severity === 'ERROR',
};
