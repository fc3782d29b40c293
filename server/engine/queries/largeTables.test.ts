import { foldName } from '@contract/text/names';
import { seeded } from '@testing/random';
import { createTestServer, newAsset, type TestServer } from '@testing/server';
import { MODELS } from '../../domains';
import { sql } from '../../storage/sql';
import { buildDerivedTables, HOUR, MINUTE } from '../indexes/derivedTables';

let server: TestServer;
beforeEach(async () => (server = await createTestServer()));

test('searches, counts and pages agree with the rows themselves through inserts, changes and deletions', async () => {
  const { admin } = server;
  const { below, pick, some } = seeded(3);
  const pieces = [
    'web',
    'DB',
    '生产库',
    '100%',
    'a_b',
    '"q"',
    'É',
    'o\u0308',
    'ß',
    'ＤＢ１',
    'Σς',
    'Ж',
    '\\',
    '*',
    '-',
    'NEAR(',
    '😀',
  ];
  let serial = 0;
  const name = () => `${pick(pieces)}${pick(pieces)}${(serial += 1)}`;
  const other = await admin.post('/orgs/orgs/', { name: 'Other' });
  await admin.in(other.id).post(
    '/assets/assets/',
    pieces.map((piece) => newAsset(`${piece}web`)),
  );
  const made = await admin.post(
    '/assets/assets/',
    Array.from({ length: 1400 }, () => newAsset(name())),
  );
  await admin.patch(
    '/assets/assets/',
    some(made, 0.1).map(({ id }) => ({ id, hostname: name(), is_active: below(2) === 0 })),
  );
  await admin.delete(
    `/assets/assets/?ids=${some(made, 0.05)
      .map(({ id }) => id)
      .join()}`,
  );

  const all = await admin.get('/assets/assets/');
  for (let round = 0; round < 60; round += 1) {
    const term = Array.from(pick<any>(all).hostname.toUpperCase())
      .slice(below(3), 4 + below(4))
      .join('');
    const expected = all.filter(({ hostname, ip }) => foldName(`${hostname} ${ip}`).includes(foldName(term)));
    const found = await admin.get(`/assets/assets/?${new URLSearchParams({ search: term, limit: '5' })}`);
    expect([term, found.count, found.results]).toEqual([term, expected.length, expected.slice(0, 5)]);
  }
  const inactive = all.filter(({ is_active }) => !is_active).length;
  expect((await admin.get('/assets/assets/?limit=1&is_active=false')).count).toBe(inactive);
  expect((await admin.get('/assets/assets/?limit=1&is_active__not=false')).count).toBe(all.length - inactive);
  expect((await admin.in('root').get('/assets/assets/?limit=1')).count).toBe(all.length + pieces.length);
  // Every address is the same, so only the tie-breaker keeps these pages in line.
  for (const query of ['order=ip', 'order=-hostname', 'order=ip&search=192.0']) {
    const whole = (await admin.get(`/assets/assets/?${query}`)).map(({ id }) => id);
    for (const [offset, limit] of [
      [0, 15],
      [999, 2],
      [1000, 300],
      [all.length - 7, 15],
      [all.length, 15],
    ]) {
      const { count, results } = await admin.get(`/assets/assets/?${query}&offset=${offset}&limit=${limit}`);
      expect([count, results.map(({ id }) => id)]).toEqual([all.length, whole.slice(offset, offset + limit)]);
    }
  }
  server.services.database.runScript("insert into assets_text (assets_text, rank) values ('integrity-check', 1)");
});

test("a log's count agrees with its rows wherever in an hour or a minute the range starts and ends", async () => {
  const { below, pick } = seeded(7);
  const someTime = () =>
    Date.UTC(2030, 0, 1) + below(4) * HOUR + pick([0, 1, 59, below(60)]) * MINUTE + pick([-1, 0, 1, below(MINUTE)]);
  const commands = server.asSystem((context) => {
    const records = context.records('commands');
    for (let count = 0; count < 400; count += 1) {
      const record = records.insert({ input: 'true', risk_level: pick([0, 5]), timestamp: someTime() });
      if (count % 5 === 0) records.set(record, { timestamp: someTime() });
      if (count % 7 === 0) records.erase({ id: record.id });
    }
    return records.all();
  });
  for (let round = 0; round < 80; round += 1) {
    const [from, to] = [someTime(), someTime()].sort();
    const level = pick(['', '5']);
    const query = { date_from: new Date(from).toISOString(), date_to: new Date(to).toISOString(), risk_level: level };
    const expected = commands.filter(
      ({ timestamp, risk_level }) => timestamp >= from && timestamp <= to && ['', String(risk_level)].includes(level),
    );
    const { count } = await server.admin.get(`/terminal/commands/?limit=1&${new URLSearchParams(query)}`);
    expect([query, count]).toEqual([query, expected.length]);
  }
});

