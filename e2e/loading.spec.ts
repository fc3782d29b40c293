import { expect, heading, input, open, test } from './support/test';

test('what is typed before the palette has loaded reaches it, and not the form beneath', async ({ admin: page }) => {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route(/\/bundles\/popups\./, (route) => released.then(() => route.continue()));
  await open(page, '/users/groups/create');
  await input(page, 'name').fill('draft');
  await page.keyboard.press('ControlOrMeta+k');
  await page.keyboard.insertText('中');
  await page.keyboard.type('x');
  await page.keyboard.press('Backspace');
  await page.keyboard.insertText('文');
  await page.keyboard.press('Enter');
  release();
  await expect(heading(page)).toHaveText('创建用户组');
  await expect(input(page, 'name')).toHaveValue('draft');
  await expect(input(page, 'name')).toBeFocused();
});

test('a list comes back with its scroll position and its cursor', async ({ admin: page, api }) => {
  await api.post(
    '/assets/labels/',
    Array.from({ length: 50 }, (_, index) => ({ name: `label-${index}`, value: 'x' })),
  );
  await open(page, '/assets/labels?limit=50');
  await page.locator('.ag-cell.names-row').first().focus();
  for (let step = 0; step < 40; step += 1) await page.keyboard.press('j');
  const cell = page.locator('.ag-row[row-index="40"] .names-row');
  await expect(cell).toBeFocused();
  const place = await cell.boundingBox();
  await page.keyboard.type('gu');
  await expect(heading(page)).toHaveText('Users');
  await page.goBack();
  await expect(cell).toBeFocused();
  expect(await cell.boundingBox()).toEqual(place);
  await page.keyboard.press('j');
  await expect(page.locator('.ag-row[row-index="41"] .names-row')).toBeFocused();
});
