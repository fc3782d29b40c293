import {
  confirm,
  expect,
  heading,
  newAsset,
  open,
  palette,
  rowNames,
  settled,
  switchToRoot,
  test,
} from './support/test';

const hosts = (count: number) =>
  Array.from({ length: count }, (_, index) =>
    newAsset(`host-${String(index + 1).padStart(2, '0')}`, { ip: `192.0.2.${index + 1}`, is_active: index !== 0 }),
  );

test('filter, sort and page live in the address, and go into the very first request after Back or a reload', async ({
  admin: page,
  api,
}) => {
  await api.post('/assets/assets/', hosts(40));
  await open(page, '/assets/assets');
  await page.keyboard.press('/');
  await page.keyboard.type('active');
  await page.getByRole('option', { name: 'Filter by Active…' }).click();
  await page.getByRole('option', { name: 'Active: Yes' }).click();
  await page.getByRole('button', { name: 'Hostname, press to sort' }).click();
  await page.getByRole('button', { name: 'Hostname, sorted ascending' }).click();
  await page.getByRole('button', { name: '3', exact: true }).click();
  const lastPage = ['10', '09', '08', '07', '06', '05', '04', '03', '02'].map((number) => `host-${number}`);
  await expect(rowNames(page)).toHaveText(lastPage);

  await page.getByRole('link', { name: 'host-04' }).click();
  await expect(heading(page)).toContainText('host-04');
  await page.keyboard.press('Backspace');
  await expect(rowNames(page)).toHaveText(lastPage);

  const queries: string[] = [];
  page.on(
    'request',
    (request) =>
      request.method() === 'GET' &&
      request.url().includes('/api/v1/assets/assets/') &&
      queries.push(new URL(request.url()).search),
  );
  await page.reload();
  await expect(rowNames(page)).toHaveText(lastPage);
  expect(queries).toEqual(['?is_active=true&order=-hostname&offset=30&limit=15&display=1&draw=1']);
});

test('a filter on the address is exact, and one that the server lacks is an error', async ({ admin: page, api }) => {
  await api.post('/assets/assets/', hosts(12));
  await open(page, '/assets/assets');
  await page.keyboard.press('/');
  await page.keyboard.type('192.0.2.1');
  await page.getByRole('option', { name: 'Address: 192.0.2.1' }).click();
  await expect(rowNames(page)).toHaveText(['host-01']);

  // A core ignores the key and answers with everything.
  await page.route(/owner=me/, (route) => route.continue({ url: route.request().url().replace('owner=me&', '') }));
  await open(page, '/assets/assets?owner=me');
  await expect(page.getByText('This list has no filter named "owner"')).toBeVisible();
  await expect(rowNames(page)).toHaveCount(0);
});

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

test('deleting the last row of the last page goes back a page, and a failure names its cause', async ({
  admin: page,
  api,
}) => {
  await api.post('/assets/assets/', hosts(16));
  await open(page, '/assets/assets?page=2');
  await page.keyboard.press('j');
  const record = /\/assets\/assets\/[\w-]{36}\//;
  await page.route(record, (route) =>
    route.request().method() === 'DELETE'
      ? route.fulfill({ status: 403, json: { detail: 'Under legal hold' } })
      : route.fallback(),
  );
  await page.keyboard.press('Delete');
  await confirm(page, 'host-16');
  await expect(page.getByText('Under legal hold').first()).toBeVisible();
  await page.unroute(record);
  await page.keyboard.press('Delete');
  await confirm(page, 'host-16');
  await expect(rowNames(page)).toHaveCount(15);
  await expect(page).not.toHaveURL(/page=/);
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

test('in the root organisation, creating and editing say why they cannot be done', async ({ admin: page, api }) => {
  await api.post('/assets/labels/', { name: 'rooted', value: 'x' });
  await switchToRoot(page, api);
  await open(page, '/assets/labels?name=rooted');
  await expect(page.getByRole('button', { name: 'Create' })).toHaveAccessibleDescription(
    'Switch to one organisation first.',
  );
  await page.keyboard.press('j');
  await page.keyboard.press('ControlOrMeta+k');
  await expect(page.getByRole('option', { name: /^Clone/ })).toBeDisabled();
  await expect(page.getByRole('option', { name: /^Delete/ })).toBeEnabled();
});

test('in the root organisation, a page offers Delete only if its record belongs to none', async ({
  admin: page,
  api,
}) => {
  const label = await api.post('/assets/labels/', { name: 'kept', value: 'x' });
  const platform = await api.post('/assets/platforms/', { name: 'Shared', base: 'Linux' });
  const remove = page.getByRole('button', { name: 'Delete' });
  await open(page, `/assets/labels/${label.id}`);
  await expect(remove).toBeEnabled();
  await open(page, '/assets/labels');
  await switchToRoot(page, api);
  await open(page, `/assets/labels/${label.id}`);
  await expect(remove).toBeDisabled();
  await expect(remove).toHaveAccessibleDescription('Switch to one organisation first.');
  await open(page, `/assets/platforms/${platform.id}`);
  await expect(remove).toBeEnabled();
});

test("a log's date range goes to the address as days and to the server as instants", async ({ admin: page }) => {
  await open(page, '/audits/operate-log');
  await page.getByRole('button', { name: /^Period/ }).click();
  for (const label of ['From', 'To']) await page.getByLabel(label, { exact: true }).fill('2020-01-31');
  const sent = page.waitForRequest(/date_from=2020/);
  await page.getByRole('button', { name: 'Apply' }).click();
  const { searchParams } = new URL((await sent).url());
  expect([searchParams.get('date_from'), searchParams.get('date_to')]).toEqual([
    '2020-01-30T23:00:00.000Z',
    '2020-01-31T22:59:59.999Z',
  ]);
  await expect(page).toHaveURL(/date_start=2020-01-31&date_end=2020-01-31/);
  await expect(page.getByText('Try a longer period')).toBeVisible();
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
