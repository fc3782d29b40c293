import { randomUUID } from 'node:crypto';
import { answer, confirm, expect, heading, newAsset, newUser, open, palette, rowNames, test } from './support/test';

const DAY = 86_400_000;

test('sentences grant, explain and take away access, and the dashboard sees it ending @core', async ({
  admin: page,
  api,
}) => {
  const name = `dev-${randomUUID().slice(0, 6)}`;
  const user = await api.post('/users/users/', newUser(name));
  const asset = await api.post('/assets/assets/', newAsset('db-01'));
  const account = { name: 'deploy', username: 'deploy', password: 'host-secret-1', auto_push: false };
  const systemUser = await api.post('/assets/system-users/', { ...account, protocol: 'ssh' });

  await palette(page, `grant ${name} db-01 3d`, /Grant to a user.*Asks next/);
  await answer(page, 'deploy');
  await confirm(page, 'db-01');
  const [rule] = await api.get('/perms/asset-permissions/');
  expect(rule).toMatchObject({ users: [user.id], assets: [asset.id], system_users: [systemUser.id] });
  expect((Date.parse(rule.date_expired) - Date.now()) / DAY).toBeCloseTo(3, 1);

  await open(page, '/dashboard');
  await page.getByRole('link', { name: '1 asset permission ends within 7 days' }).click();
  await expect(rowNames(page)).toHaveText([rule.name]);

  await palette(page, `why ${name} db-01`, 'Connection check');
  await expect(page.getByText(/can connect to db-01/)).toBeVisible();
  await palette(page, 'sessions db-01 yesterday', /^Sessions.*db-01/);
  await expect(heading(page)).toContainText('Sessions');

  await palette(page, `禁用${name}`, /^Deactivate/);
  await confirm(page, name);
  expect((await api.get(`/users/users/${user.id}/`)).is_active).toBe(false);
});

test('the ticked assets take a label, and are tested in one job @core', async ({ admin: page, api }) => {
  const label = await api.post('/assets/labels/', { name: 'env', value: 'prod' });
  for (const hostname of ['web-01', 'web-02']) await api.post('/assets/assets/', newAsset(hostname));
  await open(page, '/assets/assets');
  await expect(rowNames(page)).toHaveCount(2);
  await page.keyboard.press('j');
  await page.keyboard.press('ControlOrMeta+a');

  await palette(page, 'label env:prod', /^Add a label.*2 selected/);
  await expect(page.getByText(/^Labelled 2/).first()).toBeVisible();
  expect((await api.get('/assets/assets/')).map(({ labels }) => labels)).toEqual([[label.id], [label.id]]);

  const started = page.waitForResponse('**/assets/assets/tasks/');
  await palette(page, 'Test connectivity');
  expect(await (await started).json()).toEqual({ task: expect.any(String) });
});
