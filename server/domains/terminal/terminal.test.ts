import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { extract } from 'tar-stream';
import {
  type Caller,
  createTestServer,
  eventually,
  newAsset,
  newSystemUser,
  newUser,
  type TestServer,
} from '@testing/server';
import { openFiles, openShell, openSocket, TERMINAL } from '@testing/terminal';
import { startPracticeHost } from '../../demo/practice/host';
import { DAY } from '../../engine/fields/common';
import { prepareDomains } from '../../engine/work/system';

const SECRET = 'host-secret-1';

let server: TestServer;
let admin: Caller, alice: Caller, reviewer: Caller;
let ids: Record<string, string>;

beforeEach(async () => {
  server = await createTestServer();
  admin = server.admin;
  const port = await startPracticeHost('web', SECRET, server.services.background.signal);
  const make = async (path: string, body: object) => (await admin.post(path, body)).id;
  ids = { filter: await make('/assets/cmd-filters/', { name: 'careful' }) };
  ids.alice = await make('/users/users/', newUser('alice'));
  ids.reviewer = await make('/users/users/', newUser('reviewer', { org_roles: ['Auditor'] }));
  ids.asset = await make(
    '/assets/assets/',
    newAsset('web', { ip: '127.0.0.1', protocols: [`ssh/${port}`, 'rdp/3389'] }),
  );
  ids.account = await make(
    '/assets/system-users/',
    newSystemUser('practice', { cmd_filters: [ids.filter], priority: 20, sftp_root: 'home' }),
  );
  ids.grant = await make('/perms/asset-permissions/', {
    name: 'grant',
    users: [ids.alice],
    assets: [ids.asset],
    system_users: [ids.account],
    actions: ['all'],
  });
  [alice, reviewer] = [await server.signIn('alice'), await server.signIn('reviewer')];
});
afterEach(() => server.close());

const addRule = (rule: object) =>
  admin.post(`/assets/cmd-filters/${ids.filter}/rules/`, { filter: ids.filter, ...rule });
const changeGrant = (changes: object) => admin.patch(`/perms/asset-permissions/${ids.grant}/`, changes);
const commandsOf = async (id: string) => admin.get(`/terminal/commands/?session_id=${id}&order=timestamp`);
const finished = (id: string): Promise<any> =>
  eventually(async () => {
    const session = await admin.get(`/terminal/sessions/${id}/`);
    expect(session.is_finished).toBe(true);
    return session;
  });
const decide = async (decision: string) => {
  const [{ id }] = await reviewer.get('/tickets/tickets/?status=open');
  await reviewer.put(`/tickets/tickets/${id}/${decision}/`, {});
};

