import { poseAsCore } from '@testing/access';
import { server } from '@testing/console';
import { addPerson } from '@testing/people';
import { openConsole } from '@testing/screens';
import { newAsset, newSystemUser } from '@testing/server';
import {
  all,
  click,
  confirm,
  dialog,
  field,
  fill,
  input,
  palette,
  pointAt,
  row,
  rows,
  save,
  see,
  until,
} from '@testing/user';
import { savedBy } from '@testing/windows';

const KEY = 'ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIMZU2YBnVrNbwGBkfB0uGhvPDoAHUdP0T9yRcxJTmq3h ann@laptop';

const { admin } = server;
const copied: string[] = [];

function listen(presence?: object) {
  server.asSystem((context) => {
    context.records('settings').erase({ name: 'SSH_LISTENER' });
    if (presence) context.records('settings').insert({ name: 'SSH_LISTENER', json: JSON.stringify(presence) });
  });
}

beforeAll(async () => {
  const { id } = await addPerson('ann');
  const assets = await admin.post('/assets/assets/', [newAsset('web-01'), newAsset('db-01')]);
  const [deploy, root] = await admin.post('/assets/system-users/', [newSystemUser('deploy'), newSystemUser('root')]);
  await admin.post('/perms/asset-permissions/', [
    { name: 'all', users: [id], assets: assets.map((asset) => asset.id), system_users: [deploy.id] },
    { name: 'db', users: [id], assets: [assets[1].id], system_users: [root.id] },
  ]);
  await admin.patch('/settings/setting/?category=terminal', { TERMINAL_SSH_ADDR: 'ssh.example.test' });
});

beforeEach(() => {
  listen({ host: '0.0.0.0', port: 2222, hostKey: 'ssh-ed25519 AAAA', fingerprint: 'SHA256:abc' });
  Object.defineProperty(window, 'isSecureContext', { value: true, configurable: true });
  const clipboard = { writeText: async (text: string) => void copied.push(text) };
  Object.defineProperty(navigator, 'clipboard', { value: clipboard, configurable: true });
});

test("a host's command is copied at once, and with several accounts after a choice", async () => {
  await openConsole('/', 'ann');
  await pointAt('web-01');
  await palette('Copy SSH command');
  await see('Copied ssh -p 2222 ann@deploy@web-01@ssh.example.test');
  await pointAt('db-01');
  await palette('Copy SSH command');
  await see('SHA256:abc', await dialog('SSH commands for db-01'));
  await click('button', 'Copy for root');
  await until(() =>
    expect(copied).toEqual([
      'ssh -p 2222 ann@deploy@web-01@ssh.example.test',
      'ssh -p 2222 ann@root@db-01@ssh.example.test',
    ]),
  );
});

test('one download holds every host', async () => {
  await openConsole('/', 'ann');
  const config = await savedBy(() => click('button', 'Download SSH config'));
  expect(config).toMatch(/SHA256:abc[^]*HostName ssh\.example\.test\n[^]*Host db-01\n[^]*Host web-01\n/);
  await see('Include gatehouse.conf');
});

test('without a listener, neither is offered', async () => {
  listen();
  await openConsole('/', 'ann');
  await row('web-01');
  expect(all('button', /Connect/).length).toBeGreaterThan(0);
  expect(all('button', /SSH/)).toEqual([]);
});

test('keys are added, checked and deleted in the profile', async () => {
  await openConsole('/users/profile?activeTab=SSHUpdate', 'ann');
  await see('You have no SSH key');
  await palette('Add a key');
  await fill({ public_key: 'not a key' });
  await save();
  await until(async () => expect((await input('public_key')).getAttribute('aria-invalid')).toBe('true'));
  await fill({ public_key: KEY });
  await save();
  await rows('ann@laptop');
  await pointAt('ann@laptop');
  await palette('Delete');
  await confirm('ann@laptop');
  await see('You have no SSH key');
});

test('on a core, the profile has its one key', async () => {
  poseAsCore();
  await openConsole('/users/profile?activeTab=SSHUpdate', 'ann');
  await see('Current key');
  await field('public_key');
});
