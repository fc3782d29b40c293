import type { Page } from '@playwright/test';
import { CORE_URL } from './support/gatehouse';
import { expect, heading, newAsset, open, palette, rowNames, search, settled, test } from './support/test';

test.use({ permissions: ['clipboard-read', 'clipboard-write'] });

const hosts = (count: number) =>
  Array.from({ length: count }, (_, index) =>
    newAsset(`host-${String(index).padStart(4, '0')}`, { ip: `10.0.${index >> 8}.${index % 256}` }),
  );
const searchBox = (page: Page) => page.getByRole('combobox', { name: 'Search', exact: true });
const focusedCell = (page: Page) => page.locator('[role=gridcell]:focus');
const clipboard = (page: Page) => page.evaluate(() => navigator.clipboard.readText());
const press = async (page: Page, ...keys: string[]) => {
  for (const key of keys) await page.keyboard.press(key);
};

test('Back and a reload bring back the view, with the cursor on the row that was opened', async ({
  admin: page,
  api,
}) => {
  await api.post('/assets/assets/', hosts(60));
  await open(page, '/assets/assets?search=host&order=-hostname');
  await press(page, 'j', ']');
  await expect(focusedCell(page)).toHaveText('host-0044');
  await press(page, ']');
  await expect(focusedCell(page)).toHaveText('host-0029');
  await press(page, ...'jjjjjj', 'Enter');
  await expect(heading(page)).toContainText('host-0023');
  await page.goBack();
  await expect(focusedCell(page)).toHaveText('host-0023');
  await page.reload();
  await expect(focusedCell(page)).toHaveText('host-0023');
  await press(page, 'Delete', 'Escape');
  await expect(focusedCell(page)).toHaveText('host-0023');
});

test('the preview follows the cursor and shows long text whole; cells filter and copy', async ({
  admin: page,
  api,
}) => {
  const comment = `${'A long note. '.repeat(30)}The end.`;
  await api.post('/assets/assets/', [
    newAsset('=cmd', { comment }),
    newAsset('second', { ip: '192.0.2.2' }),
    newAsset('third'),
  ]);
  await open(page, '/assets/assets');
  await press(page, 'Space');
  const preview = page.getByRole('complementary', { name: 'Preview' });
  await expect(preview).toContainText(comment);
  await press(page, 'j');
  await expect(preview.getByRole('heading')).toHaveText('second');
  await press(page, 'Escape');
  await expect(preview).toHaveCount(0);

  await press(page, 'ArrowRight', 'y');
  await expect.poll(() => clipboard(page)).toBe('192.0.2.2');
  // A core has no negated filters, so there the next row's address leads to the same rows.
  await (CORE_URL ? press(page, 'j', '=') : press(page, '-'));
  await expect(rowNames(page)).toHaveText(['=cmd', 'third']);
  await press(page, 'ControlOrMeta+a', 'ControlOrMeta+c');
  await expect.poll(() => clipboard(page)).toMatch(/^Hostname\tAddress\t.*\s+'=cmd\t192.0.2.1\tssh\/22\t.*\s+third\t/);
  await open(page, '/assets/assets');
  await page.getByRole('gridcell', { name: '192.0.2.2' }).click({ button: 'right', position: { x: 4, y: 4 } });
  await page.getByRole('menuitem', { name: 'Filter by this value' }).click();
  await expect(rowNames(page)).toHaveText(['second']);
});

test('a log takes typed queries, narrows by its histogram, and scrolls on with a bounded window @embedded', async ({
  admin: page,
  api,
}) => {
  await api.post(
    '/users/groups/',
    Array.from({ length: 900 }, (_, index) => ({ name: `g${index}` })),
  );
  await open(page, '/audits/operate-log');
  await searchBox(page).fill('colour:red');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('listbox')).toHaveText(/no filter named "colour"/);
  await expect(page).not.toHaveURL(/colour|search/);
  await search(page, 'action:create since:2h -resource:g5');
  await expect(page).toHaveURL(/action=create&resource__not=g5&date_start=2h/);
  await expect(page.getByRole('navigation', { name: 'Pages' })).toContainText('899 records');

  await palette(page, 'Scroll continuously');
  await settled(page);
  const inSight = () =>
    page.evaluate(() => {
      const { left, top, height } = document.querySelector('.ag-grid-viewport').getBoundingClientRect();
      const row = document.elementFromPoint(left + 50, top + height / 2)?.closest('[role=row]');
      return Number(/^g(\d+)$/.exec(row?.querySelector('[col-id=resource]')?.textContent ?? '')?.[1]);
    });
  await expect.poll(inSight).toBeGreaterThan(880);
  await page.locator('.ag-grid-viewport').hover();
  // Each turn of the wheel is 40 rows, whether or not the window slides under it.
  for (let turn = 0, expected = await inSight(); turn < 14; turn += 1) {
    await page.mouse.wheel(0, 40 * 36);
    const rowsAbove = () => page.locator('.ag-grid-viewport').evaluate(({ scrollTop }) => scrollTop / 36);
    await expect.poll(inSight).toBe((expected -= 40));
    await expect.poll(rowsAbove).toBeLessThan(210);
    await expect.poll(inSight).toBe(expected);
  }
  expect(Number(await page.getByRole('grid').getAttribute('aria-rowcount'))).toBe(301);

  const bars = await page.getByRole('slider', { name: 'Records over time' }).boundingBox();
  await page.mouse.move(bars.x + 2, bars.y + 20);
  await page.mouse.down();
  await page.mouse.move(bars.x + bars.width / 40, bars.y + 20);
  await page.mouse.up();
  await expect(page).toHaveURL(/date_end=/);
  await expect(page.getByText('Nothing matches')).toBeVisible();
});

