import { readFileSync } from 'node:fs';
import AxeBuilder from '@axe-core/playwright';
import type { Page } from '@playwright/test';
import { CORE_URL } from './support/gatehouse';
import { expect, newAsset, open, pick, rowNames, search, test } from './support/test';

const ASSETS = '/assets/assets/';

const dialog = (page: Page) => page.getByRole('dialog');
const button = (page: Page, name: string) => dialog(page).getByRole('button', { name, exact: true });

const choose = (page: Page, name: string, content: string | Buffer) =>
  dialog(page)
    .locator('input[type=file]')
    .setInputFiles({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(content as string) });

async function downloaded(page: Page, start: () => Promise<unknown>) {
  const [download] = await Promise.all([page.waitForEvent('download'), start()]);
  return { name: download.suggestedFilename(), content: readFileSync(await download.path()) };
}

async function expectAccessible(page: Page) {
  const { violations } = await new AxeBuilder({ page })
    .include('[role=dialog]')
    .exclude('[data-tabster-dummy]')
    .analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
}

test('an untidy inventory is previewed, mended and imported, and its export changes nothing', async ({
  admin: page,
  api,
  organisation,
}) => {
  const node = await api.post('/assets/nodes/', { value: 'Picked' });
  await open(page, `/assets/assets?node=${node.id}`);
  await page.keyboard.press('Shift+I');
  await expect(button(page, 'Choose a file')).toBeFocused();
  for (const [name, content, cause] of [
    ['hosts.pdf', 'x', 'not a CSV file'],
    ['hosts.csv', Buffer.alloc(30 * 1024 * 1024, 'a'), '30 MB or larger'],
    ['hosts.xlsx', 'PK\x03\x04 cut short', 'damaged'],
  ] as const) {
    await choose(page, name, content);
    await expect(dialog(page).getByRole('alert')).toContainText(cause);
  }

  const lines = [
    'Inventory;;;;;',
    ' HOSTNAME ;ip;Platform;Protocols;Nodes;Rack',
    '<b>ops</b>;192.0.2.1;linux;ssh/22;;=1+1',
    'db;192.0.2.2;Linux;ssh/70000;Zürich/a;007',
  ];
  await choose(page, 'hosts.CSV', Buffer.from(lines.join('\r\n'), 'latin1'));
  await expect(dialog(page)).toContainText('1 to create · 1 with errors');
  await expect(dialog(page).getByLabel('Encoding')).toHaveValue('windows-1252');
  await expect(dialog(page).getByLabel('Separator')).toHaveValue(';');
  await expect(dialog(page)).toContainText('matches no field and is left out: Rack');
  await expect(dialog(page)).toContainText('Goes to the selected node');
  await expect(dialog(page)).toContainText(`Creates the node /${organisation.name}/Zürich/a`);
  await expectAccessible(page);
  await dialog(page).getByLabel('Field for Rack').selectOption('Comment');
  await button(page, 'Import').click();
  await expect(dialog(page).getByRole('alert')).toContainText('1 row was not imported');
  const failed = await downloaded(page, () => button(page, 'Download the failed rows').click());
  expect(String(failed.content)).toMatch(/comment,Import problem\r\ndb,.*007,Protocols: 70000 is no port/);

  await button(page, 'Error (1)').click();
  await expect(dialog(page).getByRole('row')).toHaveCount(2);
  const cell = dialog(page).getByLabel('Protocols, row 4');
  await expect(cell).toHaveAttribute('aria-invalid', 'true');
  await cell.fill('ssh/7000');
  await page.keyboard.press('ControlOrMeta+Enter');
  await button(page, 'Finished').click();
  await expect(rowNames(page)).toHaveText(['<b>ops</b>']);
  expect(await api.get(ASSETS)).toMatchObject([
    { comment: '=1+1', nodes: [node.id] },
    { comment: '007', protocols: ['ssh/7000'] },
  ]);

  await open(page, '/assets/assets');
  await page.keyboard.press('Shift+E');
  await dialog(page).getByRole('radio', { name: 'Excel' }).check();
  await expectAccessible(page);
  const workbook = await downloaded(page, () => page.keyboard.press('Enter'));
  await api.patch(`${ASSETS}${(await api.get(ASSETS))[1].id}/`, { comment: 'changed meanwhile' });
  await page.keyboard.press('Shift+I');
  await dialog(page).getByRole('radio', { name: 'Update', exact: true }).check();
  await choose(page, workbook.name, workbook.content);
  await expect(dialog(page)).toContainText('1 to change · 1 unchanged');
  await expect(dialog(page)).toContainText('changed meanwhile → 007');
});

test('two keys export what a filtered list matches, and a bulk edit is accessible and saves', async ({
  admin: page,
  api,
}) => {
  await api.post(
    ASSETS,
    ['web-1', 'web-2', 'db-1'].map((name) => newAsset(name)),
  );
  const label = await api.post('/assets/labels/', { name: 'role', value: 'pci' });
  await open(page, '/assets/assets');
  await search(page, 'web');
  await expect(rowNames(page)).toHaveCount(2);
  await page.keyboard.press('Shift+E');
  await expect(dialog(page).getByRole('radio', { name: 'All', exact: true })).toBeDisabled();
  await expect(dialog(page).getByRole('button', { name: 'Export' })).toBeFocused();
  const { content } = await downloaded(page, () => page.keyboard.press('Enter'));
  await expect(dialog(page)).toHaveCount(0);
  expect(String(content).match(/\b(web|db)-\d\b/g)).toEqual(['web-1', 'web-2']);
  if (!CORE_URL) expect(await api.get('/audits/operate-logs/?action=export')).toHaveLength(1);

  await page.getByRole('checkbox', { name: 'Select web-1' }).check();
  await page.keyboard.press('Shift+U');
  await dialog(page).getByRole('checkbox', { name: 'Labels' }).check();
  await pick(page, 'labels', 'pci');
  await expect(dialog(page)).toContainText('→ role:pci');
  await expectAccessible(page);
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect.poll(() => api.get(`${ASSETS}?hostname=web-1`)).toMatchObject([{ labels: [label.id] }]);
});

test('the worker loads the reader of each inventory, and a node that one made is dragged', async ({
  admin: page,
  api,
  organisation,
}) => {
  await open(page, '/assets/assets');
  await page.keyboard.press('Shift+I');
  await choose(page, 'config', 'Host db\n  HostName db.example.test\n  ProxyJump 192.0.2.1\n  IdentityFile key');
  await expect(dialog(page)).toContainText('Creates the domain 192.0.2.1');
  await expectAccessible(page);
  await button(page, 'Choose another file').click();
  await choose(page, 'hosts.yml', 'web:\n  hosts:\n    192.0.2.[11:12]:\nprod:\n  hosts:\n    192.0.2.13:');
  await expect(dialog(page)).toContainText('3 to create');
  await button(page, 'Import').click();
  await button(page, 'Finished').click();
  await expect(dialog(page)).toHaveCount(0);

  await page.getByRole('treeitem', { name: /^web/ }).dragTo(page.getByRole('treeitem', { name: /^prod/ }));
  await page.getByRole('button', { name: 'Move node', exact: true }).click();
  await expect
    .poll(() => api.get(`${ASSETS}?hostname=192.0.2.11`))
    .toMatchObject([{ nodes_display: [`/${organisation.name}/prod/web`] }]);
});
