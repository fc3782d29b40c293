import { appendFileSync, rmSync } from 'node:fs';
import { ROOT_ORGANISATION_ID } from '@contract/identity/identity';
import { addRecorded } from '@testing/recordings';
import { createTestServer, type TestServer } from '@testing/server';
import { keepFor } from '@testing/trail';
import { DAY } from '../../engine/fields/common';
import { sql } from '../../storage/sql';

let server: TestServer;
beforeEach(async () => void (server = await createTestServer()));
afterEach(async () => {
  await server.services.background.settled();
  await server.close();
});

const address = (query: Record<string, string | number>) => `/gatehouse/output/?${new URLSearchParams(query as never)}`;
const ask = (query: Record<string, string | number>, caller = server.admin) => caller.get(address(query));
async function find(search: string, query = {}, caller = server.admin) {
  await server.tick();
  return ask({ search, ...query }, caller);
}
const lines = async (...given: Parameters<typeof find>) => (await find(...given)).map(({ line }) => line);

test('text is found across colours and chunks, in any case and in Chinese, with who saw it, where and when', async () => {
  const date_start = Date.UTC(2024, 0, 2, 3, 4, 5);
  const shown: [number, string][] = [
    [1, '$ cat cards\r\nCard   4111 \x1b['],
    [2.5, '31m1111\x1b[0m 数据'],
    [4, '库连接失败\r\n$ '],
  ];
  const { id } = addRecorded(server, shown, { date_start });
  const line = 'Card   4111 1111 数据库连接失败';
  expect(await find('4111 1111', { limit: 15 })).toMatchObject({
    count: 1,
    unindexed_sessions: 0,
    results: [{ session: id, seconds: 2.5, line, user: 'Ann(ann)', asset: 'web-01' }],
  });
  for (const text of ['card 4111', '11 11', '据库', '败', '1 数', '数据库连接', '41'])
    expect(await lines(text)).toEqual([line]);
  for (const text of ['31m', '1111 4111', '库数', '"', '%', 'a OR b']) expect(await lines(text)).toEqual([]);
  expect(
    await lines('card', { date_from: '2024-01-02T03:04:06Z', date_to: '2024-01-02T03:04:06Z', search__not: 'cat' }),
  ).toEqual([line]);
  expect(await lines('card', { date_from: '2024-01-02T03:04:07Z' })).toEqual([]);
});

test('any part of what was shown is found as often as it was shown, in order, whatever the chunks', async () => {
  let seed = 7;
  const below = (limit: number) => (seed = (seed * 48_271) % 2_147_483_647) % limit;
  const letters = [...'abcdef0123 -/错误连接é'];
  const all: string[] = [];
  for (const longestChunk of [20, 3000, 100_000]) {
    const texts = Array.from({ length: 1500 }, () =>
      Array.from({ length: 1 + below(60) }, () => letters[below(letters.length)]).join(''),
    );
    const output = texts.map((text) => `${text.slice(0, 5)}\x1b[32m${text.slice(5)}\x1b[0m\r\n`).join('');
    const shown: [number, string][] = [];
    for (let start = 0; start < output.length;)
      shown.push([start / 100, output.slice(start, (start += 1 + below(longestChunk)))]);
    addRecorded(server, shown);
    all.push(...texts.map((text) => text.trimEnd().replace(/ +/g, ' ')).filter(Boolean));
  }
  await server.tick();
  for (let round = 0; round < 25; round += 1) {
    const text = all[below(all.length)];
    const start = below(text.length);
    const search = text.slice(start, start + 2 + below(14)).trim();
    const { count } = await ask({ search, limit: 1 });
    expect([search, count]).toEqual([search, all.filter((each) => each.includes(search)).length]);
  }
  for (const order of ['datetime', '-datetime']) {
    const rows = await ask({ search: 'ab', order });
    const times = rows.map(({ datetime }) => datetime);
    expect(times).toEqual(order === 'datetime' ? times.toSorted() : times.toSorted().reverse());
    expect((await ask({ search: 'ab', order, limit: 30, offset: 10 })).results).toEqual(rows.slice(10, 40));
  }
});

test('a running session is found by the next search, also in its unfinished line, and nothing twice', async () => {
  const { more } = addRecorded(server, [[1, 'first\r\nhalf']], { is_finished: false });
  expect(await lines('half')).toEqual(['half']);
  more([[2, 'way there\r\n']]);
  expect(await ask({ search: 'halfway' })).toMatchObject([{ seconds: 2 }]);
  more(Array.from({ length: 100 }, (_, index) => [3 + index, `${'x'.repeat(1000)}\r\n`]));
  expect(await lines('first')).toEqual(['first']);
  expect(await lines('xxx')).toHaveLength(100);
});

