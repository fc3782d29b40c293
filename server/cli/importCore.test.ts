/** @zone UTC */
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DEFAULT_ORGANISATION_ID } from '@contract/identity/identity';
import { MFA_CODE, startBentCore } from '@testing/bentCore';
import { newAsset, newSystemUser, newUser, PASSWORD } from '@testing/server';
import { revealOnAsset } from '../domains/assets/accounts';
import { accessTo } from '../domains/permissions/access';
import { settingsOf, storeSettings } from '../domains/settings/values';
import { factsOf } from '../domains/trail/verifying/evidence';
import { verifyTrail } from '../domains/trail/verifying/verifier';
import { asSystem } from '../engine/work/system';
import { createServices, install } from '../installation';
import { claimDataFolder } from '../storage/dataFolder';
import { importCore } from './importCore';
import { parseCommand } from './options';

const inDays = (days: number) => new Date(Date.now() + days * 86_400_000).toISOString();
const week = (value: string) => [0, 1, 2, 3, 4, 5, 6].map((id) => ({ id, value }));

let core: Awaited<ReturnType<typeof startBentCore>>;
let parent: string;
let folder: string;
let made: Awaited<ReturnType<typeof addRecords>>;

async function addRecords(api) {
  const alice = await api.post('/users/users/', newUser('alice'));
  const bob = await api.post('/users/users/', newUser('bob', { name: '张三', org_roles: ['Admin'] }));
  const group = await api.post('/users/groups/', { name: '运维', users: [alice.id] });
  const prod = await api.post('/assets/nodes/', { value: 'prod' });
  const web = await api.post(`/assets/nodes/${prod.id}/children/`, { value: 'web' });
  const domain = await api.post('/assets/domains/', { name: 'dmz' });
  const door = { name: 'door', ip: '192.0.2.2', username: 'jump', password: 'gate-secret', domain: domain.id };
  const gateway = await api.post('/assets/gateways/', door);
  const host = await api.post('/assets/assets/', newAsset('web-01', { nodes: [web.id], domain: domain.id }));
  const other = await api.post('/assets/assets/', newAsset('db-01', { ip: '192.0.2.9' }));
  const deploy = await api.post('/assets/system-users/', newSystemUser('deploy', { auto_push: true }));
  const filter = await api.post('/assets/cmd-filters/', { name: 'careful', system_users: [deploy.id] });
  const rule = await api.post(`/assets/cmd-filters/${filter.id}/rules/`, {
    filter: filter.id,
    type: 'regex',
    content: '^rm',
  });
  const grant = await api.post('/perms/asset-permissions/', {
    name: 'ops',
    user_groups: [group.id],
    nodes: [prod.id],
    system_users: [deploy.id],
    date_start: inDays(-1),
  });
  return { alice, bob, group, prod, web, gateway, host, other, deploy, filter, rule, grant };
}

const grantTo = (user, extra = {}) =>
  core.admin.post('/perms/asset-permissions/', {
    name: `for ${user.username}`,
    users: [user.id],
    assets: [made.other.id],
    system_users: [made.deploy.id],
    date_start: inDays(-2),
    ...extra,
  });

const run = (...flags: string[]) => {
  process.exitCode = undefined;
  return importCore(parseCommand(['import-core', `${core.url}/ui/`, '--data', folder, ...flags], '/') as any);
};

function here(work: (context) => any) {
  const storage = claimDataFolder(folder, undefined);
  try {
    return asSystem(createServices(storage), work);
  } finally {
    storage.close();
  }
}

const loginsOf = (user, asset) =>
  here((context) => accessTo(context, user.id, asset.id).logins.map(({ systemUser }) => systemUser.name));

const everything = () =>
  here((context) =>
    [...context.services.models.values()]
      .filter(({ name, tableName }) => name === tableName)
      .map(({ table }) => context.services.database.all({ text: `select * from ${table}`, parameters: [] })),
  );

beforeEach(async () => {
  core = await startBentCore();
  made = await addRecords(core.admin);
  parent = mkdtempSync(join(tmpdir(), 'gatehouse-'));
  folder = join(parent, 'data');
  jest.replaceProperty(process, 'env', { ...process.env, GATEHOUSE_CORE_PASSWORD: PASSWORD });
  jest.spyOn(process.stderr, 'write').mockReturnValue(true);
});

afterEach(async () => {
  jest.restoreAllMocks();
  process.exitCode = undefined;
  rmSync(parent, { recursive: true });
  await core.close();
});

