import { randomUUID } from 'node:crypto';
import { expect, type Page, test } from '@playwright/test';
import { violations } from './support/accessibility';
import { inCoreSite } from './support/coreSite';
import { inDemo } from './support/demo';
import { CORE_URL } from './support/gatehouse';
import {
  addressOf,
  CHINESE,
  EVERYONE,
  isPermitted,
  listedRoutes,
  type Route,
  unlistedRoutes,
  UNWORDED,
  WORDED_PLACES,
} from './support/routes';
import { heading, openWholePalette, PALETTE_TITLES, settled, watchProblems } from './support/test';

const inSite = CORE_URL ? inCoreSite : inDemo;

/** Moves within the running console, as a link does. Returns a way to wait until the earlier page is gone. */
async function visit(page: Page, path: string) {
  const left = await page.evaluateHandle((address) => {
    const title =
      location.pathname.replace(/\/$/, '') === address.replace(/\/?(\?.*)?$/, '') ? null : document.querySelector('h1');
    history.pushState({ key: 'visit', idx: history.state.idx + 1 }, '', address);
    dispatchEvent(new PopStateEvent('popstate'));
    return title;
  }, `/ui${path}`);
  return () => page.waitForFunction((title) => !title?.isConnected, left);
}

async function checkWording(page: Page, language: string) {
  await settled(page);
  const texts = (await page.locator(WORDED_PLACES).allInnerTexts()).map((text) => text.trim());
  expect(
    texts.filter((text) => UNWORDED.test(text)),
    page.url(),
  ).toEqual([]);
  const labels = await page.locator('dt, h2').allInnerTexts();
  if (language === 'zh-CN')
    expect(
      labels.filter((text) => !CHINESE.test(text)),
      page.url(),
    ).toEqual([]);
}

async function menuPaths(page: Page) {
  const menu = page.getByRole('complementary').getByRole('navigation');
  const paths = new Set<string>();
  const collect = async () =>
    (await menu.locator('a').evaluateAll((links) => links.map((link) => link.getAttribute('href')))).forEach((path) =>
      paths.add(path),
    );
  await collect();
  for (const group of await menu.locator('button[aria-expanded]').all()) {
    await group.click();
    await collect();
  }
  return [...paths].filter((path) => path.startsWith('/ui')).map((path) => path.replace(/^\/ui\/?/, '/'));
}

test.describe.configure({ mode: 'parallel' });

/**
 * The admin and the user between them have every screen, for axe. A core meets each role in both editions and both
 * languages, which `src/access.test.tsx` and `src/pages/everyPage.test.tsx` do for the embedded server.
 */
const WALKS = [
  ...(['admin', 'user'] as const).map((role) => ({ role, edition: 'enterprise', language: 'en-US', withAxe: true })),
  ...EVERYONE.map((role) => ({ role, edition: 'enterprise', language: 'zh-CN', withAxe: false })),
  ...EVERYONE.map((role) => ({ role, edition: 'community', language: 'en-US', withAxe: false })),
];

for (const { role, edition, language, withAxe } of WALKS) {
  test(`every route as ${role}, ${edition} edition, in ${language}${withAxe ? ', with axe @embedded' : ' @core'}`, async ({
    browser,
  }) => {
    test.setTimeout(1_200_000);
    await inSite(browser, { role, edition, language }, async (page, api) => {
      const problems = watchProblems(page);
      const checkedShells = new Set<string>();
      const check = async (area: string) => {
        await checkWording(page, language);
        if (!withAxe) return;
        // Around the page, only the open group of the menu changes.
        const isShellChecked = checkedShells.has(area) && (await page.locator('main').count()) > 0;
        problems.push(...(await violations(page, isShellChecked ? 'main' : undefined)));
        checkedShells.add(area);
      };
      const isOffered = (route: Route) => isPermitted(route, role, edition) && !(CORE_URL && route.onCore === 'absent');

      const inMenu = await menuPaths(page);
      await openWholePalette(page);
      const inPalette = await page.locator(PALETTE_TITLES).allTextContents();
      await page.keyboard.press('Escape');
      const routes = [...listedRoutes(), ...unlistedRoutes(inMenu)];
      expect(routes.filter(isOffered).map(({ path }) => path)).toEqual(expect.arrayContaining(inMenu));

      for (const route of routes) {
        if (CORE_URL ? route.onCore === 'untried' : !isOffered(route)) continue;
        const isAbsent = CORE_URL && route.onCore === 'absent';
        const path = await addressOf(route, isAbsent ? async () => [{ id: randomUUID() }] : api.get);
        const area = path.split('/')[1];
        if (route.title) expect(inMenu.includes(path), path).toBe(isOffered(route));
        if (route.title && language === 'en-US') expect(inPalette.includes(route.title), path).toBe(isOffered(route));
        const hasLeft = await visit(page, path);
        if (!isOffered(route)) {
          await expect(page, path).toHaveURL(/\/ui\/404$/);
          await expect(heading(page)).toHaveText('404');
          continue;
        }
        await hasLeft();
        await expect(heading(page), path).not.toHaveText('404');
        await check(area);
        for (const tab of await page.getByRole('tab', { disabled: false }).all()) {
          if ((await tab.getAttribute('aria-selected')) === 'true') continue;
          await tab.click();
          await expect(tab).toHaveAttribute('aria-selected', 'true');
          await check(area);
        }
      }
      // The findings ask a core how long it keeps sessions, and do without the answer that only a system admin gets.
      expect(problems.filter((problem) => !(CORE_URL && /findings: .* 403 .*category=clean$/.test(problem)))).toEqual(
        [],
      );
    });
  });
}
