import { expect, test } from '@playwright/test';
import { connect, startGatehouse, temporaryFolder } from './support/gatehouse';
import {
  confirm,
  field,
  heading,
  input,
  open,
  palette,
  pick,
  rowNames,
  settled,
  signIn,
  watchProblems,
} from './support/test';

test('an admin adds an account and a task, runs it, and removes the hosts that the cloud has released @embedded', async ({
  browser,
}) => {
  const server = await startGatehouse(['--demo', '--data', temporaryFolder()]);
  const context = await browser.newContext({ baseURL: server.url, locale: 'en-US' });
  try {
    const api = await connect(server.url);
    const [practice] = await api.get('/xpack/cloud/accounts/');
    const page = await context.newPage();
    const problems = watchProblems(page);
    await signIn(page, '/ui/xpack');
    await expect(heading(page)).toHaveText('Cloud centre');
    await open(page, '/xpack/cloud/account/create');
    await input(page, 'provider').fill('Google');
    await page.keyboard.press('Enter');
    await expect(field(page, 'attrs.service_account_key')).toBeVisible();
    await expect(field(page, 'provider')).toContainText('syncs only with AWS');
    await input(page, 'name').fill('Stored only');
    await input(page, 'attrs.service_account_key').fill('not JSON');
    await page.keyboard.press('ControlOrMeta+Enter');
    await expect(field(page, 'attrs.service_account_key')).toContainText('not a valid JSON object');
    const key = {
      name: 'key.json',
      mimeType: 'application/json',
      buffer: Buffer.from('{ "type": "service_account" }'),
    };
    await field(page, 'attrs.service_account_key').locator('[type=file]').setInputFiles(key);
    await expect(input(page, 'attrs.service_account_key')).toHaveValue(/service_account/);
    await page.keyboard.press('ControlOrMeta+Enter');
    await expect(rowNames(page)).toHaveText(['Practice cloud', 'Stored only']);

    await page.getByRole('button', { name: 'Create' }).click();
    await expect(page.getByRole('menuitem')).toHaveCount(13);
    await page.getByRole('menuitem', { name: 'AWS China' }).click();
    await input(page, 'name').fill('Second');
    for (const [name, text] of Object.entries({ ...practice.attrs, access_key_secret: 'any' }))
      await input(page, `attrs.${name}`).fill(String(text));
    await page.keyboard.press('ControlOrMeta+Enter');
    await rowNames(page).getByText('Second').click();
    await page.getByRole('button', { name: 'Test the connection' }).click();
    await expect(page.getByRole('main').getByText('Valid', { exact: true })).toBeVisible();

    await palette(page, 'create cloud sync task', 'Create cloud sync task');
    await input(page, 'name').fill('Nightly');
    await pick(page, 'account', 'Second');
    await pick(page, 'regions', 'central');
    await pick(page, 'node', 'Cloud');
    await page.keyboard.press('ControlOrMeta+Enter');
    await expect(heading(page)).toHaveText('Cloud centre');
    expect(await api.get('/xpack/cloud/sync-instance-tasks/?search=Nightly')).toMatchObject([
      {
        account_display: 'Second',
        regions: ['eu-central-1'],
        ip_network_segment_group: ['*'],
        is_periodic: true,
        interval: 24,
      },
    ]);

    await rowNames(page).getByText('Practice fleet').click();
    const opened = page.waitForEvent('popup');
    await page.getByRole('button', { name: 'Sync now' }).click();
    await expect((await opened).locator('body')).toContainText('New: 2, synced: 4, not synced: 1, released: 1');
    await page.getByRole('tab', { name: 'History' }).click();
    await expect(rowNames(page)).toHaveCount(3);
    await page.getByRole('tab', { name: 'Instances' }).click();
    await expect(page.getByRole('gridcell', { name: 'Released' })).toHaveCount(2);
    await page.getByRole('button', { name: 'Delete released assets' }).click();
    await confirm(page, 'whatever the list shows');
    await expect(page.getByRole('gridcell', { name: 'Released' })).toHaveCount(0);
    await open(page, '/assets/assets?search=cloud-worker');
    await settled(page);
    await expect(rowNames(page)).toHaveText([203, 204, 205, 206].map((number) => `cloud-worker-2.${number}`));
    expect(problems).toEqual([]);
  } finally {
    await context.close();
    await server.stop();
  }
});
