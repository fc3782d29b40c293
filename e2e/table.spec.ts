import type { Page } from '@playwright/test';
import { confirm, expect, heading, newAsset, open, rowNames, settled, test } from './support/test';

const hosts = (count: number) =>
  Array.from({ length: count }, (_, index) =>
    newAsset(`host-${String(index).padStart(2, '0')}`, { ip: `192.0.2.${index + 1}` }),
  );

/** Opens a list while the grid's code is held back. The function that it returns lets that code through. */
async function openWithoutGrid(page: Page, path: string) {
  let release: () => void;
  const held = new Promise<void>((resolve) => (release = resolve));
  await page.route(/\/bundles\/grid\./, async (route) => {
    await held;
    await route.continue();
  });
  await page.goto(`/ui${path}`, { waitUntil: 'commit' });
  await expect(rowNames(page).first()).toBeVisible();
  await expect(page.locator('.ag-root')).toHaveCount(0);
  return async () => {
    release();
    await expect(page.locator('.ag-cell').first()).toBeVisible();
    await settled(page);
  };
}

/** Where each text, icon and box of the header and the first rows is drawn. */
const places = (page: Page) =>
  page.evaluate(() =>
    [...document.querySelectorAll('[role=columnheader], [role=gridcell]')]
      .map((cell) => ({ cell, row: Number(cell.closest('[role=row]').getAttribute('aria-rowindex')) }))
      .filter(({ row }) => row < 10)
      .flatMap(({ cell, row }) =>
        [...cell.querySelectorAll('span:not(:has(*)), a, svg, input')]
          .filter((part) => part.checkVisibility())
          .map((part) => {
            const { x, y, width } = part.getBoundingClientRect();
            const box = [x, y, width].map(Math.round).join(' ');
            return `${row} ${cell.getAttribute('col-id')} ${part.textContent || part.tagName} at ${box}`;
          }),
      )
      .sort(),
  );

for (const [name, settings] of Object.entries({
  'as declared': {},
  'pinned, widened and scrolling': { paginationSize: 30, assets: { pinned: ['ip'], widths: { platform: 700 } } },
}))
  test(`the grid takes over from the plain table with nothing moving: columns ${name}`, async ({
    admin: page,
    api,
  }) => {
    await api.post('/assets/assets/', hosts(30));
    await page.evaluate((stored) => localStorage.setItem('tableConfig', stored), JSON.stringify(settings));
    const takeOver = await openWithoutGrid(page, '/assets/assets');
    const before = await places(page);
    expect(before.length).toBeGreaterThan(80);
    await takeOver();
    expect(await places(page)).toEqual(before);
  });

test('keys and links work before the grid has come, and it goes on from the same cell and scroll', async ({
  admin: page,
  api,
}) => {
  await api.post('/assets/assets/', hosts(40));
  const takeOver = await openWithoutGrid(page, '/assets/assets?limit=50');
  for (const key of ['j', 'j', 'x', ...'j'.repeat(30), 'ArrowRight']) await page.keyboard.press(key);
  const focused = page.locator('[role=gridcell]:focus');
  await expect(focused).toHaveText('192.0.2.32');
  const box = await focused.boundingBox();
  await takeOver();
  await expect(page.locator('.ag-cell:focus')).toHaveText('192.0.2.32');
  expect(await focused.boundingBox()).toEqual(box);
  await page.keyboard.press('Delete');
  await confirm(page, 'host-01');

  await openWithoutGrid(page, '/assets/assets');
  await page.getByRole('link', { name: 'host-03' }).click();
  await expect(heading(page)).toContainText('host-03');
});

test('a column is as wide as what it holds, and free text gives way first', async ({ admin: page, api }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  const long = 'payments-ledger-replica-eu-01';
  await api.post('/assets/assets/', [
    ...hosts(15),
    newAsset(long, { comment: 'A long note. '.repeat(40), protocols: ['rdp/3389'] }),
  ]);
  const showColumns = ['ip', 'protocols', 'connectivity', 'date_created', 'comment'];
  await page.evaluate(
    (stored) => localStorage.setItem('tableConfig', stored),
    JSON.stringify({ assets: { showColumns } }),
  );
  await open(page, '/assets/assets');
  await page.keyboard.press(']');
  await expect(rowNames(page)).toHaveText([long]);
  const cutColumns = () =>
    page.evaluate(() =>
      [...document.querySelectorAll('[col-id] *')]
        .filter((part) => getComputedStyle(part).textOverflow === 'ellipsis' && part.scrollWidth > part.clientWidth)
        .map((part) => part.closest('[col-id]').getAttribute('col-id')),
    );
  await expect.poll(cutColumns).toEqual(['comment']);
});
