import { generateKeyPair, readPublicKey } from '@server/adapters/sshKeys';
import { storeSettings } from '@server/domains/settings/values';
import { prepareDomains } from '@server/engine/work/system';
import { ROOT_PASSWORD } from '@testing/openSsh';
import { freePort } from '@testing/ports';
import { eventually, newSystemUser, newUser } from '@testing/server';
import { type SshEstate, startSshEstate } from '@testing/sshEstate';
import { openShell } from '@testing/terminal';

const KEYS = '/home/deploy/.ssh/authorized_keys';

let estate: SshEstate;
let admin: SshEstate['admin'];
let root: string;

beforeAll(async () => {
  estate = await startSshEstate();
  ({ admin } = estate);
  estate.server.asSystem((context) => storeSettings(context, { SECURITY_VIEW_AUTH_NEED_MFA: false }));
  root = (await admin.post('/assets/system-users/', newSystemUser('root', { type: 'admin', password: ROOT_PASSWORD })))
    .id;
});
afterAll(() => estate.stop());

async function addLeaver(username: string, systemUsers = [estate.deploy]) {
  const { id } = await admin.post('/users/users/', newUser(username, { org_roles: ['Admin'] }));
  const web = await estate.addHost({ users: [id], system_users: systemUsers });
  await admin.patch(`/assets/assets/${web.id}/`, { admin_user: root });
  const path = `/gatehouse/users/${id}/offboarding/`;
  const settled = async () => {
    await eventually(async () => {
      const { hosts, secrets } = (await admin.get(path)).offboarding;
      const states = [...hosts, ...secrets].map(({ state }) => state);
      expect(states.filter((state) => state === 'waiting' || state === 'rotating')).toEqual([]);
      expect(hosts.filter(({ state, date_next }) => state === 'checked' && date_next)).toEqual([]);
    });
    return (await admin.get(path)).offboarding;
  };
  return { id, web, path, settled, api: await estate.server.signIn(username) };
}

const newKey = (comment: string) => generateKeyPair(comment).public.trim();
const printOf = (key: string) => readPublicKey(key)?.sha256;

test('deactivating ends shells and SSH connections at once, even when it is undone', async () => {
  const { id, web, api } = await addLeaver('bob');
  await estate.listener.addKey(api);
  const shell = await openShell(api, web.id);
  const client = estate.listener.beginSsh([`bob@deploy@${web.name}@gatehouse`, 'sleep 4321']);
  await web.live('commands');
  await admin.patch(`/users/users/${id}/`, { is_active: false });
  await admin.patch(`/users/users/${id}/`, { is_active: true });
  await Promise.all([shell.closed, client.done]);
  await eventually(async () =>
    expect(await web.sessions()).toMatchObject([{ end_reason: 'deactivated' }, { end_reason: 'deactivated' }]),
  );
});