test('it copies under the same ids, only reads the core, and changes nothing the second time', async () => {
  const east = core.admin.in((await core.admin.post('/orgs/orgs/', { name: '华东' })).id);
  const wang = await east.post('/users/users/', newUser('wang', { org_roles: ['Auditor'] }));
  await core.admin.post('/assets/system-users/', newSystemUser('app', { su_enabled: true, su_from: made.deploy.id }));
  await grantTo(made.bob, { date_expired: inDays(-1) });
  const spare = await core.admin.post('/assets/gateways/', {
    name: 'spare',
    ip: '192.0.2.3',
    domain: made.gateway.domain,
    is_active: false,
  });
  const report = await run();
  expect(report).toContain('Access is the same on both sides: 1 combination');
  expect(report).toMatch(/Sign in as admin with this password, which is shown only once: \S+/);
  expect(process.exitCode).toBeUndefined();
  expect(core.requests.filter((line) => !line.startsWith('GET'))).toEqual(['POST /api/v1/authentication/auth/']);
  expect(loginsOf(made.alice, made.host)).toEqual(['deploy']);
  expect(loginsOf(made.bob, made.other)).toEqual([]);
  here((context) => {
    expect(context.lookup('assetPermissions', made.grant.id)).toMatchObject({ actions: 255, allows_forwarding: false });
    expect(context.lookup('users', made.bob.id)).toMatchObject({ name: '张三', password_hashes: [] });
    expect(context.records('organisationMembers').all({ user: wang.id })).toMatchObject([{ role: 'Auditor' }]);
    expect(context.lookup('gateways', made.gateway.id).password.reveal()).toBe('gate-secret');
    expect(context.lookup('gateways', spare.id).is_active).toBe(false);
    const deploy = context.lookup('systemUsers', made.deploy.id);
    expect([deploy.password.reveal(), deploy.auto_push, deploy.cmd_filters]).toEqual([
      'host-secret-1',
      false,
      [made.filter.id],
    ]);
    expect(context.records('systemUsers').named({ name: 'app' })).toMatchObject({
      su_enabled: true,
      su_from: deploy.id,
    });
    expect(context.records('operationLogs').count({ resource_id: made.grant.id })).toBe(1);
  });
  const trail = here(({ services }) => verifyTrail(services.database, factsOf(services), {}));
  expect([trail.faultCount, trail.rows > 20]).toEqual([0, true]);
  expect(readFileSync(join(folder, 'gatehouse.sqlite')).includes('host-secret-1')).toBe(false);

  const before = everything();
  expect(await run()).toMatch(/Grants +0 +0 +0 +2/);
  expect(everything()).toEqual(before);
});

test('a dry run reports the same, and leaves a new folder unmade and a filled one as it was', async () => {
  expect(await run('--dry-run')).toMatch(/Would import[^]*Assets +2 +0 +0 +0/);
  expect(existsSync(folder)).toBe(false);
  await run();
  await grantTo(made.bob);
  const before = everything();
  expect(await run('--dry-run')).toMatch(/Grants +1 +0 +0 +1/);
  expect(everything()).toEqual(before);
});

test('a second run follows the core, and keeps what was changed or deleted here', async () => {
  const { alice, bob, group, host, other, web, grant } = made;
  const carol = await core.admin.post('/users/users/', newUser('carol'));
  const revokedHere = await grantTo(alice);
  const revokedThere = await grantTo(bob);
  await run();
  here((context) => {
    context.records('assetPermissions').remove(context.lookup('assetPermissions', revokedHere.id));
    context.records('assets').update(context.lookup('assets', host.id), { comment: 'ours', number: 'A' });
  });
  await core.admin.delete(`/perms/asset-permissions/${revokedThere.id}/`);
  await core.admin.patch(`/users/groups/${group.id}/`, { users: [carol.id] });
  await core.admin.patch(`/assets/assets/${host.id}/`, { ip: '192.0.2.77', number: 'B' });
  await core.admin.patch(`/users/users/${bob.id}/`, { org_roles: ['User'] });
  const report = await run();
  expect(report).toContain('Its number was changed on both sides, and stays as it is here.\n    web-01');
  expect(report).toContain('alice as deploy(deploy) on db-01 [Default]\n    core: connect');
  expect(process.exitCode).toBe(2);
  expect([loginsOf(alice, other), loginsOf(bob, other), loginsOf(alice, host)]).toEqual([[], [], []]);
  expect(loginsOf(carol, host)).toEqual(['deploy']);
  here((context) => {
    expect(context.lookup('assets', host.id)).toMatchObject({ ip: '192.0.2.77', comment: 'ours', number: 'A' });
    expect(context.records('organisationMembers').all({ user: bob.id })).toMatchObject([{ role: 'User' }]);
    expect(context.lookup('assetPermissions', grant.id).is_active).toBe(true);
  });

  const [root] = await core.admin.get('/assets/nodes/?key=1');
  await core.admin.put(`/assets/nodes/${root.id}/children/add/`, { nodes: [web.id] });
  await run();
  expect(loginsOf(carol, host)).toEqual([]);
});