test('the assets under a node and their counts follow moves, renames, removals and deletions', async () => {
  const { admin } = server;
  const { pick, some } = seeded(5);
  const paths = ['a', 'a/b', 'a/b/c', 'd', 'd/e', 'f'];
  const assets = await admin.post(
    '/assets/assets/',
    Array.from({ length: 30 }, (_, index) => newAsset(`host-${index}`, { nodes_display: [pick(paths), pick(paths)] })),
  );
  for (let round = 0; round < 12; round += 1) {
    let nodes = await admin.get('/assets/nodes/');
    const someNode = () => pick<any>(nodes).id;
    // A move into the node's own subtree is refused, which is as good a case as any.
    await admin.send('PUT', `/assets/nodes/${someNode()}/children/add/`, { nodes: [someNode()] });
    await admin.patch(`/assets/assets/${assets[0].id}/`, { nodes: some<any>(nodes).map(({ id }) => id) });
    await admin.delete(`/assets/assets/${assets.shift().id}/`);
    await admin.patch(`/assets/assets/${pick<any>(assets).id}/`, { nodes: [someNode()] });
    await admin.patch(`/assets/assets/${pick<any>(assets).id}/`, {
      hostname: `${pick(['a', 'B', 'x', 'Y'])}-${round}`,
    });
    nodes = await admin.get('/assets/nodes/');
    const all = await admin.get('/assets/assets/');
    for (const { id, full_value: path } of nodes) {
      const below = all.filter(({ nodes_display }) => nodes_display.some((own) => `${own}/`.startsWith(`${path}/`)));
      for (const [offset, limit] of [
        [0, 50],
        [0, 2],
        [2, 3],
      ]) {
        expect(await admin.get(`/assets/assets/?node_id=${id}&limit=${limit}&offset=${offset}`)).toMatchObject({
          count: below.length,
          results: below.slice(offset, offset + limit),
        });
      }
    }
  }
  expect((await admin.get('/assets/nodes/')).map(({ full_value }) => full_value)).not.toEqual(
    ['', ...paths].map((path) => `/Default/${path}`.replace(/\/$/, '')),
  );
});

test('a text index or tally that is missing is rebuilt, and one that is no longer declared goes', async () => {
  const { database } = server.services;
  await server.admin.post(
    '/assets/assets/',
    Array.from({ length: 9 }, (_, index) => newAsset(`host-${index}`)),
  );
  buildDerivedTables(database, new Map());
  expect(database.all(sql`select name from sqlite_schema where name like 'assets_t%'`)).toEqual([]);
  buildDerivedTables(database, MODELS);
  expect((await server.admin.get('/assets/assets/?limit=1')).count).toBe(9);
  expect(await server.admin.get('/assets/assets/?search=st-4')).toHaveLength(1);
});

test('the totals of subtrees are rebuilt with the placements that they follow', async () => {
  const { admin, services } = server;
  await admin.post('/assets/assets/', newAsset('before', { nodes_display: ['a/b', 'a/c'] }));
  services.database.runScript('drop index placements_by_asset');
  buildDerivedTables(services.database, MODELS);
  await admin.post('/assets/assets/', newAsset('after', { nodes_display: ['a'] }));
  expect((await admin.get('/assets/nodes/children/tree/')).map(({ name }) => name)).toEqual(['Default (2)', 'a (2)']);
});

test('two characters are found wherever they stand in a command, and a first page need not wait for its count', async () => {
  const { below, pick } = seeded(5);
  const characters = [...'重启服务ЖжΣσςßÉéaZ_%" 😀Ｄ0123456789xyq'];
  const start = Date.now() - HOUR;
  const inputs = Array.from({ length: 1500 }, () =>
    Array.from({ length: 1 + below(4) }, () => pick(characters)).join(''),
  );
  server.asSystem((context) => {
    const commands = context.records('commands');
    const made = inputs.map((_, index) => commands.insert({ input: 'ls', timestamp: start - index }));
    for (const [index, input] of inputs.entries()) commands.set(made[index], { input });
    commands.erase({ timestamp: start - 1499 });
    inputs.pop();
    for (let index = 0; index < 9000; index += 1) commands.insert({ input: 'ls', timestamp: start - 5000 - index });
  });
  const list = (query) => server.admin.get(`/terminal/commands/?${new URLSearchParams({ limit: '3', ...query })}`);
  const kinds = new Set();
  for (let round = 0; round < 80; round += 1) {
    const input = `${pick(characters)}${pick(characters)}`.trim().toUpperCase() || 'a';
    const expected = inputs.filter((each) => foldName(each).includes(foldName(input)));
    const whole = await list({ input });
    expect([input, whole.count, whole.results.map((row) => row.input)]).toEqual([
      input,
      expected.length,
      expected.slice(0, 3),
    ]);
    const quick = await list({ input, count: 'later' });
    expect(quick).toMatchObject({ results: whole.results, count: quick.is_count_partial ? 4 : whole.count });
    expect(quick.next === null).toBe(whole.next === null);
    kinds.add(quick.is_count_partial);
  }
  expect(kinds).toEqual(new Set([true, undefined]));
  const bounded = { input: 'ls', date_from: new Date(start - 5002).toISOString(), count: 'later' };
  expect(await list(bounded)).toMatchObject({ count: 3, next: null });
  expect((await server.admin.send('GET', '/terminal/commands/?limit=3&input=ls&count=never')).status).toBe(400);
});
