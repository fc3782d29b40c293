import { once } from 'node:events';
import { get } from 'node:http';
import Papa from 'papaparse';
import { read } from 'xlsx';
import {
  createTestServer,
  eventually,
  newAsset,
  newSystemUser,
  newUser,
  PASSWORD,
  type TestServer,
} from '@testing/server';
import { createWriter } from '@spreadsheets/writing';
import { sql } from '../../storage/sql';
import { storeSettings } from '../settings/values';

const ASSETS = '/assets/assets/';
const IMPORT = '/gatehouse/import/';

let server: TestServer;
let admin: TestServer['admin'];
let token: string;
beforeEach(async () => {
  server = await createTestServer();
  admin = server.admin;
  ({ token } = await server.anonymous.post('/authentication/auth/', { username: 'admin', password: PASSWORD }));
});
afterEach(() => server.close());

const rowsOf = (text: string) => Papa.parse<any>(text, { header: true, skipEmptyLines: true }).data;
const exportsLogged = () => admin.get('/audits/operate-logs/?action=export');
const fetchFile = async (path: string) =>
  (
    await server.http.inject({
      url: `/api/v1${path}`,
      headers: { authorization: `Bearer ${token}`, 'x-tz': 'Asia/Shanghai' },
    })
  ).rawPayload;

function addGroups(count: number) {
  server.services.database.runScript(`
    with recursive numbers(number) as (select 1 union all select number + 1 from numbers where number < ${count})
    insert into groups (id, org_id, name, comment, date_created, created_by)
    select number, '00000000-0000-0000-0000-000000000002', number, hex(randomblob(400)), 0, '' from numbers`);
}

