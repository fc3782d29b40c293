import { readFileSync } from 'node:fs';
import AxeBuilder from '@axe-core/playwright';
import type { Page } from '@playwright/test';
import { CORE_URL } from './support/gatehouse';
import {
  actAsCore,
  confirm,
  expect,
  heading,
  newAsset,
  open,
  palette,
  pick,
  rowNames,
  search,
  test,
} from './support/test';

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

test('two keys export what a filtered list matches, from either kind of server', async ({ admin: page, api }) => {
  await api.post(
    ASSETS,
    ['web-1', 'web-2', 'db-1'].map((name) => newAsset(name)),
  );
  const files = [];
  for (const isCore of [false, true]) {
    if (isCore) await actAsCore(page);
    await open(page, '/assets/assets');
    await search(page, 'web');
    await expect(rowNames(page)).toHaveCount(2);
    await page.keyboard.press('Shift+E');
    await expect(dialog(page).getByRole('radio', { name: 'All', exact: true })).toBeDisabled();
    await expect(dialog(page).getByRole('button', { name: 'Export' })).toBeFocused();
    files.push(String((await downloaded(page, () => page.keyboard.press('Enter'))).content));
    await expect(dialog(page)).toHaveCount(0);
  }
  expect(files[0].match(/\b(web|db)-\d\b/g)).toEqual(['web-1', 'web-2']);
  // A core's times come with its own offset.
  const withInstants = (file: string) =>
    file.replace(/\d{4}\/\d\d\/\d\d [\d:]{8} [+-]\d{4}/g, (time) => new Date(time).toISOString());
  expect(withInstants(files[1])).toBe(withInstants(files[0]));
  if (!CORE_URL) expect(await api.get('/audits/operate-logs/?action=export')).toHaveLength(1);

  await page.route('**/assets/assets/?*limit=500', (route) =>
    route.fulfill({ status: 403, json: { detail: 'Not today.' } }),
  );
  await page.keyboard.press('Shift+E');
  await button(page, 'Export').click();
  await expect(dialog(page).getByRole('alert')).toHaveText('No file was saved. Not today.');
});

test('pasted users are created without a mail service, and the palette finds their template', async ({
  admin: page,
  api,
}) => {
  await open(page, '/users/users');
  await page.keyboard.press('Shift+I');
  await expect(button(page, 'Choose a file')).toBeFocused();
  await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', "姓名\t用户名\t邮箱\r\nO'Brien\tpasted\tpasted@example.test\r\n");
    document.body.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
  });
  await expect(dialog(page)).toContainText(CORE_URL ? '1 to create' : 'Cannot sign in until you set a password');
  await page.keyboard.press('Enter');
  await expect(button(page, 'Finished')).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(rowNames(page)).toHaveText(["O'Brien"]);

  await palette(page, 'templates', 'Import templates');
  await expect(heading(page)).toHaveText('Import templates');
  const card = page.getByRole('region', { name: 'Users', exact: true });
  await expect(card).toContainText('Required: Name, Username, Email');
  const template = await downloaded(page, () => card.getByRole('button', { name: 'CSV' }).click());
  expect(String(template.content)).toMatch(/^\uFEFF\*Name,\*Username,.*\r\nO'Brien,pasted,/);
  expect(String(template.content).split(',')).toEqual(expect.arrayContaining(['*Email', 'Password']));
  expect(await api.get('/users/users/')).toHaveLength(1);
});

test('accounts are exported only after an MFA check', async ({ admin: page }) => {
  await open(page, '/accounts/asset-accounts');
  await page.keyboard.press('Shift+E');
  await expect(dialog(page)).toContainText('Confirm that it is you');
  await button(page, 'Cancel').click();
  await expect(dialog(page)).toHaveCount(0);
});

test("a bulk edit adds a label beside each host's own, and edits and deactivation can be undone", async ({
  admin: page,
  api,
}) => {
  const [web, db] = await api.post(
    '/assets/labels/',
    ['web', 'db', 'pci'].map((value) => ({ name: 'role', value })),
  );
  await api.post(ASSETS, [newAsset('a', { labels: [web.id] }), newAsset('b', { labels: [db.id], is_active: false })]);
  const stored = async (read) => (await api.get(ASSETS)).map(read);
  const tickBoth = async () => {
    for (const name of ['a', 'b']) await page.getByRole('checkbox', { name: `Select ${name}`, exact: true }).check();
  };
  await open(page, '/assets/assets');
  await tickBoth();
  await page.keyboard.press('Shift+U');
  await expect(button(page, 'Apply')).toBeDisabled();
  await expect(dialog(page).getByRole('checkbox', { checked: true })).toHaveCount(0);
  await dialog(page).getByRole('checkbox', { name: 'Labels' }).check();
  await pick(page, 'labels', 'pci');
  await expect(dialog(page)).toContainText('role:db → role:db, role:pci');
  await expectAccessible(page);
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(page.getByText('Updated 2 records').first()).toBeVisible();
  expect(await stored(({ labels }) => labels.length)).toEqual([2, 2]);
  await page.keyboard.press('ControlOrMeta+z');
  await expect.poll(() => stored(({ labels }) => labels)).toEqual([[web.id], [db.id]]);

  await tickBoth();
  await palette(page, 'Deactivate');
  await confirm(page, 'Deactivate 2 records?');
  await expect.poll(() => stored(({ is_active }) => is_active)).toEqual([false, false]);
  await page.getByRole('listitem').filter({ hasText: 'Deactivated a' }).getByRole('button', { name: 'Undo' }).click();
  await expect.poll(() => stored(({ is_active }) => is_active)).toEqual([true, false]);

  await api.patch(`${ASSETS}${(await api.get(ASSETS))[1].id}/`, { protocols: ['ssh/22', 'vnc/5901'] });
  await tickBoth();
  await page.keyboard.press('Shift+U');
  await dialog(page).getByRole('checkbox', { name: 'Protocols' }).check();
  await dialog(page).getByRole('radio', { name: 'Remove' }).check();
  await button(page, 'Apply').click();
  await expect(dialog(page).getByRole('row')).toHaveText([/^a .*Not updated/, /^b .*Updated.*→ vnc\/5901/]);
});