test('a credential is masked, and no part of it can be searched for', async () => {
  addRecorded(server, [[1, '$ mysql -uroot -phunter2 shop\r\n']]);
  expect(await lines('mysql')).toEqual(['$ mysql -uroot -p****** shop']);
  for (const text of ['hunter2', '-ph', 'r2 shop']) expect(await lines(text)).toEqual([]);
  expect((await ask({ search: 'shop', format: 'csv' })).split('\n')[1]).toContain('-p****** shop');
});

test('each organisation finds its own, filters narrow, and a wrong one is refused', async () => {
  const other = (await server.admin.post('/orgs/orgs/', { name: 'Other' })).id;
  const { id } = addRecorded(server, [[1, 'seen here']]);
  addRecorded(server, [[2, 'seen by bob']], { user: 'Bob', username: 'bob', asset: 'db-01' });
  addRecorded(server, [[3, 'seen there']], { org_id: other });
  const [foreign] = await find('seen', {}, server.admin.in(other));
  expect(foreign.line).toBe('seen there');
  expect(await lines('seen')).toEqual(['seen by bob', 'seen here']);
  expect(await lines('seen', {}, server.admin.in(ROOT_ORGANISATION_ID))).toHaveLength(3);
  for (const query of [{ ids: foreign.id }, { session: foreign.session }]) expect(await lines('', query)).toEqual([]);
  expect(await lines('', { ids: foreign.id }, server.admin.in(other))).toEqual(['seen there']);
  for (const query of [{ user: 'ann' }, { asset__not: 'db-01' }, { session: id }])
    expect(await lines('seen', query)).toEqual(['seen here']);
  for (const query of [
    { host: 'a' },
    { order: 'line' },
    { date_to: 'soon' },
    { limit: 0 },
    { search: 'x'.repeat(513) },
  ])
    expect(await server.admin.send('GET', address(query))).toMatchObject({
      status: 400,
      body: { [Object.keys(query)[0]]: [expect.any(String)] },
    });
});

test('each search is logged, and its further pages are not', async () => {
  await ask({ search: '4111', user: 'ann', limit: 15 });
  await ask({ search: '4111', user: 'ann', limit: 15, offset: 15 });
  await ask({ search: 'TOKEN=abc', limit: 15, offset: 15 });
  const entries = await server.admin.get('/audits/operate-logs/?action=view');
  expect(entries).toMatchObject([
    { resource: 'TOKEN=******', changes: { search_filters: { new: 'search=TOKEN=******' } } },
    { user: 'Administrator(admin)', resource_type: 'Session output', resource: '4111' },
  ]);
});

test('old recordings that are not indexed yet are counted, keep an export back, and are found in the end', async () => {
  addRecorded(server, [[1, 'seen long ago']]);
  let release;
  // Stands for indexing that is busy elsewhere.
  const busy = server.services.background.alone('output', () => new Promise((resolve) => (release = resolve)));
  const [page, file] = await Promise.all([
    ask({ search: 'seen', limit: 5 }),
    server.admin.send('GET', address({ format: 'csv' })),
  ]);
  expect(page).toMatchObject({
    count: 0,
    unindexed_sessions: 1,
    notice: expect.stringContaining('still being indexed'),
  });
  expect(file).toMatchObject({ status: 409, body: { code: 'still_indexing' } });
  release();
  await busy;
  expect(await lines('seen')).toEqual(['seen long ago']);
});

test('a damaged or missing recording hides nothing else', async () => {
  const damaged = addRecorded(server, [[1, 'seen before\r\n']]);
  appendFileSync(damaged.file, '[2,"o","cut of\n{"width":"x"}\n[3,"o",null]\n');
  damaged.more([[4, 'seen after\r\n']]);
  appendFileSync(damaged.file, '[5,"o","torn');
  const gone = addRecorded(server, [[9, 'seen, then removed']]);
  await server.tick();
  rmSync(gone.file);
  expect(await find('seen', { limit: 5 })).toMatchObject({ count: 2, unindexed_sessions: 0 });
});

test('the index keeps nothing of a cleaned session', async () => {
  const storedBytes = () =>
    server.services.database.all(sql`select total(length(block)) as size from output_terms_data`)[0].size;
  const numbers = Array.from({ length: 4000 }, (_, index) => `card ${index * 7919}\r\n`);
  addRecorded(
    server,
    numbers.map((line) => [1, line]),
    { date_start: Date.now() - 100 * DAY },
  );
  await server.tick();
  expect(storedBytes()).toBeGreaterThan(20_000);
  keepFor(server.services, { TERMINAL_SESSION_KEEP_DURATION: 30 });
  for (let minute = 0; minute < 3; minute += 1) await server.tick();
  expect(await lines('card')).toEqual([]);
  expect(server.asSystem((context) => context.records('outputBlocks').count())).toBe(0);
  expect(storedBytes()).toBeLessThan(100);
});