test('a namesake here gains nothing, and a default organisation that is in use stays apart', async () => {
  const [root] = await core.admin.get('/assets/nodes/?key=1');
  await grantTo(await core.admin.get('/users/profile/'), { nodes: [root.id] });
  const local = here((context) => {
    install(context, PASSWORD);
    storeSettings(context, { EMAIL_HOST: '127.0.0.1' });
    const platform = context.records('platforms').named({ name: 'Linux' }).id;
    const asset = context.records('assets').create({ hostname: 'ours', ip: '192.0.2.5', platform });
    const alice = context
      .records('users')
      .create({ name: 'A', username: 'ALICE', email: 'a@example.test', source: 'ldap' });
    return { asset, alice, admin: context.records('users').named({ username: 'admin' }) };
  });
  const report = await run();
  expect(report).toContain('Its username is "admin-core" here');
  expect(report).toContain('Its name is "Default (2)" here');
  expect([loginsOf(local.alice, made.host), loginsOf(local.admin, made.host)]).toEqual([[], []]);
  expect(loginsOf(made.alice, made.host)).toEqual(['deploy']);
  expect(loginsOf(await core.admin.get('/users/profile/'), local.asset)).toEqual([]);
  here((context) => {
    expect(context.lookup('users', made.alice.id)).toMatchObject({
      username: 'alice-core',
      email: expect.stringMatching(/\.invalid$/),
    });
    expect(context.lookup('assets', made.host.id).org_id).not.toBe(DEFAULT_ORGANISATION_ID);
    expect(context.unscoped().records('waitingMails').count()).toBe(0);
  });
});

test('of two names that are one here the second gets another, and its login rule still holds it', async () => {
  await grantTo(made.bob, { assets: [made.host.id, made.other.id] });
  await core.admin.post('/acls/login-asset-acls/', {
    name: 'Ask first',
    users: { username_group: ['*'] },
    assets: { ip_group: ['*'], hostname_group: ['ｄｂ-01'] },
    system_users: { name_group: ['*'], username_group: ['*'], protocol_group: ['*'] },
    reviewers: [made.alice.id],
  });
  core.bends['/assets/assets/'] = ({ id }) => (id === made.host.id ? { hostname: 'ｄｂ-01' } : {});
  expect(await run()).toContain('Its hostname is "ｄｂ-01 (2)" here');
  expect(here((context) => accessTo(context, made.bob.id, made.host.id).logins[0].approval.name)).toBe('Ask first');
});

test.each(['(?i)^rm', '\\Arm'])(
  'no grant gives a system user whose deny rule %s cannot come, until it can',
  async (content) => {
    core.bends['/rules/'] = () => ({ content });
    const report = await run();
    expect(report).toMatch(/Kept out of every grant.*\n +deploy/);
    expect(report).toContain('here: no access');
    expect(loginsOf(made.alice, made.host)).toEqual([]);
    core.bends = {};
    await run();
    expect(loginsOf(made.alice, made.host)).toEqual(['deploy']);
  },
);

test('what restricts on a core restricts here', async () => {
  const { alice, bob, filter, rule, host } = made;
  const office = { ip_group: ['10.0.0.0/8'], time_period: week('07:00~18:00') };
  const hours = await core.admin.post('/acls/login-acls/', {
    name: 'office',
    user: bob.id,
    action: 'allow',
    reviewers: [],
    rules: office,
  });
  await core.admin.post('/acls/login-acls/', {
    name: 'never',
    user: alice.id,
    action: 'allow',
    reviewers: [],
    rules: office,
  });
  await core.admin.patch(`/assets/cmd-filters/${filter.id}/`, { is_active: false });
  await core.admin.patch('/settings/setting/?category=security', { SECURITY_LOGIN_IP_BLACK_LIST: ['198.51.100.0/24'] });
  core.bends = {
    '/login-acls/': ({ name }) => (name === 'never' ? { rules: { ip_group: ['*'] } } : {}),
    '/rules/': () => ({ action: 2 }),
    '/gateways/': () => ({ port: 70_000 }),
  };
  await run();
  here((context) => {
    expect(context.lookup('loginRules', hours.id).rules.time_period).toEqual(week('00:00~10:00、23:00~00:00'));
    expect([alice, bob].map(({ id }) => context.lookup('users', id).is_active)).toEqual([false, true]);
    expect(context.lookup('commandFilters', filter.id).is_active).toBe(true);
    expect(context.lookup('commandRules', rule.id).action).toBe(0);
    expect(context.lookup('assets', host.id).is_active).toBe(false);
    expect(settingsOf(context).SECURITY_LOGIN_IP_BLACK_LIST).toEqual(['198.51.100.0/24']);
  });
});