test('finds what they left on a host, and removes only what it is asked to', async () => {
  const { host } = estate;
  host.addUser('ann', 'host-secret-1');
  const personal = await estate.addSystemUser('own', { username: '', username_same_with_user: true });
  const { web, api, path, settled } = await addLeaver('ann', [estate.deploy, personal]);
  const [current, former, typed, colleague] = ['current', 'former', 'typed', 'colleague'].map(newKey);
  const gatehouses = generateKeyPair('service');
  await estate.addSystemUser('service', { password: '', private_key: gatehouses.private });
  for (const public_key of [current, gatehouses.public]) await api.post('/gatehouse/public-keys/', { public_key });
  await api.delete(`/gatehouse/public-keys/${(await api.post('/gatehouse/public-keys/', { public_key: former })).id}/`);
  await admin.post('/gatehouse/public-keys/', { public_key: colleague });
  const staying = [`${colleague} once ${current}`, `# ${former}`, gatehouses.public.trim()];
  host.run(
    `su deploy -c 'mkdir -p ~/.ssh; touch ${KEYS}; chmod 600 ${KEYS}'; printf '%s\\n' "$@" >${KEYS}`,
    ...staying,
    `command="echo ssh-rsa AAAAfake",no-pty ${current}`,
    former,
  );
  host.run(`su other -c 'setsid sleep 7001 >/dev/null 2>&1 &'`);
  const shared = await openShell(api, web.id, { systemUser: estate.deploy });
  await shared.type(`echo ${typed} >>${KEYS}\r`);
  await shared.type(
    `ssh-keygen -q -t ed25519 -N '' -f ~/k; cat ~/k.pub >>${KEYS}; setsid sleep 7002 >/dev/null 2>&1\r`,
  );
  const own = await openShell(api, web.id, { systemUser: personal });
  await own.type('setsid sleep 7003 >/dev/null 2>&1\r');
  const planted = host.run('cat /home/deploy/k.pub');
  const before = host.run(`cat ${KEYS}`);

  await admin.post(path, {});
  const [checked] = (await settled()).hosts;
  expect(checked).toMatchObject({ state: 'checked', cause: '' });
  const ofKind = (wanted: string) => checked.findings.filter(({ kind }) => kind === wanted);
  expect(ofKind('key').map(({ name, clue, state }) => [name, clue, state])).toEqual([
    [printOf(gatehouses.public), 'profile', 'kept'],
    [printOf(current), 'profile', 'found'],
    [printOf(former), 'profile', 'found'],
    [printOf(typed), 'typed', 'found'],
    [printOf(planted), 'lastAdded', 'found'],
  ]);
  expect(ofKind('account')).toMatchObject([{ account: 'ann', clue: 'personal' }]);
  const sleepers = ofKind('process').filter(({ detail }) => detail.startsWith('sleep 700'));
  expect(sleepers).toMatchObject([
    { detail: 'sleep 7002', clue: 'duringSession' },
    { detail: 'sleep 7003', clue: 'ownAccount' },
  ]);
  expect(host.run(`cat ${KEYS}`)).toBe(before);

  const remove = (findings) =>
    admin.send('POST', `${path}removals/`, { findings: findings.map(({ id }) => ({ host: checked.id, id })) });
  expect((await remove([ofKind('key')[0]])).status).toBe(400);
  const wanted = [...ofKind('key').slice(1), ...ofKind('account'), sleepers[0]];
  host.run(`su deploy -c 'setsid sleep 7004 >/dev/null 2>&1 &'`);
  await remove(wanted);
  const { findings } = (await settled()).hosts[0];
  expect(findings.filter(({ id }) => wanted.some((each) => each.id === id))).toMatchObject(
    wanted.map(() => ({ state: 'removed', cause: '' })),
  );
  expect(host.run(`cat ${KEYS}`)).toBe(staying.join('\n'));
  expect(host.run(`stat -c %U:%a ${KEYS} /home/ann`)).toBe('deploy:600\nroot:700');
  expect(host.run('getent passwd ann || true; ps -A -o args= | grep "^sleep 700"')).toBe('sleep 7001\nsleep 7004');
});

test('names a host that it cannot reach, tries again after a restart, and rotates what they saw', async () => {
  const { server, host } = estate;
  host.addUser('report', 'host-secret-1');
  const systemUser = await estate.addSystemUser('report');
  const { web, api, path, settled } = await addLeaver('cay', [systemUser]);
  await openShell(api, web.id);
  const [account] = await admin.get(`/assets/accounts/?asset=${web.id}&username=report`);
  await api.get(`/assets/account-secrets/${account.id}/`);
  await admin.patch(`/assets/assets/${web.id}/`, { protocols: [`ssh/${await freePort()}`] });
  await admin.post(path, {});
  expect((await settled()).hosts).toMatchObject([{ state: 'unreachable', date_checked: null }]);
  expect((await admin.get(`${path}report/`)).summary.join('\n')).toContain(`Not checked: ${web.name}.`);

  await admin.patch(`/assets/assets/${web.id}/`, host.asset);
  server.asSystem(prepareDomains);
  server.advanceClock(61_000);
  await server.tick();
  expect((await settled()).hosts).toMatchObject([{ state: 'checked' }]);

  const hash = host.run('getent shadow report');
  await admin.post(`${path}rotations/`, { secrets: [account.id] });
  expect((await settled()).secrets).toMatchObject([{ name: `report@${web.name}`, state: 'rotated' }]);
  expect(host.run('getent shadow report')).not.toBe(hash);
});

test('rotating a key that they saw takes the old one off the host', async () => {
  const { host } = estate;
  const old = generateKeyPair('added-by-gatehouse');
  host.addUser('keyed', 'unknown-1');
  host.run(`su keyed -c "mkdir ~/.ssh; echo '$1' >~/.ssh/authorized_keys"`, old.public.trim());
  const systemUser = await estate.addSystemUser('keyed', { password: '', private_key: old.private });
  const { web, api, path, settled } = await addLeaver('dee', [systemUser]);
  const [account] = await admin.get(`/assets/accounts/?asset=${web.id}&username=keyed`);
  await api.get(`/assets/account-secrets/${account.id}/`);
  await admin.post(path, {});
  await admin.post(`${path}rotations/`, { secrets: [account.id] });
  expect((await settled()).secrets).toMatchObject([{ state: 'keyReplaced' }]);
  const { public_key } = await admin.get(`/assets/account-secrets/${account.id}/`);
  expect(host.run('cat ~keyed/.ssh/authorized_keys').split('\n').map(printOf)).toEqual([printOf(public_key)]);
  expect(printOf(public_key)).not.toBe(printOf(old.public));
});
