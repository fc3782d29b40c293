import { screen } from '@testing-library/react';
import { server } from '@testing/console';
import { openConsole } from '@testing/screens';
import { newAsset, newSystemUser } from '@testing/server';
import { click, field, fieldNow, fill, find, palette, pick, pointAt, row, rows, save, see, until } from '@testing/user';
import { logOpenedBy } from '@testing/windows';

const { admin } = server;

const runNow = () => logOpenedBy(() => click('button', 'Run now'));

async function saveAndOpen(name: string) {
  await save();
  await click('link', name, await row(name));
  await find('heading', new RegExp(name));
}

// They have no privileged user, so no job goes as far as connecting.
beforeAll(() =>
  admin.post(
    '/assets/assets/',
    ['lab-1', 'lab-2'].map((name) => newAsset(name, { nodes_display: ['Lab'] })),
  ),
);

test('a scheduled plan that has lost its targets says so, in the list and on its page', async () => {
  const asset = await admin.post('/assets/assets/', { hostname: 'web', ip: '192.0.2.1', platform: 'Linux' });
  const values = { name: 'Nightly', username: 'root', password_strategy: 'random_all', assets: [asset.id] };
  const plan = await admin.post('/xpack/change-auth-plan/plan/', values);
  await admin.delete(`/assets/assets/${asset.id}/`);
  for (const path of ['/accounts/change-auth-plan', `/accounts/change-auth-plan/plan/${plan.id}`]) {
    const view = await openConsole(path);
    expect(await screen.findByText(/^Scheduled runs cannot start. There is no active asset/)).toBeInTheDocument();
    view.unmount();
  }
});

test('a plan of random passwords is made and run, and a failed account is tried again', async () => {
  await openConsole('/accounts/change-auth-plan/plan/create');
  await fill({ name: 'Quarterly', username: 'app' });
  await pick('nodes', 'Lab');
  await save();
  await see('This field is required.', await field('password'));
  await click('radio', 'A random password for each');
  expect(fieldNow('password')).toBeUndefined();
  await fill({ 'password_rules.length': 20 });
  await saveAndOpen('Quarterly');
  expect(await admin.get('/xpack/change-auth-plan/plan/?name=Quarterly')).toMatchObject([
    { password_rules: { length: 20 }, nodes_amount: 1, interval: 24 },
  ]);
  expect(await runNow()).toContain('lab-1 · app: This asset has no privileged user');
  await click('tab', 'Assets');
  await rows('lab-1', 'lab-2');
  await click('tab', 'Runs');
  await click('link', undefined, await row('0 / 2 / 2'));
  await click('tab', 'Accounts');
  await pointAt('lab-1');
  expect(await logOpenedBy(() => palette('Retry'))).toContain('Succeeded: 0. Failed: 1.');
});

test('a database plan is offered for the kinds that the server can change, and keeps to the allowed addresses', async () => {
  const attrs = { host: '192.0.2.9', port: 3306, database: 'orders' };
  const database = { name: 'Orders', category: 'db', type: 'mysql', attrs };
  await admin.post('/applications/applications/?type=mysql', database);
  await admin.post('/assets/system-users/', newSystemUser('reporting', { protocol: 'mysql' }));
  await openConsole('/accounts/change-auth-plan/app-plan');
  await click('button', 'Create');
  await until(async () => expect(await find('menuitem', /Oracle/)).toHaveAttribute('aria-disabled', 'true'));
  await click('menuitem', /MySQL/);
  await fill({ name: 'Orders password', password: 'Given-by-hand-1' });
  await pick('apps', 'Orders');
  await pick('system_users', 'reporting');
  await saveAndOpen('Orders password');
  expect(await runNow()).toContain('--dial-only');
});

test('a gathering task is made and run, and lists its run', async () => {
  await openConsole('/accounts/gathered-user/tasks/create');
  await fill({ name: 'Lab accounts' });
  await pick('nodes', 'Lab');
  await saveAndOpen('Lab accounts');
  expect(await runNow()).toContain('Gather users: Lab accounts');
  await click('tab', 'Runs');
  await row('Failed');
});