test('a session is watched, judged, recorded without its hidden input, and downloaded', async () => {
  await addRule({ content: 'ls', action: 1, priority: 10 });
  await addRule({ content: 'rm', action: 0, priority: 20 });
  const shell = await openShell(alice, ids.asset, { columns: 100, rows: 30 });
  await shell.type('cat READ\t', 'README.txt');
  await shell.type('\r');
  const watcher = await openSocket(reviewer, `sessions/${shell.id}/watch/`);
  await watcher.shows('Nothing here is real');
  watcher.send({ type: 'input', data: 'touch planted\r' });
  expect(await shell.type('ls; rm README.txt\rtouch after\r')).toContain('“careful” denies rm README.txt');
  await shell.type('sudo ls\r', 'password');
  const listed = await shell.type('rm my-Secret-9\r');
  expect(listed).toContain('README.txt');
  expect(listed).not.toMatch(/planted|after/);
  await watcher.shows('denies rm');
  expect(await admin.get('/index/?total_count=1')).toMatchObject({ total_count_online_sessions: 1 });
  expect((await admin.send('GET', `${TERMINAL}/sessions/${shell.id}/recording/`)).status).toBe(404);
  shell.send({ type: 'resize', columns: 90, rows: 20 });
  shell.send({ type: 'input', data: 'exit\r' });

  expect(await finished(shell.id)).toMatchObject({
    user: 'alice(alice)',
    asset: 'web',
    end_reason: 'closed',
    can_replay: true,
    command_amount: 4,
  });
  expect((await watcher.frame('ended')).message).toContain('closed');
  const commands = await commandsOf(shell.id);
  expect(commands).toMatchObject([
    { input: 'cat README.txt', risk_level: 0, output: expect.stringMatching(/^Nothing here.*restarts\.$/) },
    { input: 'ls; rm README.txt', risk_level: 5, outcome: 'denied' },
    { input: 'sudo ls' },
    { input: 'exit' },
  ]);
  const cast = await reviewer.get(`${TERMINAL}/sessions/${shell.id}/recording/`);
  const [header, ...events] = cast
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(header).toMatchObject({ version: 2, width: 100, height: 30 });
  expect(events.filter(([, kind]) => kind === 'm').map(([, , input]) => input)).toEqual(
    commands.map(({ input }) => input),
  );
  expect(events).toContainEqual([expect.any(Number), 'r', '90x20']);
  expect(JSON.stringify([cast, commands, shell.frames])).not.toMatch(/my-Secret|host-secret/);

  const archive = extract();
  archive.end(Buffer.from(await reviewer.get(`/terminal/sessions/${shell.id}/replay/download/`)));
  const packed = {};
  for await (const entry of archive) {
    const chunks = [];
    for await (const chunk of entry) chunks.push(chunk);
    packed[entry.header.name] = Buffer.concat(chunks).toString();
  }
  expect(packed[`${shell.id}.cast`]).toBe(cast);
  expect(JSON.parse(packed[`${shell.id}.json`]).asset).toBe('web');
  expect(await admin.get('/audits/operate-logs/?action=view')).toHaveLength(3);
  for (const path of [`${TERMINAL}/sessions/${shell.id}/recording/`, `/terminal/sessions/${shell.id}/replay/download/`])
    expect((await alice.send('GET', path)).status).toBe(403);
});

