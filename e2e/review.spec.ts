import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { expect, newAsset, newUser, open, pick, rowNames, test } from './support/test';

test('evidence of both forms is made in a worker, downloaded, and compared', async ({ admin: page, api }) => {
  const user = await api.post('/users/users/', newUser(`dana${Date.now()}`));
  const group = await api.post('/users/groups/', { name: 'On call', users: [user.id] });
  const node = await api.post('/assets/nodes/', { value: 'Production' });
  await api.post('/assets/assets/', newAsset('web-01', { nodes: [node.id] }));
  const account = await api.post('/assets/system-users/', { name: 'deploy', username: 'deploy', login_mode: 'manual' });
  const members = { user_groups: [group.id], nodes: [node.id], system_users: [account.id] };
  await api.post('/perms/asset-permissions/', { name: 'On call on production', ...members });
  const exported = async () => {
    const download = page.waitForEvent('download');
    await page.getByRole('button', { name: 'Export the evidence' }).click();
    const path = await (await download).path();
    const sealed = readFileSync(path, 'utf8').replace(/SHA-256,.*\n$/, '');
    const checksum = createHash('sha256').update(sealed).digest('hex');
    await expect(page.getByRole('region', { name: 'Exported' })).toContainText(checksum);
    return path;
  };

  await open(page, '/review/evidence?activeTab=Export');
  const compact = await exported();
  expect(page.workers()).not.toEqual([]);
  await api.post('/assets/assets/', newAsset('web-02', { nodes: [node.id] }));
  await pick(page, 'group', 'On call');
  await expect(page.getByRole('radio', { name: /^Rows/ })).toBeChecked();
  const rows = await exported();

  await page.getByRole('tab', { name: 'Compare' }).click();
  await page.locator('input[type=file]').first().setInputFiles(compact);
  await page.locator('input[type=file]').last().setInputFiles(rows);
  await expect(rowNames(page)).toHaveCount(1);
  await expect(page.getByRole('row', { name: /web-02.*Added.*On call on production/ })).toBeVisible();
  await page.getByRole('tab', { name: 'Export' }).click();
  await page.getByRole('link', { name: 'Connection check' }).click();
  await expect.poll(() => page.workers()).toEqual([]);
});
