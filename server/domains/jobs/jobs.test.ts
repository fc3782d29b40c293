import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { logOf, runJob } from '@testing/jobs';
import { freePort, startSilentHost } from '@testing/ports';
import { createTestServer, eventually, newAsset, newSystemUser, newUser, type TestServer } from '@testing/server';
import { prepareDomains } from '../../engine/work/system';
import { drawPassword } from '../plans/randomPassword';
import { startCommand } from './batch/run';
import { parseUsers } from './gathering/hostUsers';
import { JOBS_AT_ONCE, type JobPlan, startJob, stopJob } from './queue/queue';
import { parseFacts } from './tasks/facts';

const HOUR = 3_600_000;
const PLANS = '/xpack/change-auth-plan';

let server: TestServer;
let admin: TestServer['admin'];
let [asset, deploy] = [] as any[];

// Nothing listens on the asset's port, so a job that gets as far as dialling says "refused the connection".
beforeEach(async () => {
  server = await createTestServer();
  ({ admin } = server);
  deploy = await admin.post('/assets/system-users/', newSystemUser('deploy'));
  const dead = { ip: '127.0.0.1', protocols: [`ssh/${await freePort()}`], admin_user: deploy.id };
  asset = await admin.post('/assets/assets/', newAsset('web', dead));
});

afterEach(() => server.close());

const start = (plan: JobPlan) => server.asSystem((context) => startJob(context, plan)) as string;
const untilAborted = ({ signal }) => new Promise<boolean>((_, reject) => signal.addEventListener('abort', reject));
const states = async () => (await admin.get('/gatehouse/jobs/')).map(({ state }) => state).reverse();

async function person(username: string, extra = {}) {
  const { id } = await admin.post('/users/users/', newUser(username, extra));
  return { id, ...(await server.signIn(username)) };
}

describe('the queue', () => {
  test('runs a few at once, and goes on when one is stopped or runs out of time', async () => {
    const ids = Array.from({ length: JOBS_AT_ONCE }, () => start({ name: 'long', work: untilAborted }));
    const late = start({ name: 'late', timeLimit: 20, work: untilAborted });
    await eventually(async () => expect(await states()).toEqual([...ids.map(() => 'running'), 'waiting']));
    await admin.post(`/gatehouse/jobs/${ids[0]}/stop/`);
    expect(await logOf(admin, late)).toContain('past its time limit');
    expect(await states()).toEqual(['stopped', 'running', 'running', 'running', 'timed_out']);
    expect((await admin.send('POST', `/gatehouse/jobs/${late}/stop/`)).status).toBe(409);
  });

  test('marks what a restart cut short, and cleans old logs away', async () => {
    const { id } = server.asSystem((context) => context.records('queuedJobs').insert({ state: 'running' })) as any;
    server.asSystem(prepareDomains);
    expect(await logOf(admin, id)).toContain('Cut short');
    const file = join(server.services.folder, 'job-logs', `${id}.log`);
    await admin.patch('/settings/setting/?category=clean', { TASK_LOG_KEEP_DAYS: 90 });
    server.advanceClock(89 * 24 * HOUR);
    await server.tick();
    expect(existsSync(file)).toBe(true);
    server.advanceClock(2 * 24 * HOUR);
    await server.tick();
    expect(existsSync(file)).toBe(false);
  });

  test('keeps a log within its size, and what a host prints from erasing it', async () => {
    const id = start({
      name: 'noisy',
      async work({ log }) {
        log.output('\x1b[2J\x1b[1Aa\r✓ b\x07');
        for (let round = 0; round < 20; round += 1) log.output('x'.repeat(1024 * 1024));
        return true;
      },
    });
    const log = await logOf(admin, id);
    expect(log.replace(/ {2}x+\n/g, '.')).toBe(
      'noisy\n  a\n  ✓ b\n........The output passed 8 MB. The rest of it is left out.\n',
    );
  });

  test('streams a long log whole, and lets no name forge a line', async () => {
    const output = '密'.repeat(50_000);
    const id = start({ name: 'a\r\n✓ forged\x1b[2J', work: async ({ log }) => (log.output(output), true) });
    const socket = await admin.connect('/ws/ops/tasks/log/');
    socket.send({ task: id });
    await eventually(() => expect(socket.frames.at(-1).state).toBe('succeeded'));
    expect(socket.frames.map(({ message }) => message).join('')).toBe(
      `\x1b[1ma ✓ forged [2J\x1b[0m\r\n  ${output}\r\n`,
    );
  });
});

