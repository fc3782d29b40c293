// What the audit trail costs a write, and how long it takes to verify.
import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { promisify } from 'node:util';
import { asSets } from '../server/engine/records/sets';
import { addOperation } from '../server/engine/records/operationLog';
import type { Services } from '../server/engine/requests/context';
import { asSystem } from '../server/engine/work/system';
import { createServices, install } from '../server/installation';
import { openDataFolder } from '../server/storage/dataFolder';
import { sql } from '../server/storage/sql';
import type { Estate } from './estate';
import { type Figure, formatNumber, median } from './figures';
import { COMMAND, type Product } from './product';

const WRITES = 1000;
const BULK = 10_000;
const BULK_ROUNDS = 7;

/** A writer as the server's thread sets it up, with the trail or without. */
function openWriter(folder: string, isChained: boolean): Services {
  const storage = openDataFolder(folder);
  const { database } = storage;
  database.runScript('pragma temp_store = memory; pragma wal_autocheckpoint = 0');
  const services = createServices(storage);
  asSystem(services, (context) => install(context, randomUUID()));
  if (isChained) return services;
  const triggers = database.all(
    sql`select name from sqlite_temp_schema where type = 'trigger' and name glob 'trail_*'`,
  );
  for (const { name } of triggers) database.runScript(`drop trigger ${name}`);
  database.beforeEachCommit('trail', () => undefined);
  return services;
}

function timed(work: () => unknown): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** The same write takes turns in two databases. Returns how much longer it took in the one with the trail. */
function addedBy(writers: readonly Services[], rounds: number, write: (services: Services) => unknown): number {
  const times = writers.map((): number[] => []);
  for (let round = 0; round < rounds; round += 1) {
    for (const [index, services] of writers.entries()) times[index]?.push(timed(() => write(services)));
    if (round % 100 === 0) for (const { database } of writers) database.checkpoint();
  }
  const [chained = NaN, plain = NaN] = times.map(median);
  return chained - plain;
}

const addLabel = (services: Services): unknown =>
  asSystem(services, (context) => context.records('labels').create({ name: 'bench', value: randomUUID() }));

const logMany = (services: Services): void =>
  asSystem(services, (context) => {
    const changes = { hostname: { old: '', new: 'web-000001' }, ip: { old: '', new: '192.0.2.1' } };
    asSets(() => {
      for (let index = 0; index < BULK; index += 1) {
        const record = { id: randomUUID(), org_id: context.organisationId, name: 'bench', value: String(index) };
        addOperation(context, context.modelOf('labels'), { action: 'create', record, changes });
      }
    });
  });

async function loggedWrite(product: Product): Promise<number> {
  const { id } = await product.call<{ id: string }>('assets/labels/', { name: 'chained', value: randomUUID() });
  const times: number[] = [];
  for (let index = 0; index < WRITES; index += 1) {
    const start = performance.now();
    await product.call(`assets/labels/${id}/`, { value: randomUUID() }, 'PATCH');
    times.push(performance.now() - start);
  }
  await product.open(`assets/labels/${id}/`, undefined, 'DELETE');
  return median(times);
}

export async function* measureTrail(product: Product, estate: Estate): AsyncGenerator<Figure> {
  const whole = await loggedWrite(product);
  // Beside the estate, so that their commits wait for the same disk.
  const writers = [true, false].map((isChained) => openWriter(mkdtempSync(`${estate.folder}-trail-`), isChained));
  try {
    const added = addedBy(writers, WRITES, addLabel);
    const note = `${formatNumber(added * 1000)} µs of a request of ${formatNumber(whole * 1000)} µs`;
    yield {
      name: 'Chaining adds to a logged write',
      target: 10,
      value: (100 * added) / (whole - added),
      unit: '%',
      note,
    };
    yield {
      name: 'Chaining adds to 10,000 logged in one write',
      value: addedBy(writers, BULK_ROUNDS, logMany),
      unit: 'ms',
    };
  } finally {
    for (const { database, folder } of writers) {
      database.close();
      rmSync(folder, { recursive: true });
    }
  }
  const start = performance.now();
  const { stdout } = await promisify(execFile)(process.execPath, [COMMAND, 'verify', '--data', estate.folder]);
  const took = performance.now() - start;
  const rows = Number(/intact: ([\d,]+) rows/.exec(stdout)?.[1]?.replaceAll(',', ''));
  const note = `${formatNumber(rows)} rows in ${formatNumber(took)} ms`;
  yield {
    name: '`gatehouse verify`, for a million rows',
    target: 30_000,
    value: (took / rows) * 1e6,
    unit: 'ms',
    note,
  };
}
