import { once } from 'node:events';
import { setTimeout as pause } from 'node:timers/promises';
import { Client, type ClientChannel } from 'ssh2';
import { type Figure, formatNumber, median, percentile } from './figures';
import type { Product } from './product';
import type { SshHost } from './sshHost';

const SESSIONS = 200;
const KEY_INTERVAL = 200;
const WARM_UP = 3000;
const TYPING_TIME = 15_000;
const LINE = 'echo the quick brown fox jumps\r';

interface Typist {
  client: Client;
  shell: ClientChannel;
}

export function shown(shell: ClientChannel, wanted: string): Promise<void> {
  let seen = '';
  return new Promise((resolve, reject) => {
    const fail = (): void => reject(new Error(`A session ended after: ${seen}`));
    const look = (data: Buffer): void => {
      seen += String(data);
      if (!seen.includes(wanted)) return;
      shell.off('data', look).off('close', fail);
      resolve();
    };
    shell.on('data', look).on('close', fail);
  });
}

export async function signIn(port: number, login: SshHost['logins'][number]): Promise<Typist> {
  const client = new Client();
  await once(client.connect({ host: '127.0.0.1', port, ...login }).setNoDelay(true), 'ready');
  const shell = await new Promise<ClientChannel>((resolve, reject) =>
    client.shell({ term: 'xterm-256color', cols: 120, rows: 40 }, (error, opened) =>
      error ? reject(error) : resolve(opened),
    ),
  );
  await shown(shell, '$ ');
  return { client, shell };
}

/** Each is a connection of its own to a bash, and enters a command every six seconds. */
export async function* measureTyping(product: Product, { logins }: SshHost): AsyncGenerator<Figure> {
  const typists: Typist[] = [];
  while (typists.length < SESSIONS)
    typists.push(...(await Promise.all(logins.map((login) => signIn(product.sshPort, login)))));
  const waits = { keys: [] as number[], enters: [] as number[] };
  const counted = performance.now() + WARM_UP;
  const type = async ({ shell }: Typist, place: number): Promise<void> => {
    await pause((place * KEY_INTERVAL) / SESSIONS);
    // Each begins somewhere else in the line, so that they do not all press Enter at once.
    let keys = `: ${'x'.repeat(place % LINE.length)}\r`;
    while (performance.now() < counted + TYPING_TIME) {
      const key = keys.charAt(0);
      const start = performance.now();
      keys = keys.slice(1) || LINE;
      shell.write(key);
      await shown(shell, key === '\r' ? '$ ' : key);
      const took = performance.now() - start;
      if (start > counted) waits[key === '\r' ? 'enters' : 'keys'].push(took);
      await pause(Math.max(0, KEY_INTERVAL - took));
    }
  };
  await Promise.all(typists.map(type));
  for (const { client } of typists) client.end();
  const figureOf = (name: string, times: number[]): Figure => ({
    name: `${name}, 99th percentile`,
    value: percentile(times, 0.99),
    unit: 'ms',
    note: `${formatNumber(times.length)} times, median ${formatNumber(median(times))} ms`,
  });
  yield { ...figureOf(`Echo in ${SESSIONS} typing sessions`, waits.keys), target: 20 };
  yield figureOf('From Enter to the next prompt in them', waits.enters);
}