test('columns are arranged by keyboard, and a named view keeps them with its filters, in the palette and as a link', async ({
  admin: page,
  api,
  organisation,
}) => {
  await api.post('/assets/assets/', [newAsset('linux'), newAsset('windows', { platform: 'Windows' })]);
  await open(page, '/assets/assets?search=win');
  await palette(page, 'Choose columns');
  await page.getByRole('button', { name: 'Pin Address' }).press('Enter');
  await page.getByRole('spinbutton', { name: 'Width of Address' }).fill('222');
  await page.getByRole('button', { name: 'Move Platform left' }).press('Enter');
  await page.getByRole('checkbox', { name: 'Hardware' }).press('Space');
  await page.reload();
  await settled(page);
  const headers = page.getByRole('columnheader').filter({ hasText: /\w/ });
  await expect(headers).toHaveText(['Address', 'Hostname', 'Platform', 'Protocols', 'Connectivity', 'Actions']);
  expect((await headers.first().boundingBox()).width).toBe(222);

  await page.keyboard.press('Shift+V');
  await page.getByRole('button', { name: 'Copy a link' }).click();
  await expect.poll(() => clipboard(page)).toContain(`oid=${organisation.id}`);
  await page.getByRole('textbox', { name: 'Name of this view' }).fill('Only Windows');
  await page.keyboard.press('Enter');
  await palette(page, 'Choose columns');
  await page.getByRole('button', { name: 'Restore the defaults' }).click();
  await expect(headers).toHaveText([
    'Hostname',
    'Address',
    'Protocols',
    'Platform',
    'Hardware',
    'Connectivity',
    'Actions',
  ]);
  for (const reach of [() => palette(page, 'Only Windows'), async () => page.goto(await clipboard(page))]) {
    await open(page, '/users/groups');
    await reach();
    await expect(rowNames(page)).toHaveText(['windows']);
    await expect(headers).toHaveText(['Hostname', 'Address', 'Platform', 'Protocols', 'Connectivity', 'Actions']);
  }
});
