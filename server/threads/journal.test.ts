import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { systemContext } from '../engine/work/system';
import { inTurns } from '../engine/work/turns';
import { servicesOf } from '../installation';
import { Database } from '../storage/database';
import { emptyJournal, MOST_MOVED_IN_PLACE } from './journal';

let folder: string;
let database: Database;
let services: ReturnType<typeof servicesOf>;
let inPlace: jest.SpyInstance;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'gatehouse-journal-'));
  database = new Database(join(folder, 'test.sqlite'));
  database.runScript('pragma wal_autocheckpoint = 0; create table filler (bytes)');
  services = servicesOf({ database, folder, vault: undefined });
  inPlace = jest.spyOn(database, 'checkpoint');
});
afterEach(() => {
  database.close();
  rmSync(folder, { recursive: true });
});

const write = (pages: number) => database.runScript(`insert into filler values (zeroblob(${pages * 4096}))`);
const writeMuch = () => write(MOST_MOVED_IN_PLACE + 10);
const backlog = () => database.journal.pages - database.journal.moved;

async function moveAside(file: string) {
  await nextTurn();
  const other = new Database(file);
  other.checkpoint();
  other.close();
}

test('the writer moves a short journal itself', async () => {
  const aside = jest.fn(moveAside);
  write(10);
  await emptyJournal(services, aside);
  expect([aside.mock.calls.length, backlog()]).toEqual([0, 0]);
});

test('a long one is moved aside while requests write and background work waits, and then starts over', async () => {
  const order = [];
  writeMuch();
  const emptied = emptyJournal(services, async (file) => {
    await moveAside(file);
    write(10);
    order.push('moved');
  });
  const context = systemContext(services);
  await Promise.all([emptied, inTurns(context, () => order.push('turn') < 2, { turn: -1 })]);
  expect(order).toEqual(['turn', 'moved', 'turn']);
  write(1);
  expect(database.journal.pages).toBeLessThan(10);
});

test('what a long read holds back is left for later, and never to the writer', async () => {
  const snapshot = database.snapshot();
  writeMuch();
  await emptyJournal(services, async (file) => {
    await moveAside(file);
    snapshot.close();
  });
  expect(inPlace).not.toHaveBeenCalled();
  await emptyJournal(services, moveAside);
  expect(backlog()).toBe(0);
});

test('large writes that never pause cannot make it grow without end', async () => {
  writeMuch();
  await emptyJournal(services, async (file) => {
    const snapshot = database.snapshot();
    writeMuch();
    await moveAside(file);
    snapshot.close();
  });
  expect(backlog()).toBe(0);
});
