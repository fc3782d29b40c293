// Indexes recorded output while others go on working, and then searches it.
import { existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import type { Page } from '@contract/api/json';
import { recordingFile } from '../server/domains/terminal/recording';
import { DAY } from '../server/engine/fields/common';
import type { Context } from '../server/engine/requests/context';
import { asSystem } from '../server/engine/work/system';
import { createServices, install } from '../server/installation';
import { DATABASE_FILE, openDataFolder } from '../server/storage/dataFolder';
import { Dice } from './bulkLoad';
import type { Estate } from './estate';
import { type Figure, formatNumber, median } from './figures';
import { type Product, startProduct } from './product';
import { shownLine } from './shownText';
import { longestWait } from './stalls';
import { openTerminal } from './terminal';

const GIGABYTE = 1e9;
const GOAL = 100;
const RUNS = 7;

/** In turn. Most sessions are short, and most output is in the few long ones. */
const SESSION_BYTES = [5e3, 5e3, 2e4, 2e4, 1e5, 3e5, 1e6, 8e6];

/** A folder that has been indexed before has its newest sessions indexed again: about 50 MB. */
const SESSIONS_AGAIN = 5 * SESSION_BYTES.length;

/** Each is shown once, in a line of its own. */
const RARE = {
  'a card number': '4929173650284417',
  'a request id': '9f3ac07be1d24a68',
  'a word': 'segfault',
  'two Chinese characters': '泄露',
};

type Site = Pick<Estate, 'folder' | 'password' | 'scale' | 'builtAt'>;

function addSession(context: Context, dice: Dice, number: number, ending: string): number {
  const date_start = context.request.time - 90 * DAY + number * 3_600_000;
  const values = { user: `User ${number % 40}`, asset: `web-${number % 300}`, is_finished: true, has_replay: true };
  const session = context.records('sessions').insert({ ...values, date_start, date_end: date_start + 3_600_000 });
  const events = [JSON.stringify({ version: 2, width: 120, height: 30, timestamp: Math.floor(date_start / 1000) })];
  for (let bytes = 0; bytes < (SESSION_BYTES[number % SESSION_BYTES.length] ?? 0);) {
    const data = Array.from({ length: 1 + dice.below(40) }, () => shownLine(dice)).join('');
    events.push(JSON.stringify([events.length / 10, 'o', data]));
    bytes += data.length;
  }
  const file = recordingFile(context.services, session);
  writeFileSync(file, `${[...events, JSON.stringify([events.length / 10, 'o', ending])].join('\n')}\n`);
  return statSync(file).size;
}

/** Returns the size of the recordings. They have a data folder of their own, which lasts as long as the estate. */
function prepare({ folder, password, scale, builtAt }: Site): number {
  const description = join(folder, 'output.json');
  const found = existsSync(description) && (JSON.parse(readFileSync(description, 'utf8')) as Record<string, number>);
  if (found && found.builtAt === builtAt) {
    const database = new Sqlite(join(folder, DATABASE_FILE));
    const newest = `from sessions where user like 'User %' order by rowid desc limit ${SESSIONS_AGAIN}`;
    database.exec(`delete from output_blocks where session in (select id ${newest});
      insert or ignore into output_terms_queue select rowid ${newest}`);
    database.close();
    return Number(found.bytes);
  }
  if (found) rmSync(folder, { recursive: true });
  const services = createServices(openDataFolder(folder));
  writeFileSync(description, '{}');
  mkdirSync(join(folder, 'recordings'));
  const dice = new Dice(1);
  const rare = Object.values(RARE);
  let bytes = 0;
  asSystem(services, (context) => {
    install(context, password);
    for (let number = 0; bytes < GIGABYTE * Math.min(1, scale); number += 1)
      bytes += addSession(context, dice, number, `note ${rare[number] ?? ''}\r\n`);
  });
  services.database.close();
  writeFileSync(description, JSON.stringify({ builtAt, bytes }));
  return bytes;
}

const search = (product: Product, text: string): Promise<Page> =>
  product.call(`gatehouse/output/?${new URLSearchParams({ search: text, limit: '15', count: 'later' }).toString()}`);

async function* measureIndexing(product: Product, database: Sqlite.Database): AsyncGenerator<Figure> {
  const ended = new AbortController();
  const terminal = await openTerminal(product, ended.signal);
  const { id } = await product.call<{ id: string }>('assets/labels/', { name: `probe-${Date.now()}`, value: '0' });
  const probes = [
    () => product.call('assets/assets/?limit=15'),
    () => terminal.echo(),
    () => product.call(`assets/labels/${id}/`, { value: String(performance.now()) }, 'PATCH'),
  ];
  const waiting = database.prepare(
    'select 1 from output_terms_queue join sessions on sessions.rowid = position where is_finished union all select 1 from output_cleaned',
  );
  try {
    const warmUntil = performance.now() + 3000;
    await Promise.all(probes.map((probe) => longestWait(probe, () => performance.now() > warmUntil)));
    const start = performance.now();
    let isOver = false;
    const waits = Promise.all(probes.map((probe) => longestWait(probe, () => isOver)));
    // It starts the indexing, which would otherwise wait for the minute.
    await search(product, RARE['a word']);
    while (waiting.get()) await pause(200);
    isOver = true;
    const [read = 0, echo = 0, write = 0] = await waits;
    const note = `read ${formatNumber(read)}, echo ${formatNumber(echo)}, write ${formatNumber(write)} ms; indexing took ${formatNumber(performance.now() - start)} ms`;
    yield {
      name: 'Longest wait while output is indexed',
      target: GOAL,
      value: Math.max(read, echo, write),
      unit: 'ms',
      note,
    };
  } finally {
    ended.abort();
    await terminal.tidyUp();
  }
}

async function timeSearch(
  product: Product,
  text: string,
  runs = RUNS,
): Promise<Pick<Figure, 'value' | 'unit' | 'note'>> {
  const times: number[] = [];
  let count = 0;
  while (times.length < runs) {
    const start = performance.now();
    ({ count } = await search(product, text));
    times.push(performance.now() - start);
  }
  if (count === 0) throw new Error(`${text} was not found.`);
  return { value: median(times), unit: 'ms', note: `${formatNumber(count)} found` };
}

export async function* measureOutput(_: unknown, estate: Site): AsyncGenerator<Figure> {
  const site = { ...estate, folder: `${estate.folder}-output` };
  const megabytes = prepare(site) / 1e6;
  const product = await startProduct(site);
  const database = new Sqlite(join(site.folder, DATABASE_FILE), { readonly: true });
  try {
    yield* measureIndexing(product, database);
    const size = database.prepare("select sum(pgsize) from dbstat where name like 'output%'").pluck().get();
    yield { name: 'The index of that output', target: megabytes, value: Number(size) / 1e6, unit: 'MB' };
    for (const [name, text] of Object.entries(RARE))
      yield { name: `Output search for ${name}`, target: GOAL, ...(await timeSearch(product, text)) };
    yield { name: 'The same for a common word, first page', ...(await timeSearch(product, 'request')) };
    yield { name: 'The same for an address', ...(await timeSearch(product, '10.3.77.20', 1)) };
    yield { name: 'Peak memory meanwhile', target: 400, value: product.peakMemory(), unit: 'MB' };
  } finally {
    database.close();
    await product.stop();
  }
}
