import { expect, type Locator, type Page, test } from '@playwright/test';
import { inDemo } from './support/demo';
import { listedRoutes, EVERYONE } from './support/routes';
import { heading, highlighted, openWholePalette, PALETTE_TITLES, settled } from './support/test';

/** Routes that are no entry of their own, and how the palette gets there all the same. */
const REACHED_OTHERWISE = [
  // They forward to a page that is one.
  /^\/(tickets(\/tickets)?)?$|^\/accounts\/.*\/(tasks|plan|app-plan)$/,
  // Each kind of database has an action of its own on the list, which opens this form.
  /app-plan\/create$/,
  // A ticket that is found by its title opens at the path of its type, and a flow from its row.
  /^\/tickets\/.*(:id|flows)/,
  // The action that starts a job opens its log.
  /\/:id\/log$/,
  // The query names another record, one of whose actions leads here.
  /\?/,
];

const names = (controls: Locator) =>
  controls.evaluateAll((all) =>
    all.map(
      (each) =>
        each.getAttribute('aria-label') ??
        (each.querySelector('.fui-MenuItem__content')?.firstChild ?? each).textContent.trim(),
    ),
  );

/** The actions that the mouse can reach from some buttons, those inside their menus too. */
async function actionsIn(page: Page, place: Locator) {
  const found = await names(place.locator('button:not([aria-haspopup])'));
  for (const menu of await place.locator('button[aria-haspopup=menu]').all()) {
    await menu.press('Enter');
    await expect(page.getByRole('menuitem').first()).toBeVisible();
    found.push(...(await names(page.getByRole('menuitem'))));
    await page.keyboard.press('Escape');
    await expect(page.getByRole('menu')).toHaveCount(0);
  }
  return found;
}

/** What the mouse can do on the screen and the palette cannot, and which keys mean two things. */
async function faultsOnScreen(page: Page) {
  await settled(page);
  const row = page.locator('main [role=row][row-index="0"]').first();
  const buttons = await actionsIn(page, page.locator('main').getByRole('group', { name: /^(List|Page) actions$/ }));
  if (await row.count()) {
    buttons.push(...(await actionsIn(page, row.locator('[col-id="#actions"]'))));
    await row.getByRole('gridcell').first().focus();
  } else await page.locator('main').focus();
  await openWholePalette(page);
  const offered = (await page.locator(PALETTE_TITLES).allTextContents()).map((title) => title.replace(/…$/, ''));
  await page.keyboard.insertText('Keyboard shortcuts');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog').locator('dd').first()).toBeVisible();
  const keys = await page.getByRole('dialog').locator('dd').allTextContents();
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toHaveCount(0);
  return [
    ...buttons
      .filter((name) => !offered.includes(name.replace(/…$/, '')))
      .map((name) => `${page.url()}: the palette lacks "${name}"`),
    ...keys.filter((key, index) => keys.indexOf(key) < index).map((key) => `${page.url()}: ${key} means two things`),
  ];
}

test.describe.configure({ mode: 'parallel' });

for (const role of EVERYONE) {
  test(`as ${role}, the palette opens every page in two presses and holds every action, and no keys clash @embedded`, async ({
    browser,
  }) => {
    test.setTimeout(1_200_000);
    await inDemo(browser, { role }, async (page) => {
      const home = page.url();
      page.on('popup', (popup) => void popup.close());
      await openWholePalette(page);
      const titles = await page
        .getByRole('group', { name: 'Go to' })
        .locator(`${PALETTE_TITLES}:not([aria-disabled=true] *)`)
        .allTextContents();
      for (const title of titles.filter((each) => !each.endsWith('…'))) {
        await page.locator('[cmdk-input]').fill(title);
        await expect(highlighted(page).locator('> span > span:nth-child(2)'), 'its title alone picks it').toHaveText(
          title,
        );
      }
      await page.keyboard.press('Escape');
      expect(
        titles.filter((title, index) => titles.indexOf(title) < index),
        'a title leads to one page',
      ).toEqual([]);

      const reached = new Set<string>();
      const faults: string[] = [];
      for (const title of titles) {
        // Some pages fill the window, and have no palette.
        if (await page.getByRole('contentinfo').count())
          await page.evaluate(() => document.querySelector('h1')?.setAttribute('data-left', location.pathname));
        else await page.goto(home).then(() => settled(page));
        await page.keyboard.press('ControlOrMeta+k');
        await page.keyboard.insertText(title.replace(/…$/, ''));
        await page.keyboard.press('End');
        // On a page that has a tab or an action of the same name, that one comes first.
        await page
          .getByRole('group', { name: 'Go to' })
          .locator(PALETTE_TITLES)
          .getByText(title, { exact: true })
          .hover();
        await page.keyboard.press('Enter');
        if (title.endsWith('…')) {
          await expect(highlighted(page), `the demo has a record for ${title}`).toBeVisible();
          await page.keyboard.press('Enter');
        }
        // Enter may wait for the records, and the next Ctrl K would close a palette that is still open.
        await expect(page.locator('[cmdk-input]')).toHaveCount(0);
        await page.waitForFunction(() =>
          [undefined, location.pathname].includes(document.querySelector<HTMLElement>('h1[data-left]')?.dataset.left),
        );
        const path = new URL(page.url()).pathname.replace(/^\/ui\/?/, '/');
        if (reached.has(path)) continue;
        reached.add(path);
        if (!(await page.getByRole('contentinfo').count())) continue;
        await expect(heading(page), title).not.toHaveText('404');
        faults.push(...(await faultsOnScreen(page)));
        const otherTabs = page.getByRole('tab', { selected: false, disabled: false });
        for (const key of await otherTabs.evaluateAll((tabs) => tabs.map((tab) => tab.getAttribute('value')))) {
          const next = page.locator(`[role=tab][value="${key}"]`);
          await next.click();
          await expect(next).toHaveAttribute('aria-selected', 'true');
          faults.push(...(await faultsOnScreen(page)));
        }
      }
      const isReached = (pattern: string) =>
        [...reached].some((path) =>
          new RegExp(`^${pattern.replace(/:\w+/g, '[^/]+').replace(/\/$/, '')}/?$`).test(path),
        );

      const missed = listedRoutes().filter(
        ({ path, roles }) =>
          roles.includes(role) && !REACHED_OTHERWISE.some((pattern) => pattern.test(path)) && !isReached(path),
      );
      expect([...faults, ...missed.map(({ path }) => `${path} is not in the palette`)]).toEqual([]);
    });
  });
}