describe('a download', () => {
  test('has the filtered rows of its organisation, and is logged', async () => {
    await admin.post(ASSETS, [newAsset('web-1'), newAsset('web-2'), newAsset('db-1')]);
    const { id } = await admin.post('/orgs/orgs/', { name: 'Other' });
    await admin.in(id).post(ASSETS, newAsset('web-foreign'));
    const { body, headers } = await admin.send(
      'GET',
      `${ASSETS}?format=csv&search=web&order=-hostname&fields=hostname,is_active`,
    );
    expect(body).toBe('\uFEFFHostname,Active\r\nweb-2,true\r\nweb-1,true\r\n');
    expect(headers).toMatchObject({
      'x-row-count': '2',
      'content-disposition': expect.stringMatching(/filename="assets_[\d_-]+\.csv"/),
    });
    expect(await exportsLogged()).toMatchObject([
      {
        user: 'Administrator(admin)',
        resource_type: 'Asset',
        resource: expect.stringContaining('(2 rows)'),
        changes: { export_filters: { new: 'search=web' } },
      },
    ]);
  });

  test('as a workbook holds text as text, flags and numbers as such, and times with their zone', async () => {
    await admin.post(ASSETS, newAsset('=1+1', { number: '000417', cpu_count: 0, is_active: false }));
    const sheet = read(await fetchFile(`${ASSETS}?format=xlsx&fields=hostname,number,cpu_count,is_active,date_created`))
      .Sheets.Sheet1;
    expect([...'ABCDE'].map((column) => sheet[`${column}2`]).map(({ t, v, f }) => [t, v, f])).toEqual([
      ['s', '=1+1', undefined],
      ['s', '000417', undefined],
      ['n', 0, undefined],
      ['b', false, undefined],
      ['s', expect.stringMatching(/ \+0800$/), undefined],
    ]);
  });

  test('goes past 10,000 rows', async () => {
    addGroups(10_001);
    expect(rowsOf(await admin.get('/users/groups/?format=csv&fields=name'))).toHaveLength(10_001);
  });

  test('that is abandoned lets go of the database', async () => {
    addGroups(20_000);
    const { readers } = server.services;
    const batches = readers.batches.bind(readers);
    let taken = 0;
    let isReleased = false;
    readers.batches = async function* (query, size) {
      try {
        for await (const rows of batches(query, size)) {
          taken += rows.length;
          yield rows;
        }
      } finally {
        isReleased = true;
      }
    };
    const origin = await server.http.listen({ host: '127.0.0.1', port: 0 });
    const request = get(`${origin}/api/v1/users/groups/?format=csv`, { headers: { authorization: `Bearer ${token}` } });
    (await once(request, 'response'))[0].destroy();
    await eventually(() => expect(isReleased).toBe(true));
    expect(taken).toBeLessThan(20_000);
  });

  test('that is long is refused while eight others run, and a short one is not', async () => {
    addGroups(300);
    const running = Array.from({ length: 8 }, () => server.services.readers.batches(sql`select 1`, 1));
    await Promise.all(running.map((each) => each.next()));
    expect(await admin.send('GET', '/users/groups/?format=csv')).toMatchObject({
      status: 429,
      body: { detail: expect.stringContaining('8 exports') },
    });
    expect(rowsOf(await admin.get('/users/groups/?format=csv&limit=5'))).toHaveLength(5);
    await Promise.all(running.map((each) => each.return(undefined)));
    expect(rowsOf(await admin.get('/users/groups/?format=csv')).length).toBeGreaterThanOrEqual(300);
  });

  test('names what is wrong with it, and logs nothing', async () => {
    await admin.post(ASSETS, newAsset('long', { comment: 'x'.repeat(32_768) }));
    const refusalOf = async (query: string) =>
      JSON.stringify(await admin.send('GET', `${ASSETS}?${query}`).then(({ status, body }) => [status, body]));
    expect(await refusalOf('format=pdf')).toMatch(/^\[400.*csv, xlsx/);
    expect(await refusalOf('format=csv&colour=red')).toMatch(/^\[400.*colour/);
    expect(await refusalOf('format=csv&fields=port')).toMatch(/^\[400.*no field named/);
    expect(await refusalOf('format=xlsx')).toMatch(/^\[400.*Comment.* in row 2 is longer/);
    expect(await exportsLogged()).toEqual([]);
  });

  test('holds no secret, unless it is the list of secrets after an MFA check', async () => {
    const login = await admin.post('/assets/system-users/', newSystemUser('deploy', { type: 'admin' }));
    await admin.post(ASSETS, newAsset('web', { admin_user: login.id }));
    for (const path of ['system-users/?', 'system-users/?template=update&', 'accounts/?'])
      expect(await admin.get(`/assets/${path}format=csv`)).not.toContain('host-secret-1');
    for (const query of ['format=csv', 'limit=5'])
      expect((await admin.send('GET', `/assets/account-secrets/?${query}`)).body.code).toBe('mfa_verify_required');

    server.asSystem((context) => storeSettings(context, { SECURITY_VIEW_AUTH_NEED_MFA: false }));
    expect(rowsOf(await admin.get('/assets/account-secrets/?format=csv&fields=hostname'))).toMatchObject([
      { Hostname: 'web', Password: 'host-secret-1' },
    ]);
    expect((await admin.get('/assets/account-secrets/?limit=5')).results).toMatchObject([
      { password: 'host-secret-1' },
    ]);
    expect((await exportsLogged()).filter(({ resource }) => resource.includes('secrets'))).toHaveLength(2);
  });
});

test('a template marks what is required, and what is filled in there comes back as values for the API', async () => {
  const label = await admin.post('/assets/labels/', { name: 'env', value: 'prod' });
  await admin.post(ASSETS, [newAsset('a', { is_active: false, labels: [label.id], comment: "it's" }), newAsset('b')]);
  const template = await fetchFile(`${ASSETS}?format=xlsx&template=import&limit=1`);
  const render = (body, type = 'text/xlsx') =>
    admin.with({ 'content-type': type }).send('POST', `${ASSETS}render-to-json/`, body);
  const { title, data } = (await render(template)).body;
  expect(title.slice(0, 2)).toEqual([
    ['*主机名', 'hostname'],
    ['*地址', 'ip'],
  ]);
  expect(data).toMatchObject([
    { hostname: 'a', is_active: false, labels: [label.id], comment: "it's", protocols: ['ssh/22'] },
  ]);
  expect(await admin.post(ASSETS, { ...data[0], hostname: 'copy' })).toMatchObject({ labels: [label.id] });

  expect((await render('hostname,Rack,cpu_count\nc,7,many', 'text/csv')).body).toEqual({
    title: [
      ['hostname', 'hostname'],
      ['Rack', ''],
      ['cpu_count', 'cpu_count'],
    ],
    data: [{ hostname: 'c', cpu_count: 'many' }],
  });
  const writer = createWriter('xlsx', [{ title: 'comment', isText: true }]);
  const large = Buffer.concat([...writer.add(Array(300).fill(['x'.repeat(30_000)])), ...writer.finish()]);
  expect(await render(large)).toMatchObject({ status: 400, body: { code: 'file_unpacked' } });
  // An empty cell is left out, so a PATCH of the row keeps what is stored.
  expect((await render('hostname,comment,labels,domain\na,,,', 'text/csv')).body.data).toEqual([{ hostname: 'a' }]);
  const short = Buffer.from('hostname,comment\na,\xa5x\xa5_', 'latin1');
  expect((await render(short, 'text/csv; charset=Big5')).body.data).toEqual([{ hostname: 'a', comment: '台北' }]);
  expect((await render('hostname\né', 'text/csv')).body.data).toEqual([{ hostname: 'é' }]);
  for (const [type, code] of [
    ['text/csv', 'file_unsureEncoding'],
    ['text/csv; charset=utf-8', 'file_encoding'],
    ['text/csv; charset=runes', 'file_unknownEncoding'],
  ])
    expect(await render(short, type)).toMatchObject({ status: 400, body: { code } });
  expect(await render(template.subarray(0, 900))).toMatchObject({ status: 400, body: { code: 'file_damaged' } });
  expect(await render(Buffer.alloc(10 * 1024 * 1024 + 1, 'a'))).toMatchObject({
    status: 400,
    body: { code: 'too_large' },
  });
});

describe('a batch', () => {
  /** Sends the rest until every row has its result. */
  async function resultsOf(caller, resource: string, rows, extra = {}) {
    const results = [];
    while (results.length < rows.length)
      results.push(...(await caller.post(IMPORT, { resource, rows: rows.slice(results.length), ...extra })).results);
    return results;
  }

  test('keeps the good rows, with their log entries, and nothing of the bad ones', async () => {
    const { id } = await admin.post(ASSETS, newAsset('old', { is_active: false }));
    const rows = [
      { values: newAsset('new') },
      { values: newAsset('old', { nodes_display: ['/made/on/the/way'] }) },
      { id, values: { comment: 'changed' } },
      { id: 'gone', values: {} },
      {},
    ];
    expect((await resultsOf(admin, 'assets', rows, { dry_run: true })).map(({ status }) => status)).toEqual([
      201, 400, 200, 404, 400,
    ]);
    expect(await admin.get(ASSETS)).toMatchObject([{ hostname: 'old', comment: '' }]);

    expect(await resultsOf(admin, 'assets', rows)).toMatchObject([
      { status: 201 },
      { error: { hostname: [expect.any(String)] } },
      { id },
      { status: 404 },
      { status: 400 },
    ]);
    expect(await admin.get(ASSETS)).toMatchObject([{ hostname: 'new' }, { comment: 'changed', is_active: false }]);
    expect(await admin.get('/assets/nodes/')).toHaveLength(1);
    expect(await admin.get('/audits/operate-logs/?resource_type=assets')).toHaveLength(3);
  });

  test("gets no further than the caller's own requests would", async () => {
    const { id: other } = await admin.post('/orgs/orgs/', { name: 'Other' });
    const foreign = await admin.in(other).post(ASSETS, newAsset('foreign'));
    await admin.post('/users/users/', newUser('manager', { org_roles: ['Admin'] }));
    const manager = await server.signIn('manager');
    expect(await resultsOf(manager, 'platforms', [{ values: { name: 'Mine' } }])).toMatchObject([{ status: 403 }]);
    expect(await resultsOf(manager, 'assets', [{ id: foreign.id, values: { comment: 'mine' } }])).toMatchObject([
      { status: 404 },
    ]);
    expect(await resultsOf(manager, 'users', [{ values: newUser('boss', { role: 'Admin' }) }])).toMatchObject([
      { error: { role: [expect.any(String)] } },
    ]);
    for (const body of [
      { resource: 'organisations', rows: [{}] },
      { resource: 'assets', rows: Array(501).fill({}) },
    ])
      expect((await manager.send('POST', IMPORT, body)).status).toBe(400);
  });
});
