// Does each large action while others go on working, and reports the longest that any of them waited.
import { closeSync, constants, cpSync, fsyncSync, openSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import type { Estate } from './estate';
import { type Figure, formatNumber } from './figures';
import { largeActions } from './largeActions';
import type { Product } from './product';
import { openTerminal } from './terminal';

const LONGEST_READ = 100;
const LONGEST_WRITE = 2000;
const MOST_MEMORY = 400;
const PROBE_INTERVAL = 20;

/** The actions destroy data, so they get a copy. Every host in it has an admin user, without which nothing is pushed. */
export function copyForStalls(estate: Estate): Estate & { remove(): void } {
  const folder = `${estate.folder}-stalls`;
  const remove = (): void => rmSync(folder, { recursive: true, force: true });
  remove();
  cpSync(estate.folder, folder, { recursive: true, mode: constants.COPYFILE_FICLONE });
  const database = new Sqlite(join(folder, 'gatehouse.sqlite'));
  database.exec("update assets set admin_user = (select id from system_users where name = 'deploy')");
  database.close();
  // Otherwise the server's first commits would wait for the whole copy to reach the disk.
  const file = openSync(join(folder, 'gatehouse.sqlite'), 'r');
  fsyncSync(file);
  closeSync(file);
  return { ...estate, folder, remove };
}

export async function longestWait(probe: () => Promise<unknown>, isOver: () => boolean): Promise<number> {
  let longest = 0;
  do {
    const start = performance.now();
    await probe();
    longest = Math.max(longest, performance.now() - start);
    await pause(PROBE_INTERVAL);
  } while (!isOver());
  return longest;
}

export async function* measureStalls(product: Product, estate: Estate): AsyncGenerator<Figure> {
  const ended = new AbortController();
  const terminal = await openTerminal(product, ended.signal);
  const { id: label } = await product.call<{ id: string }>('assets/labels/', { name: 'probe', value: '0' });
  let writes = 0;
  const probes = [
    () => product.call('health/'),
    () => product.call('assets/assets/?limit=15'),
    () => terminal.echo(),
    () => product.call(`assets/labels/${label}/`, { value: String((writes += 1)) }, 'PATCH'),
  ];
  try {
    // The threads start and their code warms up, which happens once in a server's life.
    const warmUntil = performance.now() + 3000;
    await Promise.all(probes.map((probe) => longestWait(probe, () => performance.now() > warmUntil)));
    for await (const { name, run } of largeActions(product, estate)) {
      let took: number | undefined;
      const start = performance.now();
      const [, health = 0, read = 0, echo = 0, write = 0] = await Promise.all([
        run().finally(() => (took = performance.now() - start)),
        ...probes.map((probe) => longestWait(probe, () => took !== undefined)),
      ]);
      yield {
        name: `${name}: longest wait of a read or key`,
        target: LONGEST_READ,
        value: Math.max(health, read, echo),
        unit: 'ms',
        note: `health ${formatNumber(health)}, asset page ${formatNumber(read)}, echo ${formatNumber(echo)} ms`,
      };
      yield {
        name: `${name}: longest wait of a write`,
        target: LONGEST_WRITE,
        value: write,
        unit: 'ms',
        note: `it took ${formatNumber(took ?? 0)} ms; peak memory so far ${formatNumber(product.peakMemory())} MB`,
      };
    }
    yield { name: 'Peak memory over those actions', target: MOST_MEMORY, value: product.peakMemory(), unit: 'MB' };
  } finally {
    ended.abort();
    await terminal.tidyUp();
  }
}