test('an asset login rule that cannot come closes what it held', async () => {
  await core.admin.post('/acls/login-asset-acls/', {
    name: 'Ask first',
    users: { username_group: ['*'] },
    assets: { ip_group: ['*'], hostname_group: ['*'] },
    system_users: { name_group: ['deploy'], username_group: ['*'], protocol_group: ['*'] },
    reviewers: [made.bob.id],
  });
  core.bends['/login-asset-acls/'] = () => ({ reviewers: [] });
  expect(await run()).toContain('after approval\n    here: no access');
  expect(loginsOf(made.alice, made.host)).toEqual([]);
});

test('a bad detail is dropped, a bad record is left out, and names do not steer the terminal', async () => {
  core.bends['/assets/assets/'] = ({ id }) =>
    id === made.host.id ? { public_ip: 'none!' } : { ip: 'a b', hostname: 'x\x1b[2J' };
  const report = await run();
  expect(report).toMatch(/Assets +1 +0 +1 +0/);
  expect(report).toMatch(/Its public_ip could not come.*\n +web-01/);
  expect(report).not.toContain('\x1b');
  expect(loginsOf(made.alice, made.host)).toEqual(['deploy']);
});

test("an account's own secret comes once an MFA code is given, and another username never does", async () => {
  await grantTo(made.bob);
  const [own, foreign] = await core.admin.get(`/assets/accounts/?systemuser=${made.deploy.id}`);
  await core.admin.patch(`/assets/accounts/${own.id}/`, { password: 'own-secret' });
  await core.admin.patch(`/assets/accounts/${foreign.id}/`, { username: 'root' });
  expect(await run()).toContain('The core shows them only after an MFA code');
  core.hasMfa = true;
  await expect(run()).rejects.toThrow('admin has MFA');
  process.env.GATEHOUSE_CORE_MFA_CODE = '000000';
  await expect(run()).rejects.toThrow('it refused the MFA code: Wrong code');
  process.env.GATEHOUSE_CORE_MFA_CODE = MFA_CODE;
  expect(await run()).toMatch(/own secrets +1 +0 +1 +0/);
  here((context) => {
    const links = context.records('accounts');
    expect(revealOnAsset(links.any({ asset: own.asset }), 'password', context)).toBe('own-secret');
    expect(links.any({ asset: foreign.asset }).username).toBe('');
  });
  const before = everything();
  await run();
  expect(everything()).toEqual(before);
});

test('an API key and a token serve in place of the password', async () => {
  const { id, secret } = await core.admin.post('/authentication/access-keys/', {});
  const { token } = await core.server.anonymous.post('/authentication/auth/', {
    username: 'admin',
    password: PASSWORD,
  });
  Object.assign(process.env, { GATEHOUSE_CORE_PASSWORD: '', GATEHOUSE_CORE_TOKEN: token });
  expect(await run('--dry-run')).toContain('Access is the same');
  Object.assign(process.env, { GATEHOUSE_CORE_TOKEN: '', GATEHOUSE_CORE_ACCESS_KEY: `${id}:${secret}` });
  expect(await run('--dry-run')).toContain('Access is the same');
  process.env.GATEHOUSE_CORE_ACCESS_KEY = `${id}:wrong`;
  await expect(run()).rejects.toThrow('it refused the credentials');
});

test('a failure names its cause, and leaves nothing', async () => {
  process.env.GATEHOUSE_CORE_USERNAME = 'bob';
  await expect(run()).rejects.toThrow('bob is no system admin there');
  process.env.GATEHOUSE_CORE_PASSWORD = 'wrong';
  await expect(run()).rejects.toThrow('it refused to sign bob in');
  expect(existsSync(folder)).toBe(false);

  Object.assign(process.env, { GATEHOUSE_CORE_USERNAME: '', GATEHOUSE_CORE_PASSWORD: PASSWORD });
  const server = claimDataFolder(folder, undefined);
  await expect(run()).rejects.toThrow('another Gatehouse is using it');
  server.close();
  // The grants are written last.
  core.bends['/asset-permissions/'] = () => ({ system_users: null });
  await expect(run()).rejects.toThrow('Nothing was imported');
  expect(here((context) => context.unscoped().records('users').count())).toBe(0);
});
