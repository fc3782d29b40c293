import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { FOR_EVER, PERIODS } from '@contract/settings/cleaning';
import { createTestServer, type TestServer } from '@testing/server';
import { keepFor } from '@testing/trail';
import { DAY } from '../../engine/fields/common';
import { sql } from '../../storage/sql';
import { MODELS } from '..';
import { EXPIRIES } from './expiries';

const SETTINGS = '/settings/setting/?category=clean';
const TABLES = [...EXPIRIES.map(({ table }) => table), 'commands'];
const everyPeriod = (days: number) => Object.fromEntries(PERIODS.map((period) => [period, days]));

let server: TestServer;
let organisation: string;
beforeEach(async () => {
  server = await createTestServer();
  organisation = (await server.admin.post('/orgs/orgs/', { name: 'Other' })).id;
});
afterEach(() => server.close());

/** One row of every kind, in an organisation that is not the caller's. Returns their files. */
function addRows(age: number, session = { is_finished: true }) {
  const time = Date.now() - age * DAY;
  const { database } = server.services;
  // The plans and tasks that these rows would belong to make no difference here.
  database.runScript('pragma foreign_keys = off');
  const files = server.asSystem((system) => {
    const context = system.within(organisation);
    return EXPIRIES.flatMap(({ table, file }) => {
      const columns = Object.entries(MODELS.get(table).fields).filter(([, { column }]) => column);
      const dates = columns.filter(([name]) => /^date|^read_at/.test(name)).map(([name]) => [name, time]);
      const references = columns.filter(([, { column }]) => column.references).map(([name]) => [name, 'none']);
      const values = { ...Object.fromEntries([...dates, ...references]), ...(table === 'sessions' && session) };
      const { id } = context.records(table).insert(values);
      if (table === 'sessions') context.records('commands').insert({ session: id });
      if (!file) return [];
      const path = file.pathOf(server.services, id);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, 'x'.repeat(100));
      return path;
    });
  }) as string[];
  database.runScript('pragma foreign_keys = on');
  return files;
}

const counts = () =>
  TABLES.map(
    (table) =>
      server.services.database.all(sql`select count(*) as total from ${sql.ref(MODELS.get(table).table)}`)[0].total,
  ) as number[];

async function cleaned() {
  const before = counts();
  await server.tick();
  return counts().map((count, index) => before[index] - count);
}

test('nothing goes, however old, until a period is chosen, or after it is taken away again', async () => {
  const files = addRows(120_000);
  expect(await server.admin.get(SETTINGS)).toEqual(FOR_EVER);
  expect(await cleaned()).toEqual(TABLES.map(() => 0));
  keepFor(server.services, everyPeriod(1));
  await server.admin.patch(SETTINGS, FOR_EVER);
  expect(await cleaned()).toEqual(TABLES.map(() => 0));
  expect(files.map(existsSync)).toEqual([true, true]);
});

test('the preview changes nothing, and counts exactly what then goes', async () => {
  const old = [...addRows(31), ...addRows(400)];
  const recent = addRows(29);
  const losses = await server.admin.get(`/gatehouse/cleaning/?${new URLSearchParams(everyPeriod(30) as any)}`);
  expect(Object.fromEntries(losses.map(({ kind, count, bytes }) => [kind, bytes ? [count, bytes] : count]))).toEqual({
    ...Object.fromEntries(TABLES.map((table) => [table, 2])),
    recordings: [2, 200],
    jobLogs: [2, 200],
  });
  expect(await cleaned()).toEqual(TABLES.map(() => 0));
  keepFor(server.services, everyPeriod(30));
  expect(await cleaned()).toEqual(TABLES.map(() => 2));
  expect([old.filter(existsSync), recent.filter(existsSync)]).toEqual([[], recent]);
});

test('one period touches its own kinds alone, and no live session', async () => {
  addRows(31);
  addRows(31, { is_finished: false });
  expect(await server.admin.get('/gatehouse/cleaning/?TERMINAL_SESSION_KEEP_DURATION=30')).toMatchObject([
    { kind: 'sessions', count: 1 },
    { kind: 'commands', count: 1 },
    { kind: 'recordings', count: 1, bytes: 100 },
  ]);
  keepFor(server.services, { TERMINAL_SESSION_KEEP_DURATION: 30 });
  expect(await cleaned()).toEqual(TABLES.map((table) => Number(['sessions', 'commands'].includes(table))));
  expect((await server.admin.send('GET', '/gatehouse/cleaning/?FTP_LOG_KEEP_DAYS=0')).status).toBe(400);
});

test('one pass clears any number of rows, in transactions of their own with other writes in between', async () => {
  const datetime = Date.now() - 31 * DAY;
  server.asSystem((context) => {
    for (let index = 0; index < 5500; index += 1) context.records('loginLogs').insert({ username: 'old', datetime });
  });
  keepFor(server.services, { LOGIN_LOG_KEEP_DAYS: 30 });
  const left = () => server.asSystem((context) => context.unscoped().records('loginLogs').count({ username: 'old' }));
  // Each step seems to take a whole turn.
  let time = 0;
  const clock = jest.spyOn(performance, 'now').mockImplementation(() => (time += 1000));
  const cleaning = server.tick();
  await new Promise(setImmediate);
  expect(left()).toBeGreaterThan(5000);
  await cleaning;
  clock.mockRestore();
  expect(left()).toBe(0);
});