describe('tasks', () => {
  test('asking again adds to one task, with a new version where the hosts differ', async () => {
    const test = () => runJob(admin, `/assets/nodes/${asset.nodes[0]}/tasks/`, { action: 'test' });
    await test();
    await admin.post('/assets/assets/', newAsset('__proto__'));
    await admin.post('/assets/assets/', newAsset('idle', { is_active: false }));
    await admin.post('/assets/assets/', newAsset('desk', { platform: 'Windows', protocols: ['rdp/3389'] }));
    const log = await test();
    expect(log).toMatch(/desk: .*need a JumpServer core/);
    expect(log).toContain('__proto__: This asset has no privileged user');
    const [task] = await admin.get('/ops/tasks/');
    await logOf(admin, (await admin.get(`/ops/tasks/${task.id}/run/`)).task);
    expect(await admin.get('/ops/tasks/')).toMatchObject([
      { summary: { total: 3, failed: 3 }, latest_execution: { stat: { total: 3, success: 0, failed: 3 } } },
    ]);
    expect(await admin.get(`/ops/adhoc/?task=${task.id}`)).toHaveLength(2);
  });

  test('chosen assets are tested in one job, and no others', async () => {
    const second = await admin.post('/assets/assets/', newAsset('second'));
    await admin.post('/assets/assets/', newAsset('unchosen'));
    const log = await runJob(admin, '/assets/assets/tasks/', { action: 'test', assets: [asset.id, second.id] });
    expect(log).toContain(`${asset.hostname}: `);
    expect(log).toContain('second: This asset has no privileged user');
    expect(log).not.toContain('unchosen');
    for (const assets of [undefined, [], [second.id, asset.nodes[0]]]) {
      const answer = await admin.send('POST', '/assets/assets/tasks/', { action: 'test', assets });
      expect([answer.status, Object.keys(answer.body)]).toEqual([400, ['assets']]);
    }
  });

  test('refuses what cannot work, and dials nothing outside the allowed addresses', async () => {
    const desk = await admin.post('/assets/assets/', newAsset('desk', { platform: 'Windows' }));
    const send = (id: string, body: object) => admin.send('POST', `/assets/assets/${id}/tasks/`, body);
    expect((await send(desk.id, { action: 'test' })).status).toBe(501);
    expect((await send(asset.id, { action: 'reboot' })).body).toHaveProperty('action');
    expect((await send(asset.id, { action: 'test_system_user', system_users: [] })).body.code).toBe('no_targets');
    expect((await admin.send('POST', `${PLANS}/app-plan/`, { name: 'o', type: 'oracle', password: 'x' })).status).toBe(
      501,
    );
    await admin.patch(`/assets/assets/${asset.id}/`, { ip: '192.0.2.1' });
    expect(await runJob(admin, `/assets/assets/${asset.id}/tasks/`, { action: 'test' })).toContain('--dial-only');
  });

  test('reads only what makes sense of a host’s answers', () => {
    expect(
      parseFacts(`Welcome!\nos=${'x'.repeat(999)}\nmemory=8000000\ncpu_vcpus=many\nsn=\ndisk=sda 2097152\ndisk=sr0 0`),
    ).toEqual({ os: 'x'.repeat(128), memory: '7.6 G', disk_total: '1 G', disk_info: 'sda 1 G' });
    expect(parseUsers('Welcome!\na:x:1:1::/:/bin/sh\na:x:1:1::/:/bin/sh\nb:x:2:2::/:/usr/sbin/nologin')).toEqual([
      { username: 'a' },
    ]);
  });
});

