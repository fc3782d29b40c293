import { generateKeyPairSync, randomBytes, sign } from 'node:crypto';
import { once } from 'node:events';
import { get } from 'node:http';
import { appendFileSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { asArchive, asFile, asFolder, unpack } from '@testing/packs';
import {
  createTestServer,
  eventually,
  newAsset,
  newSystemUser,
  newUser,
  PASSWORD,
  type TestServer,
} from '@testing/server';
import { verifyPack } from '../../cli/verifyPack';
import { MOST_STREAMS } from '../../storage/readers';
import { fingerprintOf, signingKeyOf } from '../trail/signing';

const PATH = '/api/v1/gatehouse/audit-pack/';
const EVER = 'date_from=2020-01-01&date_to=2100-01-01';
const MARCH = 'date_from=2024-03-01&date_to=2024-03-31';
const SECRET = 'hunter2-Xy9';

let server: TestServer;
let people, hosts, sessions, elsewhere: string, headers;

const recording = (id: string) => join(server.services.folder, 'recordings', `${id}.cast`);

function addSession(organisation: string, user, host, start: string, input: string, { hours = 1, shown = input } = {}) {
  const date_start = Date.parse(start);
  const facts = { user: user.name, username: user.username, user_id: user.id, asset: host.hostname, asset_id: host.id };
  return server.asSystem((system) => {
    const context = system.within(organisation);
    const ended = { is_finished: true, has_replay: true, date_start, date_end: date_start + hours * 3_600_000 };
    const { id } = context.records('sessions').insert({ ...facts, ...ended });
    const command = context
      .records('commands')
      .insert({ ...facts, session: id, input, timestamp: date_start, outcome: 'denied' });
    writeFileSync(recording(id), shown);
    return { id, command: command.id };
  });
}

/** As another program would, whose writes do not join the trail. */
const forge = (script: string) => server.services.database.runScript(`${script}; delete from temp.trail_queue`);

const request = (query: string, more = {}) =>
  server.http.inject({ url: `${PATH}?${query}`, headers: { ...headers, ...more } });

async function download(query: string, more = {}) {
  const { rawPayload, statusCode } = await request(query, more);
  expect(statusCode).toBe(200);
  const files = await unpack(rawPayload);
  const rows = (log: string): any[] =>
    Papa.parse(files[`logs/${log}.csv`], { header: true, skipEmptyLines: true }).data;
  const recordings = Object.keys(files).flatMap((name) => /^recordings\/(.*)\.cast$/.exec(name)?.[1] ?? []);
  return { bytes: rawPayload, files, rows, recordings, manifest: JSON.parse(files['manifest.json']) };
}

beforeEach(async () => {
  server = await createTestServer();
  const { admin } = server;
  mkdirSync(join(server.services.folder, 'recordings'), { recursive: true });
  elsewhere = (await admin.post('/orgs/orgs/', { name: 'Foreign-org' })).id;
  const [ann, bob] = await admin.post('/users/users/', [
    newUser('ann', { name: '<b>安</b>', org_roles: ['Auditor'] }),
    newUser('bob', { name: '=bob' }),
  ]);
  const [web, db] = await admin.post('/assets/assets/', [newAsset('web'), newAsset('db')]);
  const login = await admin.post('/assets/system-users/', newSystemUser('deploy'));
  await admin.post('/perms/asset-permissions/', {
    name: 'all',
    users: [ann.id, bob.id],
    assets: [web.id, db.id],
    system_users: [login.id],
    actions: ['all'],
  });
  const stranger = await admin.in(elsewhere).post('/users/users/', newUser('foreign-person'));
  const far = await admin.in(elsewhere).post('/assets/assets/', newAsset('foreign-host'));
  await server.signIn('foreign-person');
  people = { ann, bob, stranger };
  hosts = { web, db, far };
  const own = web.org_id;
  sessions = {
    before: addSession(own, ann, web, '2024-02-01T10:00Z', 'too early'),
    overnight: addSession(own, ann, web, '2024-02-29T23:30Z', 'uptime', { shown: '' }),
    annOnDb: addSession(own, ann, db, '2024-03-10T10:00Z', `mysql -p${SECRET}`, { shown: '你好' }),
    bobOnWeb: addSession(own, bob, web, '2024-03-31T23:59:59.500Z', '<script>ls'),
    foreign: addSession(elsewhere, stranger, far, '2024-03-11T10:00Z', 'foreign-command'),
  };
  const { token } = await server.anonymous.post('/authentication/auth/', { username: 'ann', password: PASSWORD });
  headers = { authorization: `Bearer ${token}`, 'accept-language': 'en' };
});
afterEach(() => server.close());

test("a pack holds the period's logs, recordings, evidence and summary, verifies, and is logged", async () => {
  const { bytes, files, rows, recordings } = await download(MARCH);
  const inPeriod = [sessions.overnight.id, sessions.annOnDb.id, sessions.bobOnWeb.id];
  expect(recordings).toEqual(inPeriod);
  expect(rows('sessions').map((row) => [row.ID, row['Audit trail']])).toEqual(inPeriod.map((id) => [id, 'Intact']));
  expect(rows('commands').map(({ ID }) => ID)).toEqual([sessions.annOnDb.command, sessions.bobOnWeb.command]);
  expect(files[`recordings/${sessions.annOnDb.id}.cast`]).toBe('你好');
  expect(files['access-evidence.csv']).toMatch(/Gatehouse access evidence,2\n[^]*Form,compact\n[^]*\nRows,4\nSHA-256,/);
  expect(files['summary.html']).toContain('Every row and recording in this pack matched');
  expect(await verifyPack(asFile(bytes))).toEqual({
    isIntact: true,
    text: expect.stringContaining(`Signing key: ${fingerprintOf(signingKeyOf(server.services.vault).publicKey)}`),
  });
  expect(await server.admin.get('/audits/operate-logs/?action=export')).toMatchObject([
    { user: '<b>安</b>(ann)', resource: 'audit-pack_2024-03-01_2024-03-31.tar.gz' },
  ]);
});

test("credentials are masked, users' text stays text, and the summary speaks either language", async () => {
  const { files } = await download(`${MARCH}&language=cn&recordings=false`);
  expect(Object.keys(files).join()).not.toContain('.cast');
  expect(Object.values(files).join()).not.toContain(SECRET);
  expect(files['logs/commands.csv']).toMatch(/mysql -p[^]*"'=bob\(bob\)"|"'=bob\(bob\)"[^]*mysql -p/);
  expect(files['summary.html']).toContain('被拒绝的命令');
  expect(files['summary.html']).not.toMatch(/<script|<b>/);
});

test('it holds nothing of another organisation, and takes no name from one', async () => {
  const { files } = await download(EVER);
  const everything = Object.entries(files).flat().join();
  // Creating an organisation is logged where the admin was at the time.
  for (const foreign of ['foreign-', people.stranger.id, hosts.far.id, sessions.foreign.id])
    expect(everything).not.toContain(foreign);
  for (const query of [`user=${people.stranger.id}`, 'user=foreign-person', `asset=${hosts.far.id}`])
    expect((await request(`${EVER}&${query}`)).statusCode).toBe(400);
  expect((await request(EVER, { 'x-jms-org': elsewhere })).statusCode).toBe(403);
});

test('it is narrowed to people, also those who have left, and to hosts', async () => {
  const onWeb = await download(`${EVER}&asset=web`);
  expect(onWeb.recordings).toEqual([sessions.before.id, sessions.overnight.id, sessions.bobOnWeb.id]);
  expect(Object.keys(onWeb.files)).not.toContain('logs/login-logs.csv');
  expect(onWeb.files['access-evidence.csv']).toMatch(/evidence,3\n[^]*\nAssets,web[^]*\nRows,2\n/);
  expect(Object.values(onWeb.files).join()).not.toContain(hosts.db.id);
  expect((await download(`${MARCH}&user=ann&user=bob&asset=db`)).recordings).toEqual([sessions.annOnDb.id]);
  await server.admin.delete(`/users/users/${people.bob.id}/`);
  const ofBob = await download(`${EVER}&user=bob`);
  expect(ofBob.recordings).toEqual([sessions.bobOnWeb.id]);
  expect(ofBob.rows('login-logs')).toEqual([]);
  expect(ofBob.rows('operation-logs').length).toBeGreaterThan(1);
});

test.each([
  ['date_from=2024-03-01', 'date_to'],
  ['date_from=2024-03-02&date_to=2024-03-01', 'date_to'],
  [`${MARCH}&users=ann`, 'users'],
  [`${MARCH}&user=nobody`, 'user'],
])('%s is refused', async (query, field) => {
  const answer = await request(query);
  expect([answer.statusCode, Object.keys(answer.json())]).toEqual([400, [field]]);
});

test('forged rows and recordings are named in the logs, the summary, the manifest and by verify', async () => {
  const { annOnDb, bobOnWeb, overnight } = sessions;
  forge(`update commands set input = 'ls' where id = '${annOnDb.command}'`);
  forge("update operation_logs set changes = '{' where resource like 'web%'");
  appendFileSync(recording(bobOnWeb.id), 'more');
  rmSync(recording(overnight.id));
  const { bytes, files, rows, manifest } = await download(EVER);
  expect(manifest.faults).toEqual([
    { problem: 'changed', kind: 'commands', id: annOnDb.command },
    { problem: 'changed', kind: 'operationLogs', id: expect.any(String) },
    { problem: 'removed', kind: 'recordings', id: overnight.id },
    { problem: 'changed', kind: 'recordings', id: bobOnWeb.id },
  ]);
  expect(rows('commands').map((row) => row['Audit trail'])).toEqual(['Intact', 'Intact', 'CHANGED', 'Intact']);
  expect(rows('sessions').at(-1)['Audit trail']).toBe('Intact; recording: CHANGED');
  expect(files['summary.html']).toMatch(new RegExp(`failed verification[^]*${annOnDb.command}`));
  expect(await verifyPack(asFile(bytes))).toEqual({ isIntact: false, text: expect.stringContaining(annOnDb.command) });
});

test.each([
  ['deleted', () => `delete from commands where id = '${sessions.annOnDb.command}'`],
  ['given another date', () => `update commands set timestamp = 1 where id = '${sessions.annOnDb.command}'`],
  [
    'given to another organisation',
    () => `update commands set org_id = '${elsewhere}' where id = '${sessions.annOnDb.command}'`,
  ],
  [
    'deleted with its entry',
    () =>
      `delete from commands where id = '${sessions.annOnDb.command}'; delete from trail_entries where subject = '${sessions.annOnDb.command}'`,
  ],
])('a row that was %s is missed', async (_, script) => {
  forge(script());
  const { bytes, manifest } = await download(MARCH);
  expect(manifest.other_faults).toMatchObject([{ kind: 'commands', count: 1 }]);
  expect((await verifyPack(asFile(bytes))).isIntact).toBe(false);
});

test("another organisation's forged row is not named", async () => {
  forge(`update commands set input = 'x' where id = '${sessions.foreign.command}'`);
  expect(Object.values((await download(MARCH)).files).join()).not.toContain(sessions.foreign.command);
});

test('verify names what was changed, removed or added, in a folder or an archive', async () => {
  const { files, bytes } = await download(MARCH);
  const { 'logs/sessions.csv': removed, ...rest } = files;
  const altered = { ...rest, 'logs/commands.csv': 'nothing happened', 'notes/\x1b[2Jextra.txt': removed };
  for (const make of [asFolder, asArchive]) {
    expect((await verifyPack(await make(files))).isIntact).toBe(true);
    const { isIntact, text } = await verifyPack(await make(altered));
    expect([isIntact, text.split('\n').slice(1, 4)]).toEqual([
      false,
      ['  Removed: logs/sessions.csv', '  Changed: logs/commands.csv', '  Added: notes/?[2Jextra.txt'],
    ]);
  }
  const smuggled = await asArchive(files, [
    [{ name: 'pack/summary.html' }, files['summary.html']],
    [{ name: 'beside.txt' }, 'x'],
    [{ name: 'pack/link', type: 'symlink', linkname: 'summary.html' }],
  ]);
  expect((await verifyPack(smuggled)).text).toMatch(/Added: ..\/beside.txt\n  Added: link\n  Added: summary.html/);
  const withManifest = (text: string) => asFolder({ ...files, 'manifest.json': text });
  await expect(verifyPack(withManifest(files['manifest.json'].replace('2024-03-01', '2024-01-01')))).rejects.toThrow(
    'was changed',
  );
  await expect(verifyPack(withManifest('{'))).rejects.toThrow('was changed');
  await expect(verifyPack(asFolder({ 'summary.html': '' }))).rejects.toThrow('manifest.json was removed');
  for (const length of [bytes.length - 4, bytes.length >> 1])
    await expect(verifyPack(asFile(bytes.subarray(0, length)))).rejects.toThrow('cut short');
});

test('a pack that somebody else has signed again shows their key, and fails by the fingerprint', async () => {
  const { files, manifest } = await download(MARCH);
  const { publicKey, privateKey } = generateKeyPairSync('ed25519');
  const text = files['manifest.json'].replace(manifest.key, publicKey.export({ format: 'jwk' }).x);
  const signature = `${sign(null, Buffer.from(text), privateKey).toString('base64url')}\n`;
  const forged = asFolder({ ...files, 'manifest.json': text, 'manifest.sig': signature });
  const genuine = fingerprintOf(manifest.key);
  expect((await verifyPack(forged)).text).not.toContain(genuine);
  expect((await verifyPack(forged, genuine)).isIntact).toBe(false);
  expect((await verifyPack(asFolder(files), genuine)).isIntact).toBe(true);
});

test('a long log goes on in numbered files, and loses no row', async () => {
  server.asSystem((context) => {
    for (let row = 0; row < 700; row += 1)
      context.records('ftpLogs').insert({ remote_addr: 'x'.repeat(20_000), date_start: Date.parse('2024-03-05') });
  });
  const { rows } = await download(MARCH);
  expect([rows('ftp-logs').length, rows('ftp-logs-2').length]).toEqual([500, 200]);
});

test('a download that waits tells its progress to its owner alone, and one that is given up ends its work', async () => {
  addSession(hosts.web.org_id, people.ann, hosts.web, '2024-03-02T00:00Z', 'cat', {
    shown: randomBytes(30_000_000) as any,
  });
  await server.http.listen({ host: '127.0.0.1', port: 0 });
  // After an abort, `fetch` opens a spare connection, which the server's close would wait for.
  const request = get(`${server.http.listeningOrigin}${PATH}?${MARCH}&job=7`, { headers, agent: false });
  const [answer] = await once(request, 'response');
  const progress = (caller) => caller.get('/gatehouse/audit-pack/progress/?job=7');
  await eventually(async () =>
    expect(await progress(server.anonymous.with(headers))).toMatchObject({ stage: 'writing' }),
  );
  expect(await progress(server.admin)).toEqual({});
  expect(answer.statusCode).toBe(200);
  answer.destroy();
  await eventually(() => {
    const places = [];
    try {
      while (places.length < MOST_STREAMS) places.push(server.services.readers.reserve());
    } finally {
      for (const release of places) release();
    }
  });
});