test('a command under review runs once it is approved, and cannot be changed meanwhile', async () => {
  await addRule({ content: 'mkdir', action: 2, reviewers: [ids.reviewer] });
  const shell = await openShell(alice, ids.asset);
  await shell.type('mkdir approved\r', 'Waiting for reviewer');
  shell.send({ type: 'input', data: '-and-more\r' });

  await eventually(async () => expect(await reviewer.get('/tickets/tickets/')).toHaveLength(1));
  await decide('approve');
  await shell.shows(/Approved[^]*\$ $/);
  await shell.type('mkdir rejected\r', 'Waiting');
  await decide('reject');
  await shell.shows(/not approved[^]*\$ $/);
  await shell.type('mkdir withdrawn\r', 'Waiting');
  await shell.type('\x03');
  expect((await shell.type('ls\r')).match(/\S+\//g)).toEqual(['app/', 'approved/', 'logs/']);
  expect(await commandsOf(shell.id)).toMatchObject([
    { outcome: 'approved', outcome_display: 'Approved by reviewer(reviewer)', reviewer_id: ids.reviewer },
    { outcome: 'rejected', outcome_display: 'Refused by reviewer(reviewer)' },
    { outcome: 'rejected', outcome_display: 'Not approved', reviewer_id: '' },
    { outcome: 'ran', outcome_display: 'Ran', user: 'alice(alice)', user_id: ids.alice, asset_id: ids.asset },
  ]);
  expect(await reviewer.get('/tickets/tickets/?status=open')).toEqual([]);
});

test.each([openShell, openFiles])('%p counts as use, also once the logs have been cleaned', async (open) => {
  const usedPairs = async () => (await admin.get('/gatehouse/review/usage/')).pairs;
  expect(await usedPairs()).toEqual([]);
  (await open(alice, ids.asset)).close();
  await eventually(async () => expect(await admin.get('/terminal/sessions/?is_finished=0')).toEqual([]));
  await admin.patch('/settings/setting/?category=clean', { TERMINAL_SESSION_KEEP_DURATION: 1 });
  for (const [days, pairs] of [
    [89, [{ user: ids.alice, target: ids.asset }]],
    [2, []],
  ] as const) {
    server.advanceClock(days * DAY);
    await server.tick();
    admin = await server.signIn('admin');
    expect([await admin.get('/terminal/sessions/'), await usedPairs()]).toEqual([[], pairs]);
  }
});

test('a pattern that runs away denies the line, and the session goes on', async () => {
  await addRule({ type: 'regex', content: '^(a+)+$' });
  const shell = await openShell(alice, ids.asset);
  expect(await shell.type(`${'a'.repeat(60)}!\r`)).toContain('took too long');
  expect(await shell.type('pwd\r')).toContain('/home/practice');
});

test('an asset login rule holds terminals and file connections until a reviewer decides', async () => {
  await admin.post('/acls/login-asset-acls/', {
    name: 'ask',
    users: {},
    assets: {},
    system_users: {},
    reviewers: [ids.reviewer],
  });
  for (const [kind, decision, outcome] of [
    ['shell', 'reject', 'ended'],
    ['files', 'reject', 'ended'],
    ['shell', 'approve', 'ready'],
  ]) {
    const socket = await openSocket(alice, `assets/${ids.asset}/${kind}/`, {});
    await socket.frame('waiting');
    expect(await admin.get('/terminal/sessions/')).toEqual([]);
    await decide(decision);
    await socket.frame(outcome);
    expect(socket.frames[1].type).toBe(outcome);
  }
});

test('a held connection says why its ticket was closed, and the ticket says the same', async () => {
  const rule = { name: 'ask', users: {}, assets: {}, system_users: {}, reviewers: [ids.reviewer] };
  const { id } = await admin.post('/acls/login-asset-acls/', rule);
  const hold = async () => {
    const socket = await openSocket(alice, `assets/${ids.asset}/shell/`, {});
    const { ticket } = await socket.frame('waiting');
    return { socket, cause: async () => (await reviewer.get(`/tickets/tickets/${ticket}/`)).cause };
  };
  const left = await hold();
  left.socket.close();
  await eventually(async () => expect(await left.cause()).toBe('disconnected'));
  const late = await hold();
  server.advanceClock(61 * 60_000);
  await server.tick();
  expect((await late.socket.frame('ended')).message).toContain('Nobody decided within an hour');
  expect(await late.cause()).toBe('timed_out');
  const lifted = await hold();
  await admin.patch(`/acls/login-asset-acls/${id}/`, { is_active: false });
  expect((await lifted.socket.frame('ended')).message).toContain('was switched off');
  expect(await lifted.cause()).toBe('rule_lifted');
});

test('a held connection waits through an edit of its rule, until that no longer matches it', async () => {
  const rule = { name: 'ask', users: {}, assets: {}, system_users: {}, reviewers: [ids.reviewer] };
  const path = `/acls/login-asset-acls/${(await admin.post('/acls/login-asset-acls/', rule)).id}/`;
  const socket = await openSocket(alice, `assets/${ids.asset}/shell/`, {});
  const ticket = `/tickets/tickets/${(await socket.frame('waiting')).ticket}/`;
  await admin.patch(path, { users: { username_group: ['alice'] } });
  expect(await reviewer.get(ticket)).toMatchObject({ status: 'open' });
  await admin.patch(path, { users: { username_group: ['somebody-else'] } });
  expect((await socket.frame('ended')).message).toContain('no longer applies');
  expect(await reviewer.get(ticket)).toMatchObject({ status: 'closed', cause: 'rule_lifted' });
});

test.each([
  ['its rule no longer matches it', (path) => admin.patch(path, { content: 'rmdir' })],
  ['a denying rule comes first', () => addRule({ content: 'mkdir', priority: 1 })],
])('a held command ends when %s', async (_, change) => {
  await addRule({ content: 'mkdir', action: 2, reviewers: [ids.reviewer] });
  const shell = await openShell(alice, ids.asset);
  await shell.type('mkdir held\r', 'Waiting for reviewer');
  const [{ id }] = await reviewer.get('/tickets/tickets/');
  const { meta } = await reviewer.get(`/tickets/tickets/${id}/`);
  const path = `/assets/cmd-filters/${meta.apply_from_cmd_filter_id}/rules/${meta.apply_from_cmd_filter_rule_id}/`;
  await admin.patch(path, { content: 'mkdir\nrmdir' });
  expect(await reviewer.get('/tickets/tickets/')).toMatchObject([{ status: 'open' }]);
  await change(path);
  await shell.shows(/no longer applies[^]*\$ $/);
  expect(await shell.type('ls\r')).not.toContain('held/');
  expect(await reviewer.get('/tickets/tickets/')).toMatchObject([{ status: 'closed', cause: 'rule_lifted' }]);
});

test('a held command whose filter is switched off does not run, and terminal, ticket and log say why', async () => {
  await addRule({ content: 'mkdir', action: 2, reviewers: [ids.reviewer] });
  const shell = await openShell(alice, ids.asset);
  await shell.type('mkdir held\r', 'Waiting for reviewer');
  const [{ meta }] = await reviewer.get('/tickets/tickets/?type=command_confirm');
  await admin.patch(`/assets/cmd-filters/${meta.apply_from_cmd_filter_id}/`, { is_active: false });
  await shell.shows(/was switched off[^]*\$ $/);
  expect(await shell.type('ls\r')).not.toContain('held/');
  expect(await reviewer.get('/tickets/tickets/')).toMatchObject([{ status: 'closed', cause: 'rule_lifted' }]);
  expect((await commandsOf(shell.id))[0].output).toContain('was switched off');
});

test('an asset login rule goes by the name that signs in, whether it is typed or is the account’s own', async () => {
  const rule = { name: 'ask', users: {}, assets: {}, reviewers: [ids.reviewer] };
  await admin.post('/acls/login-asset-acls/', { ...rule, system_users: { username_group: ['root'] } });
  const manual = await admin.post('/assets/system-users/', { name: 'own', login_mode: 'manual', priority: 30 });
  await changeGrant({ system_users: [manual.id, ids.account] });
  await openShell(alice, ids.asset, { systemUser: manual.id, username: 'practice', password: SECRET });
  const waits = async (start) => (await openSocket(alice, `assets/${ids.asset}/shell/`, start)).frame('waiting');
  const typed = await waits({ systemUser: manual.id, username: 'root', password: SECRET });
  const [account] = await admin.get(`/assets/accounts/?asset=${ids.asset}&systemuser=${ids.account}`);
  await admin.patch(`/assets/accounts/${account.id}/`, { username: 'root' });
  const own = await waits({ systemUser: ids.account });
  const asked = async ({ ticket }) => (await reviewer.get(`/tickets/tickets/${ticket}/`)).meta.apply_login_system_user;
  expect([await asked(typed), await asked(own)]).toEqual(['own(root)', 'practice(root)']);
});

test('lines that a backslash joins are judged, reviewed and refused as one command', async () => {
  await addRule({ type: 'regex', content: 'mkdir .*held', action: 2, reviewers: [ids.reviewer] });
  await addRule({ content: 'rm -r\ntouch' });
  const shell = await openShell(alice, ids.asset);
  await shell.type('rm\\\r');
  expect(await shell.type('  -r app\r')).toContain('denies rm');
  for (const whole of ['echo \\\\\r', 'echo \\ \r']) {
    await shell.type(whole);
    expect(await shell.type('touch it\r')).toContain('denies touch');
  }
  await shell.type('mkdir first \\\r');
  await shell.type('held\r', 'Waiting');
  expect(await reviewer.get('/tickets/tickets/?type=command_confirm')).toMatchObject([
    { meta: { apply_run_command: 'mkdir first held' } },
  ]);
});

test('the default system user has the lowest number, a manual one asks, and other protocols need a core', async () => {
  const manual = await admin.post('/assets/system-users/', { name: 'own', login_mode: 'manual', priority: 30 });
  const desktop = await admin.post(
    '/assets/system-users/',
    newSystemUser('desktop', { protocol: 'rdp', priority: 40 }),
  );
  const foreign = await admin.post('/assets/system-users/', newSystemUser('root'));
  await changeGrant({ system_users: [manual.id, desktop.id, ids.account] });
  expect((await alice.get(`${TERMINAL}/assets/${ids.asset}/logins/`)).logins).toMatchObject([
    { name: 'practice', needs_password: false },
    { name: 'own', needs_password: true, username: '' },
    { name: 'desktop', unavailable: expect.stringContaining('RDP needs') },
  ]);
  const refusal = async (start) =>
    (await (await openSocket(alice, `assets/${ids.asset}/shell/`, start)).frame('ended')).message;
  expect(await refusal({ systemUser: foreign.id })).toContain('may not connect');
  expect(await refusal({ systemUser: desktop.id })).toContain('JumpServer core');
  expect(await refusal({ systemUser: manual.id })).toContain('needs a username and a password');
  expect(await refusal({ columns: 'wide' })).toContain('whole number');
  expect(await refusal({ systemUser: manual.id, username: 'practice', password: 'wrong' })).toContain('practice');
  await openShell(alice, ids.asset, { systemUser: manual.id, username: 'practice', password: SECRET });
  await openShell(alice, ids.asset, { username: 'root', password: 'ignored' });
  expect(await admin.get('/terminal/sessions/?order=date_start')).toMatchObject([
    { is_success: false, is_finished: true, can_replay: false },
    { system_user: 'own(practice)', is_success: true },
    { system_user: 'practice' },
  ]);
});

test('a user holds at most 50 connections, and gets a place back by closing one', async () => {
  const held = [];
  while (held.length < 50) held.push(await openFiles(alice, ids.asset));
  const refused = await openSocket(alice, `assets/${ids.asset}/shell/`, {});
  expect((await refused.frame('ended')).message).toContain('50 connections');
  held[0].close();
  await held[0].closed;
  await eventually(async () => {
    const socket = await openSocket(alice, `assets/${ids.asset}/files/`, {});
    await socket.answered;
    expect(socket.frames[0].type).toBe('ready');
  });
}, 60_000);

test('nobody connects without a live grant, and the tab’s organisation does not matter', async () => {
  const other = await admin.post('/orgs/orgs/', { name: 'Other' });
  const shell = await openShell(alice.in(other.id), ids.asset);
  expect(await admin.in(other.id).get('/terminal/sessions/')).toEqual([]);
  expect(await admin.get('/terminal/sessions/')).toMatchObject([{ id: shell.id }]);
  expect(await admin.in(other.id).post('/terminal/tasks/kill-session/', [shell.id])).toEqual({ ok: [] });
  await expect(admin.in(other.id).connect(`${TERMINAL}/sessions/${shell.id}/watch/`)).rejects.toThrow('404');
  await expect(alice.connect(`${TERMINAL}/sessions/${shell.id}/watch/`)).rejects.toThrow('403');
  for (const kind of ['shell', 'files']) {
    const path = `${TERMINAL}/assets/${ids.asset}/${kind}/`;
    await expect(admin.connect(path)).rejects.toThrow('404');
    await expect(server.anonymous.connect(path)).rejects.toThrow('401');
    await expect(alice.with({ origin: 'http://elsewhere.test' }).connect(path)).rejects.toThrow('403');
  }
  await changeGrant({ date_start: '2001-01-01', date_expired: '2002-01-01' });
  expect((await alice.send('GET', `${TERMINAL}/assets/${ids.asset}/logins/`)).body.detail).toContain('has expired');
  shell.send({ type: 'input', data: 'touch late\r' });
  expect(await finished(shell.id)).toMatchObject({ end_reason: 'revoked', command_amount: 0 });
});

test('terminating ends all of that person’s connections to the host, and nobody else’s', async () => {
  await changeGrant({ users: [ids.alice, ids.reviewer] });
  const [killed, second, others] = await Promise.all([alice, alice, reviewer].map((who) => openShell(who, ids.asset)));
  const files = await openFiles(alice, ids.asset);
  const live = await admin.get('/terminal/sessions/?is_finished=false&kind=files');
  expect(live).toMatchObject([{ login_from: 'WT', kind_display: 'Files', can_join: false, has_replay: false }]);
  expect(await admin.post('/terminal/tasks/kill-session/', [killed.id])).toEqual({ ok: [killed.id] });
  for (const socket of [killed, second, files])
    expect((await socket.frame('ended')).message).toBe('Administrator(admin) terminated this session.');
  for (const { id } of [killed, second, live[0]]) expect((await finished(id)).end_reason).toBe('terminated');
  expect((await files.list('/')).status).toBe(404);
  await others.type('pwd\r');
  const logged = await admin.get('/audits/operate-logs/?resource_type=Session');
  expect(logged.map(({ user }) => user)).toEqual(Array(3).fill('Administrator(admin)'));
});

test('a session ends when its user leaves, or it idles', async () => {
  const [left, idle] = await Promise.all([1, 2].map(() => openShell(alice, ids.asset)));
  const files = await openFiles(alice, ids.asset);
  left.close();
  expect((await finished(left.id)).end_reason).toBe('left');
  server.advanceClock(31 * 60_000);
  expect((await idle.frame('ended')).message).toContain('idle');
  expect((await files.frame('ended')).message).toContain('idle');
}, 20_000);

test('a session that cannot be recorded does not run, unless the storage is set to keep nothing', async () => {
  const failures = [];
  server.services.background.onFailure = (error) => failures.push(error);
  writeFileSync(join(server.services.folder, 'recordings'), '');
  const socket = await openSocket(alice, `assets/${ids.asset}/shell/`, {});
  expect((await socket.frame('ended')).message).toContain('could not be recorded');
  expect([socket.text(), failures.length]).toEqual(['', 1]);

  const [{ id }] = await admin.get('/terminal/terminals/');
  await admin.patch('/terminal/terminals/', [{ id, replay_storage: 'null', command_storage: 'null' }]);
  const shell = await openShell(alice, ids.asset);
  await shell.type('pwd\r');
  shell.close();
  expect(await finished(shell.id)).toMatchObject({ can_replay: false, command_amount: 0 });
});

test('a restart closes what was live, and old sessions go with their commands and recordings', async () => {
  const shell = await openShell(alice, ids.asset);
  await shell.type('pwd\r');
  const file = join(server.services.folder, 'recordings', `${shell.id}.cast`);
  expect(readFileSync(file, 'utf8')).toContain('/home/practice');
  server.asSystem(prepareDomains);
  expect(await finished(shell.id)).toMatchObject({ end_reason: 'interrupted', can_replay: true });
  shell.close();
  await server.services.background.settled();
  const kept = () =>
    server.asSystem((context) => [
      context.records('sessions').count(),
      context.records('commands').count(),
      existsSync(file),
    ]);
  await admin.patch('/settings/setting/?category=clean', { TERMINAL_SESSION_KEEP_DURATION: 200 });
  server.advanceClock(199 * DAY);
  await server.tick();
  expect(kept()).toEqual([1, 1, true]);
  server.advanceClock(2 * DAY);
  await server.tick();
  expect(kept()).toEqual([0, 0, false]);
});

test('files move within the grant’s actions, through their owner’s connection alone, and all of it is logged', async () => {
  const files = await openFiles(alice, ids.asset);
  expect((await files.upload('/报告 "1".txt', 'first')).status).toBe(204);
  expect((await files.upload('/报告 "1".txt', 'second')).body.code).toBe('exists');
  expect((await files.upload('/报告 "1".txt', 'third', '&replace=1')).status).toBe(204);
  expect((await files.download('/报告 "1".txt')).body).toBe('third');
  expect((await files.download('../../tmp/example.txt')).status).toBe(404);
  expect((await admin.send('GET', `${files.base}/?path=/`)).status).toBe(404);
  await changeGrant({ actions: ['connect'] });
  expect((await files.list('/')).body.map(({ name }) => name)).toContain('README.txt');
  expect((await files.download('/README.txt')).body.detail).toContain('downloading');
  expect((await files.post('remove', { path: '/README.txt' })).status).toBe(403);
  await changeGrant({ is_active: false });
  expect((await files.list('/')).status).toBe(403);
  const log = await admin.get('/audits/ftp-logs/?order=date_start');
  expect(log.map(({ operate, is_success }) => `${operate} ${is_success}`)).toEqual([
    'Upload true',
    'Upload false',
    'Upload true',
    'Download true',
    'Download false',
    'Download false',
    'Delete false',
  ]);
  expect(log[0]).toMatchObject({ user: 'alice(alice)', asset: 'web', filename: '/home/practice/报告 "1".txt' });
});
