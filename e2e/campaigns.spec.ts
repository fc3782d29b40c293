import { connect, PASSWORD } from './support/gatehouse';
import { expect, newAsset, newUser, rowNames, signIn, test } from './support/test';

test('an owner works through their queue by keys and by mouse @embedded', async ({ browser, api, admin }) => {
  const url = new URL(admin.url()).origin;
  const stamp = Date.now();
  const add = (name: string) => api.post('/users/users/', { ...newUser(`${name}${stamp}`), name });
  const ann = await add('ann');
  const bob = await add('bob');
  const owner = await add('olga');
  await (await connect(url, owner.username, PASSWORD)).patch('/users/profile/', { is_first_login: false });
  const group = await api.post('/users/groups/', { name: 'On call', users: [ann.id, bob.id] });
  const node = await api.post('/assets/nodes/', { value: 'Production' });
  await api.put(`/gatehouse/nodes/${node.id}/owners/`, { owners: [owner.id] });
  await api.post('/assets/assets/', newAsset('web-01', { nodes: [node.id] }));
  const account = await api.post('/assets/system-users/', { name: 'deploy', username: 'deploy', login_mode: 'manual' });
  const members = { user_groups: [group.id], nodes: [node.id], system_users: [account.id] };
  await api.post('/perms/asset-permissions/', { name: 'On call on production', ...members });
  const date_due = new Date(stamp + 86_400_000).toISOString();
  const { id } = await api.post('/gatehouse/campaigns/', { name: 'Winter', date_due });
  const campaign = () => api.get(`/gatehouse/campaigns/${id}/`);
  await expect.poll(async () => (await campaign()).state).toBe('open');

  const page = await browser.newPage();
  await signIn(page, url, owner.username, PASSWORD);
  await page.getByRole('button', { name: /My reviews/ }).click();
  await expect(rowNames(page)).toHaveCount(2);
  await rowNames(page).filter({ hasText: 'ann' }).click();
  await page.keyboard.press('Delete');
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText('Can no longer connect to web-01');
  await dialog.getByRole('textbox', { name: 'Comment' }).fill('Left the rota');
  await dialog.getByRole('button', { name: 'Revoke' }).click();
  await expect(rowNames(page)).toHaveText(['bob']);
  await expect(dialog).toBeHidden();
  await page.keyboard.press('j');
  await page.keyboard.press('a');
  await expect(rowNames(page)).toHaveCount(0);
  await page.close();

  expect(await campaign()).toMatchObject({ kept: 1, revoked: 1, undecided: 0 });
  expect((await api.get(`/users/groups/${group.id}/`)).users).toEqual([bob.id]);
});
