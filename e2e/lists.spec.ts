import { confirm, expect, heading, newAsset, open, palette, rowNames, settled, test } from './support/test';

const hosts = (count: number) =>
  Array.from({ length: count }, (_, index) =>
    newAsset(`host-${String(index + 1).padStart(2, '0')}`, { ip: `192.0.2.${index + 1}`, is_active: index !== 0 }),
  );

test('hidden, widened and moved columns and the page size outlast a reload', async ({ admin: page, api }) => {
  await api.post('/assets/assets/', hosts(20));
  await open(page, '/assets/assets');
  await palette(page, 'Choose columns');
  await expect(page.getByRole('checkbox', { name: 'Hostname', exact: true })).toBeDisabled();
  await page.getByRole('checkbox', { name: 'Hardware' }).uncheck();
  await page.keyboard.press('Escape');
  const header = (name: string) => page.locator(`[role=columnheader][col-id="${name}"]`);
  const drag = async (from: { x: number; y: number }, distance: number) => {
    await page.mouse.move(from.x, from.y + 15);
    await page.mouse.down();
    await page.mouse.move(from.x + distance, from.y + 15, { steps: 12 });
    await page.mouse.up();
  };
  const hostname = await header('hostname').boundingBox();
  await drag({ x: hostname.x + hostname.width - 1, y: hostname.y }, 60);
  const platform = await header('platform').boundingBox();
  await drag({ x: platform.x + 30, y: platform.y }, -110);
  await page.getByRole('combobox', { name: 'Rows per page' }).selectOption('30');

  await open(page, '/assets/assets');
  await expect(page.getByRole('columnheader')).toHaveText([
    '',
    'Hostname',
    'Address',
    'Platform',
    'Protocols',
    'Connectivity',
    'Actions',
  ]);
  expect(Math.abs((await header('hostname').boundingBox()).width - hostname.width - 60)).toBeLessThan(3);
  await expect(page.locator('[role=row][row-index="19"]').first()).toBeAttached();
});

test('the cursor stays with its record when rows move, and keys act on the row that shows it', async ({
  admin: page,
  api,
}) => {
  await api.post('/assets/assets/', hosts(3));
  await open(page, '/assets/assets');
  await page.keyboard.type('jj');
  await api.post('/assets/assets/', newAsset('first'));
  await page.keyboard.press('r');
  await expect(rowNames(page)).toHaveCount(4);
  await expect(page.locator('.names-row:focus')).toHaveText('host-02');
  await page.keyboard.press('Delete');
  await confirm(page, 'host-02');
  await expect(page.locator('.names-row:focus')).toHaveText('host-03');
  await page.keyboard.press('e');
  await expect(heading(page)).toHaveText('Edit asset: host-03');
});

test('row actions show under the pointer and under the cursor, and work by mouse alone', async ({
  admin: page,
  api,
}) => {
  await api.post('/assets/assets/', hosts(3));
  await open(page, '/assets/assets');
  const opacities = () =>
    page
      .locator('[col-id="#actions"] [data-quiet]')
      .evaluateAll((cells) => cells.map((cell) => getComputedStyle(cell).opacity));
  await page.keyboard.press('j');
  await rowNames(page).last().hover();
  await expect.poll(opacities).toEqual(['1', '0', '1']);
  await page.getByRole('button', { name: 'More actions for host-03' }).click();
  await page.getByRole('menuitem', { name: 'Delete' }).click();
  await page.getByRole('alertdialog').getByRole('button', { name: 'Delete' }).click();
  await expect(rowNames(page)).toHaveText(['host-01', 'host-02']);
});

test('Shift extends the selection, Escape clears it, and Tab leaves the grid at once', async ({ admin: page, api }) => {
  await api.post('/assets/assets/', hosts(5));
  await open(page, '/assets/assets');
  for (const key of ['j', 'j', 'Shift+ArrowDown', 'Shift+J']) await page.keyboard.press(key);
  await palette(page, 'Deactivate');
  await confirm(page, 'Deactivate 3 records?');
  expect((await api.get('/assets/assets/?is_active=true')).map(({ hostname }) => hostname)).toEqual(['host-05']);
  await expect(rowNames(page).nth(3)).toBeFocused();
  await page.keyboard.press('ControlOrMeta+a');
  await expect(page.getByText('5 selected')).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(page.getByText('5 selected')).toHaveCount(0);
  await page.keyboard.press('Tab');
  await expect(page.getByRole('combobox', { name: 'Rows per page' })).toBeFocused();
});

test('a cell is edited where it stands', async ({ admin: page, api }) => {
  const { id } = await api.post('/assets/labels/', { name: 'env', value: 'prod' });
  await open(page, '/assets/labels');
  for (const key of ['j', ...Array(4).fill('ArrowRight'), 'Enter']) await page.keyboard.press(key);
  await page.keyboard.type('checked by me');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('gridcell', { name: 'checked by me' })).toBeFocused();
  await settled(page);
  expect((await api.get(`/assets/labels/${id}/`)).comment).toBe('checked by me');
});

test('Create opens in a new tab with Ctrl or ⌘, in the same organisation and node', async ({
  admin: page,
  api,
  organisation,
  context,
}) => {
  const node = await api.post('/assets/nodes/', { value: 'web' });
  await open(page, `/assets/assets?node=${node.id}`);
  const opened = context.waitForEvent('page');
  await page.getByRole('button', { name: 'Create', exact: true }).click({ modifiers: ['ControlOrMeta'] });
  await expect((await opened).getByTitle(`/${organisation.name}/web`)).toBeVisible();
  await expect(heading(page)).toHaveText('Assets');
});
