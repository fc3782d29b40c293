import { violations } from './support/accessibility';
import { expect, highlighted, newAsset, open, palette, test } from './support/test';

test('the main dialogs and panels meet WCAG 2.1 AA in both themes', async ({ admin: page, api }) => {
  test.slow();
  await api.post('/assets/assets/', [newAsset('web-1'), newAsset('web-2')]);
  const found = [];
  const check = async (name: string) => {
    await expect(
      page.locator('[role=dialog], [role=alertdialog], [role=menu], [role=listbox], main aside').first(),
      name,
    ).toBeVisible();
    await expect(page.locator('[aria-busy="true"]')).toHaveCount(0);
    found.push(...(await violations(page)).map((violation) => `${name}: ${violation}`));
  };
  const commands = [
    'Keyboard shortcuts',
    'Choose columns',
    'Save or share',
    'Import',
    'Export',
    'Update selected',
    'Delete',
    'API keys',
    'Messages',
    'Preview the row',
    'Add to a node',
  ];
  await open(page, '/assets/assets');
  await page.keyboard.press('ControlOrMeta+a');
  for (const command of commands) {
    await palette(page, command);
    await check(command);
    await page.keyboard.press('Escape');
  }
  await page.keyboard.press('ControlOrMeta+k');
  await check('the palette');
  await page.keyboard.type('no such thing');
  await check('an empty palette');
  await page.locator('[cmdk-input]').fill('web-1');
  await expect(highlighted(page)).toContainText('web-1');
  await check('records');
  await page.keyboard.press('Escape');
  await page.getByRole('combobox', { name: 'Search', exact: true }).click();
  await check('the search box');
  await page.keyboard.press('Escape');
  await page.getByRole('gridcell', { name: 'Linux' }).first().click({ button: 'right' });
  await check('the cell menu');
  await open(page, '/perms/asset-permissions/create');
  await page.getByRole('button', { name: 'Browse' }).click();
  await check('the asset picker');
  expect(found).toEqual([]);
});

test('every stop of the Tab key can be seen', async ({ admin: page, api }) => {
  test.slow();
  const { id } = await api.post('/assets/assets/', newAsset('web'));
  const unseen = [];
  for (const path of ['/assets/assets', '/audits/login-log', `/assets/assets/${id}`, '/users/groups/create']) {
    await open(page, path);
    // The shell is the same on each page, so only the first round goes through it.
    if (path !== '/assets/assets') await page.locator('main').focus();
    let stops = 0;
    for (let isLast = false; !isLast; stops += 1) {
      await page.keyboard.press('Tab');
      const focused = await page.evaluateHandle(() => document.activeElement as HTMLElement);
      isLast = await focused.evaluate((element) => element.closest('footer') !== null || element === document.body);
      const box = await focused.boundingBox();
      const clip = {
        x: Math.max(0, box.x - 8),
        y: Math.max(0, box.y - 8),
        width: box.width + 16,
        height: box.height + 16,
      };
      const withFocus = await page.screenshot({ clip, animations: 'disabled' });
      await focused.evaluate((element) => element.blur());
      if (withFocus.equals(await page.screenshot({ clip, animations: 'disabled' })))
        unseen.push(
          `${path}: ${await focused.evaluate((element) => element.outerHTML.replace(/ class="[^"]*"/g, '').slice(0, 120))}`,
        );
      await focused.evaluate((element) => element.focus());
      expect(stops, 'Tab leaves every part').toBeLessThan(80);
    }
    expect(stops).toBeGreaterThan(4);
  }
  expect(unseen).toEqual([]);
});
