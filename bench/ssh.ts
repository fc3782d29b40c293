// Sets the SSH listener beside OpenSSH's ProxyJump to the same host. It needs root, for the host's namespaces.
import { execFile } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { promisify } from 'node:util';
import type { Estate } from './estate';
import { type Figure, formatNumber, median, percentile } from './figures';
import type { Product } from './product';
import { prepareSshHost, type SshHost } from './sshHost';
import { measurePaste } from './sshPaste';
import { measureTyping } from './sshTyping';

const FILE_SIZE = 200_000_000;
const MOST_COPIES = 3;
const PROBE_INTERVAL = 20;

const WAYS = ['openssh', 'jumped', 'named'] as const;
type Way = (typeof WAYS)[number];

const run = promisify(execFile);

async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The ways take turns, so that whatever else the machine does slows them alike. `share` is of ProxyJump's time. */
async function* compare(
  name: string,
  share: number,
  runs: number,
  once: (way: Way) => Promise<number>,
): AsyncGenerator<Figure> {
  const times: Record<Way, number[]> = { openssh: [], jumped: [], named: [] };
  for (let turn = 0; turn < runs; turn += 1) {
    for (const way of WAYS) times[way].push(await once(way));
  }
  const theirs = median(times.openssh);
  for (const [way, form] of [
    ['jumped', 'with -J'],
    ['named', 'as USER@ACCOUNT@HOST'],
  ] as const) {
    const value = median(times[way]);
    const note = `${(value / theirs).toFixed(2)} of ProxyJump's ${formatNumber(theirs)} ms`;
    yield { name: `${name}, ${form}`, value, unit: 'ms', target: share * theirs, note };
  }
}

async function pageTimes(product: Product, during: Promise<unknown>): Promise<number[]> {
  const times: number[] = [];
  let isOver = false;
  const probe = async (): Promise<void> => {
    while (!isOver) {
      times.push(await timed(() => product.call('assets/assets/?limit=15')));
      await pause(PROBE_INTERVAL);
    }
  };
  await Promise.all([probe(), during.finally(() => (isOver = true))]);
  return times;
}

async function* measureCopies(product: Product, host: SshHost, runs: number): AsyncGenerator<Figure> {
  const file = join(host.folder, 'file');
  const fetched = join(host.folder, 'fetched');
  const scp = (...paths: string[]): Promise<number> => timed(() => run('scp', ['-F', host.config, ...paths]));
  const rsync = (...paths: string[]): Promise<number> =>
    timed(() => run('rsync', ['-e', `ssh -F ${host.config}`, ...paths]));
  const upload =
    (copy: typeof scp) =>
    (way: Way): Promise<number> => {
      // Otherwise rsync would send only what differs.
      host.run('rm -f /tmp/file');
      return copy(file, `${way}:/tmp/file`);
    };
  writeFileSync(file, randomBytes(FILE_SIZE), { flush: true });
  yield* compare('scp of 200 MB to the host', 1, runs, upload(scp));
  yield* compare('scp of 200 MB from the host', 1, runs, (way) =>
    scp(`${way}:/tmp/file`, fetched).finally(() => rmSync(fetched)),
  );
  yield* compare('rsync of 200 MB to the host', 1, runs, upload(rsync));

  await pageTimes(product, pause(1000));
  const atRest = await pageTimes(product, pause(2000));
  const times = await pageTimes(
    product,
    upload(scp)('jumped').then(() => upload(rsync)('jumped')),
  );
  const note = `median ${formatNumber(median(times))} ms, and ${formatNumber(median(atRest))} ms at rest`;
  yield {
    name: 'Asset page during those copies, 99th percentile',
    value: percentile(times, 0.99),
    unit: 'ms',
    target: 100,
    note,
  };
}

export async function* measureSsh(product: Product, _: Estate, { runs }: { runs: number }): AsyncGenerator<Figure> {
  const host = await prepareSshHost(product);
  try {
    const connect = (way: Way): Promise<number> => timed(() => run('ssh', ['-n', '-F', host.config, way, 'true']));
    // Host keys are learned and code is loaded, which happens once in a server's life.
    for (const way of WAYS) await connect(way);
    yield* compare('Connect and run a command', 0.6, runs, connect);
    yield* measureCopies(product, host, Math.min(runs, MOST_COPIES));
    yield* measurePaste(product, host);
    yield* measureTyping(product, host);
    yield { name: 'Peak memory over the copies and the typing', value: product.peakMemory(), unit: 'MB', target: 400 };
  } finally {
    await host.tidyUp();
  }
}
