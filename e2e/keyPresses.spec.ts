import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { expect, heading, newAsset, newUser, open, rowNames, settled, test } from './support/test';

/** Starts at the dashboard and counts the presses. A chord is one, and typed names and search terms are free. */
async function fromDashboard(page: Page) {
  await open(page, '/');
  await expect(heading(page)).toHaveText('Dashboard');
  const keys = {
    count: 0,
    async press(...presses: string[]) {
      for (const key of presses) await page.keyboard.press(key);
      keys.count += presses.length;
    },
    async enter(text: string) {
      await page.keyboard.type(text);
      await keys.press('Enter');
    },
    async command(text: string) {
      await keys.press('ControlOrMeta+k');
      await keys.enter(text);
    },
  };
  return keys;
}

test('open a host by its address in 2 presses, and switch organisation in 3', async ({
  admin: page,
  api,
  addOrganisation,
}) => {
  await api.post('/assets/assets/', [
    newAsset('longer', { ip: '192.0.2.77' }),
    newAsset('wanted', { ip: '192.0.2.7' }),
  ]);
  const toHost = await fromDashboard(page);
  await toHost.command('192.0.2.7');
  await expect(heading(page)).toContainText('wanted');
  expect(toHost.count).toBeLessThanOrEqual(2);

  await addOrganisation('Lighthouse Bay');
  const toOrganisation = await fromDashboard(page);
  await toOrganisation.command('Lighthouse Bay');
  await expect(page.getByRole('combobox', { name: 'Organisation: Lighthouse Bay' })).toBeVisible();
  expect(toOrganisation.count).toBeLessThanOrEqual(3);
});

test('deactivate every host that matches a search in 12 presses', async ({ admin: page, api }) => {
  await api.post('/assets/assets/', [
    ...Array.from({ length: 40 }, (_, index) => newAsset(`legacy-${index}`)),
    newAsset('current'),
  ]);
  const keys = await fromDashboard(page);
  await keys.press('g', 'a');
  await expect(rowNames(page)).toHaveCount(15);
  await keys.press('/');
  await keys.enter('legacy');
  await expect(page.getByText('40 records')).toBeVisible();
  await keys.press('Escape', 'ControlOrMeta+a', 'ControlOrMeta+a');
  await expect(page.getByText('40 selected')).toBeVisible();
  await keys.command('deactivate');
  await expect(page.getByRole('alertdialog')).toContainText('Deactivate 40 records?');
  await expect(page.getByRole('alertdialog').getByRole('button').first().and(page.locator(':focus'))).toBeEnabled();
  await keys.press('Enter');
  await expect.poll(() => api.get('/assets/assets/?is_active=true')).toMatchObject([{ hostname: 'current' }]);
  expect(keys.count).toBeLessThanOrEqual(12);
});

test('put three hosts in a node in 16 presses', async ({ admin: page, api }) => {
  await api.post(
    '/assets/assets/',
    [...'abcde'].map((name) => newAsset(`host-${name}`)),
  );
  const node = await api.post('/assets/nodes/', { value: 'Quarantine' });
  const keys = await fromDashboard(page);
  await keys.press('g', 'a');
  await expect(rowNames(page)).toHaveCount(5);
  await settled(page);
  await keys.press(...'jxjjxjjx');
  await keys.command('move to a node');
  await keys.enter('quarantine');
  await expect(page.getByRole('alertdialog')).toContainText(/Move 3 assets to .*Quarantine\?/);
  await expect(page.getByRole('alertdialog').getByRole('button').first().and(page.locator(':focus'))).toBeEnabled();
  await keys.press('Enter');
  await expect
    .poll(async () => (await api.get(`/assets/assets/?node_id=${node.id}`)).map(({ hostname }) => hostname))
    .toEqual(['host-a', 'host-c', 'host-e']);
  expect(keys.count).toBeLessThanOrEqual(16);
});

test("export one user's failed logins of the last week in 12 presses", async ({ admin: page, api, request }) => {
  const [forgetful, other] = await api.post('/users/users/', [newUser('forgetful'), newUser('another')]);
  for (const [{ username }, password] of [
    [forgetful, 'wrong-1'],
    [forgetful, 'wrong-2'],
    [other, 'wrong-3'],
    [forgetful, newUser('').password],
  ])
    await request.post('/api/v1/authentication/auth/', { data: { username, password } });
  const keys = await fromDashboard(page);
  await keys.press('g', 'l');
  await expect(rowNames(page).first()).toBeVisible();
  await keys.press('/');
  await keys.enter('user:forgetful status:failed since:7d');
  await expect(rowNames(page)).toHaveText(['forgetful', 'forgetful']);
  await keys.press('Escape', 'Shift+E');
  await expect(page.getByRole('dialog').getByRole('button', { name: 'Export' })).toBeFocused();
  const [download] = await Promise.all([page.waitForEvent('download'), keys.press('Enter')]);
  const lines = readFileSync(await download.path(), 'utf8')
    .trim()
    .split('\n')
    .slice(1);
  expect(lines).toEqual([expect.stringMatching(/forgetful.*Failed/), expect.stringMatching(/forgetful.*Failed/)]);
  expect(keys.count).toBeLessThanOrEqual(12);
});
