import { inDemo } from './support/demo';
import {
  confirm,
  expect,
  field,
  heading,
  input,
  newAsset,
  open,
  palette,
  rowNames,
  settled,
  test,
} from './support/test';

test('the dashboard’s figures lead to the rows that they count @embedded', ({ browser }) =>
  inDemo(browser, { role: 'manager' }, async (page) => {
    await expect(page).toHaveURL(/\/dashboard$/);
    const leadsToItsCount = async (link, count: string) => {
      expect(Number(count)).toBeGreaterThan(0);
      await link.click();
      await expect(page.getByText(new RegExp(`^${count} records?$`))).toBeVisible();
      await page.goBack();
      await settled(page);
    };
    const busiest = page
      .getByRole('region', { name: /Busiest users/ })
      .getByRole('listitem')
      .first();
    await leadsToItsCount(busiest.getByRole('link'), await busiest.locator('> span').last().innerText());
    const deactivated = page.getByRole('region', { name: 'Assets', exact: true }).getByRole('listitem').nth(1);
    await leadsToItsCount(deactivated.getByRole('link'), await deactivated.locator('> span').last().innerText());

    const days = page.getByRole('link', { name: /^\d\d-\d\d, Sessions/ });
    await expect(days).toHaveCount(7);
    await page.getByRole('radio', { name: '30 days' }).click();
    await expect(days).toHaveCount(30);
    await leadsToItsCount(days.nth(10), /Sessions (\d+)/.exec(await days.nth(10).getAttribute('aria-label'))[1]);
    await expect(days).toHaveCount(30);
  }));

test('an empty organisation gets first steps', async ({ admin: page, api, organisation }) => {
  await open(page, `/dashboard?oid=${organisation.id}`);
  await page.getByRole('link', { name: 'Add an asset' }).click();
  await expect(heading(page)).toHaveText('Create asset');
  await api.post('/assets/assets/', newAsset('first'));
  await open(page, '/dashboard');
  const steps = page.getByRole('main').getByRole('listitem');
  await expect(steps.filter({ hasText: 'Done' })).toHaveText([/^Add an asset/]);
  await expect(page.getByRole('link', { name: 'Grant access' })).toBeVisible();
  await api.post('/perms/asset-permissions/', { name: 'first' });
  await open(page, '/dashboard');
  await expect(page.getByText('Busiest users')).toBeVisible();
  await expect(page.getByText('First steps')).toHaveCount(0);
});

// A core would try to reach these storages.
test('storages are described, changed and deleted @embedded', async ({ admin: page, api }) => {
  test.slow();
  const bucket = {
    BUCKET: 'replays',
    ACCESS_KEY: 'id',
    SECRET_KEY: 'hidden',
    ENDPOINT: 'https://storage.example.test',
  };
  const forms = {
    s3: bucket,
    ceph: bucket,
    oss: bucket,
    swift: { ...bucket, REGION: 'north' },
    obs: { ...bucket, ENDPOINT: 'obs.example.test' },
    azure: { CONTAINER_NAME: 'replays', ACCOUNT_NAME: 'me', ACCOUNT_KEY: 'hidden' },
    es: { HOSTS: 'https://a.example.test:9200, https://b.example.test:9200' },
  };
  for (const [type, meta] of Object.entries(forms)) {
    await open(page, `/terminal/storages/${type === 'es' ? 'command' : 'replay'}-storage/create?type=${type}`);
    await input(page, 'name').fill(`my-${type}`);
    for (const [name, value] of Object.entries(meta)) await input(page, `meta.${name}`).fill(value);
    await page.keyboard.press('ControlOrMeta+Enter');
    await expect(rowNames(page).filter({ hasText: `my-${type}` })).toBeVisible();
  }
  expect((await api.get('/terminal/command-storages/?type=es'))[0].meta).toEqual({
    HOSTS: ['https://a.example.test:9200', 'https://b.example.test:9200'],
    INDEX: 'jumpserver',
    IGNORE_VERIFY_CERTS: false,
  });

  await open(page, '/terminal/commands');
  await page.getByRole('button', { name: /my-es/ }).click();
  await expect(page.getByText('The command storage cannot be reached').first()).toBeVisible();

  await palette(page, 'Replay storages');
  await rowNames(page).filter({ hasText: 'my-azure' }).click();
  await page.keyboard.press('e');
  await expect(field(page, 'is_default')).toContainText('needs a JumpServer core');
  await input(page, 'meta.CONTAINER_NAME').fill('other');
  await page.keyboard.press('ControlOrMeta+Enter');
  await rowNames(page).filter({ hasText: 'my-azure' }).click();
  expect((await api.get('/terminal/replay-storages/?type=azure'))[0].meta).toEqual({
    CONTAINER_NAME: 'other',
    ACCOUNT_NAME: 'me',
    ENDPOINT_SUFFIX: 'core.chinacloudapi.cn',
  });
  await page.keyboard.press('Delete');
  await confirm(page, 'my-azure');
  await expect(rowNames(page).filter({ hasText: 'my-azure' })).toHaveCount(0);

  await open(page, '/terminal/terminal');
  await page.getByRole('gridcell', { name: /%/ }).first().click();
  await page.keyboard.press('Shift+U');
  for (const name of ['command_storage', 'replay_storage']) {
    await input(page, name).fill('null');
    await page.getByRole('option', { name: 'null' }).click();
  }
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(page.getByRole('dialog')).toHaveCount(0);
  const [terminal] = await api.get('/terminal/terminals/');
  expect(terminal).toMatchObject({ command_storage: 'null', replay_storage: 'null' });
  await api.patch(`/terminal/terminals/${terminal.id}/`, { command_storage: 'default', replay_storage: 'default' });
});
