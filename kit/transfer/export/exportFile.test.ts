import Papa from 'papaparse';
import { storeSettings } from '@server/domains/settings/values';
import { Incomplete } from '@store/paging';
import { server, tapRequests } from '@testing/console';
import { type Place, startTransfer, type Transfer } from '@testing/transfer';
import { BrokenOff } from '../wording';

let transfer: Transfer;
let place: Place;
beforeAll(async () => void (transfer = await startTransfer()));
beforeEach(async () => void (place = await transfer.inNewOrganisation()));

const rowsOf = (file: Buffer) => Papa.parse<any>(file.toString(), { header: true, skipEmptyLines: true }).data;
const offsetOf = ({ url }: Request) => Number(new URL(url).searchParams.get('offset'));

function addGroups(count: number) {
  server.services.database.runScript(`
    with recursive numbers(number) as (select 1 union all select number + 1 from numbers where number < ${count})
    insert into groups (id, org_id, name, comment, date_created, created_by)
    select '${place.id}-' || number, '${place.id}', printf('group-%05d', number), '', 0, '' from numbers`);
}

test('paged as on a core, 25,001 rows come whole although one page fails once', async () => {
  addGroups(25_001);
  let failures = 0;
  const seen = tapRequests((request) =>
    offsetOf(request) === 12_000 && (failures += 1) === 1
      ? Promise.resolve(new Response('Bad gateway', { status: 502 }))
      : undefined,
  );
  const rows = rowsOf(await place.exported('groups', { asCore: true, only: ['name'] }));
  expect(failures).toBe(2);
  expect(rows.map(({ Name }) => Name)).toEqual(
    Array.from({ length: 25_001 }, (_, at) => `group-${String(at + 1).padStart(5, '0')}`),
  );
  expect(seen.filter(({ url }) => url.searchParams.has('format'))).toEqual([]);
});

describe('while the pages are read', () => {
  const onSecondPage = (change: () => Promise<unknown>) =>
    tapRequests((request, send) => (offsetOf(request) === 500 ? change().then(() => send(request)) : undefined));
  beforeEach(() => addGroups(700));

  test('a new row repeats none', async () => {
    onSecondPage(() => place.api.post('/users/groups/', { name: 'first' }));
    expect(rowsOf(await place.exported('groups', { asCore: true }))).toHaveLength(700);
  });

  test('a deleted row, which makes another slip through, fails the export', async () => {
    onSecondPage(() => place.api.delete(`/users/groups/${place.id}-1/`));
    await expect(place.exported('groups', { asCore: true })).rejects.toBeInstanceOf(Incomplete);
  });

  test('an order that is not steady fails it', async () => {
    onSecondPage(() => place.api.patch(`/users/groups/${place.id}-700/`, { name: 'first' }));
    await expect(place.exported('groups', { asCore: true })).rejects.toMatchObject({ found: 699, expected: 700 });
  });

  test('stopping asks for no further page', async () => {
    const stopper = new AbortController();
    const seen = tapRequests();
    const exporter = { signal: stopper.signal, onProgress: () => stopper.abort() };
    await expect(place.exported('groups', { asCore: true, exporter })).rejects.toMatchObject({ name: 'AbortError' });
    expect(seen.filter(({ url }) => url.searchParams.get('offset') === '500')).toEqual([]);
  });
});

test.each([false, true])('a selection is exported whole or not at all (as a core: %s)', async (asCore) => {
  addGroups(80);
  const ids = Array.from({ length: 60 }, (_, at) => `${place.id}-${at + 3}`);
  expect(rowsOf(await place.exported('groups', { asCore, ids })).map(({ ID }) => ID)).toEqual(ids);
  await expect(place.exported('groups', { asCore, ids: [ids[0], 'gone'] })).rejects.toMatchObject({
    found: 1,
    expected: 2,
  });
});

test("the console's file and the server's are the same, templates included", async () => {
  const label = await place.api.post('/assets/labels/', { name: 'a', value: 'b,c' });
  await place.api.post('/assets/assets/', {
    hostname: '=x',
    ip: '192.0.2.1',
    platform: 'Linux',
    is_active: false,
    cpu_count: 0,
    labels: [label.id],
  });
  for (const request of [
    {},
    { template: 'import' },
    { template: 'update' },
    { only: ['ip', 'nodes_display', 'connectivity'] },
  ]) {
    const own = await place.exported('assets', { ...request, asCore: true });
    expect(own.toString()).toBe((await place.exported('assets', request)).toString());
  }
  expect(rowsOf(await place.exported('assets'))).toMatchObject([
    { Hostname: "'=x", Active: 'false', CPUs: '0', Labels: '["a:b,c"]', Connectivity: 'Not tested' },
  ]);
});

test.each([false, true])(
  'accounts come with their secrets, and only past the MFA check (as a core: %s)',
  async (asCore) => {
    const login = await place.api.post('/assets/admin-users/', { name: 'root', username: 'root', password: '=secret' });
    await place.api.post('/assets/assets/', {
      hostname: 'a',
      ip: '192.0.2.1',
      platform: 'Linux',
      admin_user: login.id,
    });
    const needMfa = (isNeeded: boolean) =>
      server.asSystem((context) => storeSettings(context, { SECURITY_VIEW_AUTH_NEED_MFA: isNeeded }));
    needMfa(true);
    await expect(place.exported('accounts', { asCore })).rejects.toMatchObject({
      body: { code: 'mfa_verify_required' },
    });
    needMfa(false);
    expect(rowsOf(await place.exported('accounts', { asCore, only: ['hostname'] }))).toMatchObject([
      { Hostname: 'a', Password: "'=secret" },
    ]);
  },
);

test("past Excel's last row it says so before reading anything", async () => {
  tapRequests(({ method }) =>
    method === 'GET' ? Promise.resolve(Response.json({ count: 1_048_576, results: [{}] })) : undefined,
  );
  await expect(place.exported('groups', { asCore: true, format: 'xlsx' })).rejects.toMatchObject({ kind: 'excelRows' });
});

test('a download that the server breaks off yields no file', async () => {
  addGroups(4000);
  server.services.database.runScript(
    `update groups set comment = hex(randomblob(iif(name = 'group-04000', 20000, 100))) where org_id = '${place.id}'`,
  );
  await expect(place.exported('groups', { format: 'xlsx' })).rejects.toBeInstanceOf(BrokenOff);
});