describe('batch commands', () => {
  let runner: Awaited<ReturnType<typeof person>>;
  let permission: any;
  const body = (command: string) => ({ hosts: [asset.id], run_as: deploy.id, command });
  const run = (command: string) => runJob(runner, '/ops/command-executions/', body(command));

  async function addRules(...rules: object[]) {
    const filter = (await admin.post('/assets/cmd-filters/', { name: 'rules', system_users: [deploy.id] })).id;
    for (const rule of rules)
      await admin.post(`/assets/cmd-filters/${filter}/rules/`, { filter, type: 'command', ...rule });
  }

  async function decide(reviewer, verdict: string) {
    const ticket: any = await eventually(
      async () => (await reviewer.get('/tickets/tickets/?status=open'))[0] ?? Promise.reject(new Error('None')),
    );
    await reviewer.put(`/tickets/tickets/${ticket.id}/${verdict}/`, {});
    return reviewer.get(`/tickets/tickets/${ticket.id}/`);
  }

  beforeEach(async () => {
    runner = await person('runner');
    const members = { users: [runner.id], assets: [asset.id], system_users: [deploy.id] };
    permission = await admin.post('/perms/asset-permissions/', { name: 'web', ...members });
  });

  test('need the setting and a grant, also for an admin', async () => {
    expect(await run('id')).toContain('refused the connection');
    const other = await admin.post('/assets/assets/', newAsset('other'));
    for (const [caller, change] of [
      [admin, {}],
      [runner, { hosts: [asset.id, other.id] }],
      [runner, { run_as: other.id }],
    ] as const)
      expect((await caller.send('POST', '/ops/command-executions/', { ...body('id'), ...change })).body).toHaveProperty(
        'hosts',
      );
    await admin.patch('/settings/setting/?category=security', { SECURITY_COMMAND_EXECUTION: false });
    expect((await runner.send('POST', '/ops/command-executions/', body('id'))).status).toBe(403);
  });

  test('take each host by the rules that reach it, and count those that none gives the system user', async () => {
    const other = await admin.post('/assets/system-users/', newSystemUser('other'));
    const rack = await admin.post('/assets/nodes/', { value: 'rack' });
    const add = async (name: string, extra = {}) => (await admin.post('/assets/assets/', newAsset(name, extra))).id;
    const racked = await add('racked', { nodes: [rack.id] });
    const idle = await add('idle', { nodes: [rack.id], is_active: false });
    const asOther = await add('as-other');
    const outside = await add('outside');
    const grant = (name: string, members: object) =>
      admin.post('/perms/asset-permissions/', { name, users: [runner.id], ...members });
    await grant('rack', { nodes: [rack.id], system_users: [deploy.id] });
    await grant('as other', { assets: [asOther], system_users: [other.id] });
    const send = (hosts: string[]) => runner.send('POST', '/ops/command-executions/', { ...body('id'), hosts });
    expect((await send([asset.id, racked, idle, asOther, outside])).body.hosts).toEqual([expect.stringContaining('3')]);
    expect((await send([asset.id, racked])).status).toBe(201);
  });

  test('that are stopped while their hosts are checked ask no reviewer', async () => {
    const reviewer = await person('reviewer');
    await addRules({ content: 'reboot', action: 2, reviewers: [reviewer.id] });
    const { id } = await runner.post('/ops/command-executions/', body('reboot'));
    await eventually(async () => expect(await reviewer.get('/tickets/tickets/?status=open')).toHaveLength(1));
    const again = randomUUID();
    server.asSystem((context) => {
      const entries = context.records('batchCommandLogs');
      startCommand(context, entries.insert({ ...entries.get(id), id: again }), [asset.id]);
      stopJob(context, again);
    });
    expect(await logOf(admin, again)).toMatch(/stopped/i);
    expect(await reviewer.get('/tickets/tickets/')).toHaveLength(1);
  });

  test('an allowed command does not carry a denied one, and the refusal is on record', async () => {
    await addRules({ content: 'ls', priority: 10, action: 1 }, { content: 'rm', priority: 20, action: 0 });
    const users = (await admin.get('/users/users/?username=admin')).map(({ id }) => id);
    await admin.patch('/notifications/system-msg-subscription/CommandExecutionAlert/', { users });
    expect(await run('ls')).toContain('refused the connection');
    for (const command of ['ls; rm x', 'ls\nrm x', 'ls $(rm x)'])
      expect(await run(command)).toBe('A command filter forbids “rm x”. Nothing was run.\n');
    expect((await admin.get('/audits/command-execution-logs/'))[0]).toMatchObject({
      is_success: false,
      outcome_display: 'Refused',
      result: { error: expect.stringContaining('forbids') },
    });
    expect((await admin.get('/notifications/site-message/'))[0].subject).toContain('runner');
  });

  test('wait for their reviewers, and for the grant to still hold', async () => {
    const reviewer = await person('reviewer');
    await addRules({ content: 'reboot', action: 2, reviewers: [reviewer.id] });
    const [rejected] = await Promise.all([run('reboot'), decide(reviewer, 'reject')]);
    expect(rejected).toContain('reviewer(reviewer) rejected the ticket. Nothing was run');
    const [approved, ticket] = await Promise.all([run('reboot now'), decide(reviewer, 'approve')]);
    expect(approved).toContain('refused the connection');
    expect(ticket.meta.apply_run_command).toBe('reboot now');
    const logged = await admin.get(`/audits/command-execution-logs/?user__username=runner&asset=${asset.hostname}`);
    expect(logged.map((entry) => entry.outcome_display)).toEqual([
      'Approved by reviewer(reviewer)',
      'Refused by reviewer(reviewer)',
    ]);

    await admin.post('/acls/login-asset-acls/', {
      name: 'all',
      reviewers: [reviewer.id],
      users: { username_group: ['*'] },
      assets: { hostname_group: ['*'], ip_group: ['*'] },
      system_users: { name_group: ['*'], username_group: ['*'], protocol_group: ['ssh'] },
    });
    const { id } = await runner.post('/ops/command-executions/', body('id'));
    await eventually(async () => expect(await reviewer.get('/tickets/tickets/?status=open')).toHaveLength(1));
    await admin.delete(`/perms/asset-permissions/${permission.id}/`);
    expect((await decide(reviewer, 'approve')).type).toBe('login_asset_confirm');
    expect(await logOf(runner, id)).toContain('may no longer run commands');
  });

  test('stop waiting when the login rule no longer matches any of their hosts', async () => {
    const reviewer = await person('reviewer');
    const rule = { name: 'all', reviewers: [reviewer.id], users: {}, assets: {}, system_users: {} };
    const path = `/acls/login-asset-acls/${(await admin.post('/acls/login-asset-acls/', rule)).id}/`;
    const { id } = await runner.post('/ops/command-executions/', body('id'));
    await eventually(async () => expect(await reviewer.get('/tickets/tickets/?status=open')).toHaveLength(1));
    await admin.patch(path, { assets: { hostname_group: ['elsewhere'] } });
    expect(await logOf(runner, id)).toContain('no longer applies');
  });

  test('a log is for those whom it concerns', async () => {
    const silent = await startSilentHost();
    const { task } = await admin.post(`/assets/assets/${asset.id}/tasks/`, { action: 'test' });
    await logOf(admin, task);
    await admin.patch(`/assets/assets/${asset.id}/`, { protocols: [`ssh/${silent.port}`] });
    const { id: command } = await runner.post('/ops/command-executions/', { ...body('secret-plan'), id: task });
    const elsewhere = (await admin.post('/orgs/orgs/', { name: 'Elsewhere' })).id;
    await admin.in(elsewhere).post('/users/users/', newUser('outsider', { org_roles: ['Admin'] }));
    const callers = {
      runner,
      manager: await person('manager', { org_roles: ['Admin'] }),
      auditor: await person('auditor', { org_roles: ['Auditor'] }),
      colleague: await person('colleague'),
      outsider: (await server.signIn('outsider')).in(elsewhere),
    };
    const readers = async (id: string) => {
      const names = [];
      for (const [name, caller] of Object.entries(callers)) {
        const socket = await caller.connect('/ws/ops/tasks/log/');
        socket.send({ task: id });
        await eventually(() => expect(socket.frames).not.toEqual([]));
        const { status } = await caller.send('GET', `/ops/celery/task/${id}/log/`);
        expect(socket.frames[0].state === 'unknown').toBe(status === 404);
        if (status === 200) names.push(name);
      }
      return names;
    };
    expect(await readers(task)).toEqual(['manager']);
    expect(await readers(command)).toEqual(['runner', 'manager', 'auditor']);
    expect(await readers('..%2Fgatehouse')).toEqual([]);
    for (const name of ['auditor', 'colleague', 'outsider']) {
      expect((await callers[name].send('POST', `/gatehouse/jobs/${command}/stop/`)).status).toBe(404);
      expect(await callers[name].get('/ops/command-executions/')).toEqual([]);
    }
    await silent.stop();
  });
});

