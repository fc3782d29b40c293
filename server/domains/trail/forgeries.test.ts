import { randomUUID } from 'node:crypto';
import { appendFileSync, copyFileSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { AUDIT_TABLES } from '@contract/audits/trail';
import { seeded } from '@testing/random';
import { addVisit, behindItsBack, newFolder, serving, verified, writeRecording } from '@testing/trail';
import { MODELS } from '..';
import { shapesOf } from './layouts';
import { recordingPath } from './recordings';

const SHAPES = shapesOf(MODELS);
const TEXTS = ['ls', 'rm -rf "/"\\', '资产 😀', 'a\0b\u001b[2J\u007f\u2028', "'; --\t\r\n", '\ud800', '{"a":[1]}', 'x'];

let honest: string;
let folder: string;
beforeAll(async () => {
  honest = newFolder();
  await serving(honest, async (server) => {
    for (const text of TEXTS) addVisit(server, text);
    await server.tick();
    addVisit(server, 'last');
  });
});
beforeEach(() => (folder = newFolder(honest)));
afterEach(() => rmSync(folder, { recursive: true }));
afterAll(() => rmSync(honest, { recursive: true }));

const run = (script: string, ...values) => behindItsBack(folder, (database) => database.prepare(script).run(...values));
const rowsOf = (table: string): any[] =>
  behindItsBack(folder, (database) => database.prepare(`select rowid, * from ${table} order by rowid`).all());
const named = () => verified(folder).faults.map(({ problem, kind, id }) => [problem, kind, id].join(' ').trim());
const other = (value) => (typeof value === 'string' ? `${value} ` : Number(!value));

function diceOf(seed: number) {
  const dice = seeded(seed * 7919);
  return { ...dice, take: <Item>(items: Item[]) => items.splice(dice.below(items.length), 1)[0] };
}

/** Each forges rows of a table that it takes from `rows`, and returns what has to be named. */
const ROW_FORGERIES = {
  change(table, take, columns) {
    const row = take();
    const column = take(columns.filter((name) => name !== 'id'));
    run(
      `update ${table} set "${column}" = ? where rowid = ?`,
      row[column] === null ? 1 : other(row[column]),
      row.rowid,
    );
    return [['changed', row.id]];
  },
  remove(table, take) {
    const { id } = take();
    run(`delete from ${table} where id = ?`, id);
    return [['removed', id]];
  },
  add(table, take, columns) {
    const id = randomUUID();
    const copied = columns.map((name) => (name === 'id' ? '?' : `"${name}"`));
    run(
      `insert into ${table} (rowid, "${columns.join('", "')}") select rowid + 500, ${copied} from ${table} where id = ?`,
      id,
      take().id,
    );
    return [['added', id]];
  },
  swapPlaces(table, take) {
    const one = take();
    const two = take();
    for (const [to, from] of [
      [-1, one.rowid],
      [one.rowid, two.rowid],
      [two.rowid, -1],
    ])
      run(`update ${table} set rowid = ? where rowid = ?`, to, from);
    return [one, two].map(({ id }) => ['reordered', id]);
  },
  replaceId(table, take) {
    const { id } = take();
    run(`update ${table} set id = ? where id = ?`, `${id}x`, id);
    return [
      ['removed', id],
      ['added', `${id}x`],
    ];
  },
};

test('the honest folder passes', () => {
  expect(verified(folder)).toMatchObject({ faultCount: 0, recordings: 9, upgraded: { rows: 0 } });
  expect(verified(folder).rows).toBe(AUDIT_TABLES.reduce((sum, kind) => sum + rowsOf(SHAPES[kind].table).length, 0));
});

test.each([1, 2, 3, 4, 5])('seed %i: every forged row is named and no other, also after a restart', async (seed) => {
  const dice = diceOf(seed);
  const expected = AUDIT_TABLES.flatMap((kind) => {
    const { table, stored } = SHAPES[kind];
    const rows = rowsOf(table);
    const columns = stored.filter((name) => name in rows[0]);
    const forgeries = dice.some(Object.values(ROW_FORGERIES), 0.7);
    return forgeries
      .flatMap((forge) => forge(table, (items = rows) => dice.take(items), columns))
      .map(([problem, id]) => `${problem} ${kind} ${id}`);
  });
  expect(named().sort()).toEqual(expected.sort());
  await serving(folder, async (server) => {
    addVisit(server, 'later');
    await server.tick();
  });
  expect(named().sort()).toEqual(expected);
});

test.each(AUDIT_TABLES)('each column of %s is sealed', (kind) => {
  const { table, stored } = SHAPES[kind];
  const [, row] = rowsOf(table);
  for (const column of stored.filter((name) => name !== 'id' && name in row)) {
    const set = (value) => run(`update ${table} set "${column}" = ? where rowid = ?`, value, row.rowid);
    set(row[column] === null ? 1 : other(row[column]));
    expect([column, named()]).toEqual([column, [`changed ${kind} ${row.id}`]]);
    set(row[column]);
  }
});

test('a change of case, and two columns that have swapped their names, are changes', () => {
  const [login] = rowsOf('login_logs');
  run('update login_logs set username = upper(username) where id = ?', login.id);
  expect(named()).toEqual([`changed loginLogs ${login.id}`]);
  for (const [from, to] of [
    ['user', 'spare'],
    ['change_by', 'user'],
    ['spare', 'change_by'],
  ])
    run(`alter table password_change_logs rename column ${from} to ${to}`);
  expect(named().filter((fault) => fault.startsWith('changed passwordChangeLogs'))).toHaveLength(10);
});

test.each([1, 2, 3])('seed %i: every forged recording is named and no other, also after a restart', async (seed) => {
  const { below, take } = diceOf(seed);
  const ids = rowsOf('sessions').map(({ id }) => id);
  const [edited, cut, grown, gone, one, two] = Array.from({ length: 6 }, () => take(ids));
  const file = (id: string) => recordingPath(folder, id);
  const bytes = readFileSync(file(edited));
  bytes[below(bytes.length)] ^= 1;
  writeFileSync(file(edited), bytes);
  truncateSync(file(cut), below(15));
  appendFileSync(file(grown), '\n');
  rmSync(file(gone));
  const first = readFileSync(file(one));
  copyFileSync(file(two), file(one));
  writeFileSync(file(two), first);
  writeRecording(folder, 'planted', '{}');
  const expected = [
    ...[edited, cut, grown, one, two].map((id) => `changed recordings ${id}`),
    `removed recordings ${gone}`,
    'added recordings planted',
  ].sort();
  expect(named().sort()).toEqual(expected);
  await serving(folder, ({ tick }) => tick());
  expect(named().sort()).toEqual(expected);
});

test('a session that is made to look cut short does not get its recording sealed anew', async () => {
  const [{ id }] = rowsOf('sessions');
  writeRecording(folder, id, 'forged');
  run('update sessions set is_finished = 0 where id = ?', id);
  await serving(folder);
  expect(named()).toEqual([`changed sessions ${id}`, `changed recordings ${id}`]);
});

test('a row that is forged and then changed by the server stays forged', async () => {
  await serving(folder, (server) => {
    const { session } = addVisit(server, 'live', { isLive: true });
    expect(named()).toEqual([]);
    run("update sessions set user = 'somebody else' where id = ?", session.id);
    server.write((context) => context.records('sessions').set(session, { is_finished: true }));
    expect(named()).toEqual([`changed sessions ${session.id}`]);
  });
});

test('any change to an entry of the chain itself, and its removal, fails', () => {
  const { take } = diceOf(7);
  const entries = rowsOf('trail_entries');
  for (const column of Object.keys(entries[0]).filter((name) => name !== 'id' && name !== 'rowid')) {
    for (const action of ['add', 'change', 'recording', 'note']) {
      const entry = take(entries.filter((each) => each.action === action));
      const set = (value) => run(`update trail_entries set "${column}" = ? where id = ?`, value, entry.id);
      set(other(entry[column]));
      expect([column, action, named().length > 0]).toEqual([column, action, true]);
      set(entry[column]);
    }
  }
  run('update trail_entries set place = null where id = ?', entries[20].id);
  expect(named()).toContain(`broken ${entries[20].kind}`);
});

describe.each(AUDIT_TABLES)('rows of %s that go together with their entries', (kind) => {
  const { table } = SHAPES[kind];
  const erase = (rows) => {
    for (const { id } of rows) {
      run(`delete from ${table} where id = ?`, id);
      run('delete from trail_entries where subject = ?', id);
      rmSync(recordingPath(folder, id), { force: true });
    }
  };

  test.each([
    ['the first', (rows) => rows.slice(0, 2), 'broken'],
    ['the tail', (rows) => rows.slice(-2), 'cutOff'],
    ['all', (rows) => rows, 'cutOff'],
  ])('%s', async (_, pick, problem) => {
    erase(pick(rowsOf(table)));
    expect(named()).toEqual([`${problem} ${kind}`]);
    await serving(folder, (server) => addVisit(server, 'later'));
    expect(named()).toEqual([`broken ${kind}`]);
  });
});

test('a tail that is cut off under a running server, with an older head put back, leaves a gap', async () => {
  await serving(folder, (server) => {
    const head = readFileSync(join(folder, 'trail.head'));
    const { id } = server.write((context) => context.records('loginLogs').insert({ username: 'intruder' }));
    run('delete from login_logs where id = ?', id);
    run('delete from trail_entries where subject = ?', id);
    writeFileSync(join(folder, 'trail.head'), head);
    server.write((context) => context.records('ftpLogs').insert({ filename: 'any' }));
    expect(named()).toEqual(['cutOff loginLogs']);
  });
});

test('a head that is edited to end where a cut-off tail does is no head', async () => {
  const file = join(folder, 'trail.head');
  const [earlier] = readFileSync(file, 'utf8').split('\n');
  await serving(folder, ({ write }) =>
    write((context) => context.records('loginLogs').insert({ username: 'intruder' })),
  );
  run("delete from login_logs where username = 'intruder'");
  run('delete from trail_entries where id > ?', JSON.parse(earlier).position);
  writeFileSync(file, readFileSync(file, 'utf8').replace(/.*/, earlier));
  expect(named()).toEqual(['noHead']);
});

test('with the chain, its head and the check of the key all gone, a start seals nothing', async () => {
  run('delete from trail_entries');
  run('delete from key_check');
  rmSync(join(folder, 'trail.head'));
  const { faultCount } = verified(folder);
  expect(named()).toEqual(expect.arrayContaining(['noHead', expect.stringMatching(/^added commands/)]));
  await serving(folder, ({ tick }) => tick());
  expect(named()).toContain('noHead');
  expect(verified(folder).faultCount).toBeGreaterThanOrEqual(faultCount);
});

test('a dropped table is a finding, and hides no other', () => {
  const [{ id }] = rowsOf('login_logs');
  run('delete from login_logs where id = ?', id);
  run('drop table password_change_logs');
  expect(named()).toEqual([`removed loginLogs ${id}`, 'unreadable passwordChangeLogs']);
});