describe('plans', () => {
  const plan = (extra = {}) => ({
    name: 'p',
    username: 'app',
    password_strategy: 'random_all',
    assets: [asset.id],
    ...extra,
  });

  test('follow their schedule, and make one run of those that were missed', async () => {
    const { id } = await admin.post(`${PLANS}/plan/`, plan({ interval: 2 }));
    await admin.post('/xpack/gathered-user/tasks/', { name: 'g', nodes: asset.nodes, crontab: '0 * * * *' });
    const doomed = await admin.post('/assets/assets/', newAsset('doomed'));
    await admin.post(`${PLANS}/plan/`, plan({ name: 'empty', assets: [doomed.id], interval: 5 }));
    await admin.delete(`/assets/assets/${doomed.id}/`);
    const runsAfter = async (hours: number) => {
      server.advanceClock(hours * HOUR);
      await server.tick();
      return [
        (await admin.get(`${PLANS}/plan-execution/?plan_id=${id}`)).length,
        (await admin.get('/xpack/gathered-user/task-executions/')).length,
      ];
    };
    expect([await runsAfter(1), await runsAfter(1), await runsAfter(7)]).toEqual([
      [0, 1],
      [1, 2],
      [2, 3],
    ]);
    expect((await admin.get(`${PLANS}/plan-execution/`))[0]).toMatchObject({
      trigger: 'timing',
      result_summary: { failed: 1 },
    });
    expect(await logOf(admin, (await admin.get('/gatehouse/jobs/?name=empty'))[0].id)).toContain('covers no account');
  });

  test('with a schedule need targets, and show what goes wrong later', async () => {
    const empty = await admin.post(`/assets/nodes/${asset.nodes[0]}/children/`, { value: 'empty' });
    const attrs = { host: '127.0.0.1', port: await freePort(), database: 'orders' };
    const app = await admin.post('/applications/applications/', { name: 'db', category: 'db', type: 'mysql', attrs });
    const reader = await admin.post('/assets/system-users/', newSystemUser('reader', { protocol: 'mysql' }));
    const onDatabase = { name: 'd', type: 'mysql', password: 'Next-1', apps: [app.id], system_users: [reader.id] };
    const assetPlans = `${PLANS}/plan/`;
    const appPlans = `${PLANS}/app-plan/`;
    const gathering = '/xpack/gathered-user/tasks/';
    for (const [path, values, field] of [
      [assetPlans, plan({ assets: [] }), 'assets'],
      [assetPlans, plan({ assets: [], nodes: [empty.id] }), 'assets'],
      [appPlans, { ...onDatabase, apps: [] }, 'apps'],
      [appPlans, { ...onDatabase, system_users: [] }, 'system_users'],
      [gathering, { name: 'g', nodes: [empty.id] }, 'nodes'],
    ] as const) {
      expect((await admin.send('POST', path, values)).body).toEqual({
        [field]: [expect.stringContaining('switch the schedule off')],
      });
      const { id } = await admin.post(path, { ...values, is_periodic: false });
      expect((await admin.send('PATCH', `${path}${id}/`, { is_periodic: true })).status).toBe(400);
      await admin.delete(`${path}${id}/`);
    }

    const { id } = await admin.post(assetPlans, plan());
    await admin.post(appPlans, onDatabase);
    await admin.post(gathering, { name: 'g', nodes: asset.nodes });
    expect((await admin.send('PATCH', `${assetPlans}${id}/asset/remove/`, { assets: [asset.id] })).status).toBe(400);
    const problems = () =>
      Promise.all([assetPlans, appPlans, gathering].map(async (path) => (await admin.get(path))[0].problem));
    expect(await problems()).toEqual(['', '', '']);
    server.advanceClock(24 * HOUR);
    await server.tick();
    admin = await server.signIn('admin');
    expect(await problems()).toEqual([
      expect.stringMatching(/failed for 1 of 1. web: .*refused the connection/),
      expect.stringMatching(/failed for 1 of 1. db: .*refused the connection/),
      expect.stringContaining('last run did not succeed'),
    ]);
    await admin.patch(`/assets/assets/${asset.id}/`, { is_active: false });
    await admin.delete(`/assets/system-users/${reader.id}/`);
    expect(await problems()).toEqual(Array(3).fill(expect.stringContaining('Scheduled runs cannot start')));
  });

  const FAULTS = [
    [{ username: `a'; $(id)` }, 'username'],
    [{ username: '-o' }, 'username'],
    [{ username: '0' }, 'username'],
    [{ password_strategy: 'custom' }, 'password'],
    [{ password_strategy: 'custom', password: 'x\nroot:y' }, 'password'],
    [{ is_password: false }, 'is_password'],
    [{ is_ssh_key: true, private_key: 'no key' }, 'private_key'],
    [{ password_rules: { length: 5 } }, 'password_rules'],
    [{ interval: null }, 'crontab'],
  ];

  test('refuse bad values on their field', async () => {
    for (const [values, field] of FAULTS)
      expect([values, ...Object.keys((await admin.send('POST', `${PLANS}/plan/`, plan(values))).body)]).toEqual([
        values,
        field,
      ]);
  });

  test('change their members, and retry nothing that has left them', async () => {
    const { id } = await admin.post(`${PLANS}/plan/`, plan({ is_periodic: false }));
    await runJob(admin, `${PLANS}/plan-execution/`, { plan: id });
    const [subtask] = await admin.get(`${PLANS}/plan-execution-subtask/`);
    const retry = async () => (await admin.send('PUT', `${PLANS}/plan-execution-subtask/${subtask.id}/`)).status;
    await admin.patch(`${PLANS}/plan/${id}/asset/remove/`, { assets: [asset.id] });
    expect([await admin.get(`${PLANS}/plan/${id}/assets/`), await retry()]).toEqual([[], 409]);
    await admin.patch(`${PLANS}/plan/${id}/nodes/?action=add`, { nodes: asset.nodes });
    expect([await admin.get(`${PLANS}/plan/${id}/assets/`), await retry()]).toMatchObject([[{ hostname: 'web' }], 200]);
  });

  test('draw passwords with every kind of character', () => {
    for (let round = 0; round < 200; round += 1)
      expect(drawPassword({ length: 6, symbol_set: '#' })).toMatch(
        /^(?=.*[a-z])(?=.*[A-Z])(?=.*\d)(?=.*#)[a-zA-Z].{5}$/,
      );
  });
});
