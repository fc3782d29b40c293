import { expect, type Page, test } from '@playwright/test';
import { violations } from './support/accessibility';
import { inCoreSite } from './support/coreSite';
import { inDemo } from './support/demo';
import { CORE_URL } from './support/gatehouse';
import { allRoutes, EVERYONE, type Route } from './support/routes';
import { heading, openWholePalette, PALETTE_TITLES, settled, watchProblems } from './support/test';

const ROUTES = allRoutes();
const inSite = CORE_URL ? inCoreSite : inDemo;

/** A field's own name, or a text's key, where its wording should be. */
const UNWORDED = /^[a-z]+([_.:][a-zA-Z]+)+$|\{\{/;
const WORDED_PLACES = 'h1, h2, label, dt, [role=tab], [role=columnheader], main button, nav a';

/** Moves within the running console, as a link does. */
async function visit(page: Page, path: string) {
  await page.evaluate((address) => {
    if (location.pathname !== address) document.querySelector('h1')?.setAttribute('data-stale', '');
    history.pushState({ key: 'visit', idx: history.state.idx + 1 }, '', address);
    dispatchEvent(new PopStateEvent('popstate'));
  }, `/ui${path}`);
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
      labels.filter((text) => !/\p{Script=Han}|^(ID|Shell|MFA)$/u.test(text)),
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

/** Each role meets both editions and both languages. The admin and the user between them have every screen, for axe. */
const WALKS = [
  ...(['admin', 'user'] as const).map((role) => ({ role, edition: 'enterprise', language: 'en-US', withAxe: true })),
  ...EVERYONE.map((role) => ({ role, edition: 'enterprise', language: 'zh-CN', withAxe: false })),
  ...EVERYONE.map((role) => ({ role, edition: 'community', language: 'en-US', withAxe: false })),
];

for (const { role, edition, language, withAxe } of WALKS) {
  test(`every route as ${role}, ${edition} edition, in ${language}${withAxe ? ', with axe @embedded' : ''}`, async ({
    browser,
  }) => {
    test.setTimeout(1_200_000);
    await inSite(browser, { role, edition, language }, async (page, api) => {
      const problems = watchProblems(page);
      const check = async () => {
        await checkWording(page, language);
        if (withAxe) problems.push(...(await violations(page)));
      };
      const isPermitted = ({ roles, isLicensed, onCore }: Route) =>
        roles.includes(role) && (!isLicensed || edition === 'enterprise') && !(CORE_URL && onCore === 'absent');

      const inMenu = await menuPaths(page);
      await openWholePalette(page);
      const inPalette = await page.locator(PALETTE_TITLES).allTextContents();
      await page.keyboard.press('Escape');
      // A new page in the menu has to be added to a file in routes/.
      if (!process.env.ONLY_ROUTES)
        expect(ROUTES.filter(isPermitted).map(({ path }) => path)).toEqual(expect.arrayContaining(inMenu));

      const [filter] = await api.get('/assets/cmd-filters/');
      const [user] = await api.get('/users/users/?username=user');
      const collections = {
        'command rules': `/assets/cmd-filters/${filter.id}/rules/`,
        // A core lists them for one user at a time.
        'login rules': `/acls/login-acls/${CORE_URL ? `?user=${user.id}` : ''}`,
      };
      for (const route of ROUTES) {
        if (CORE_URL && route.onCore === 'untried') continue;
        const [record] = route.records ? await api.get(collections[route.records] ?? route.records) : [];
        const path = route.path.replace(/:(\w+)/g, (_, name) => record[name]);
        if (route.title) expect(inMenu.includes(path), path).toBe(isPermitted(route));
        if (route.title && language === 'en-US') expect(inPalette.includes(route.title), path).toBe(isPermitted(route));
        await visit(page, path);
        if (!isPermitted(route)) {
          await expect(page, path).toHaveURL(/\/ui\/404$/);
          await expect(heading(page)).toHaveText('404');
          continue;
        }
        await expect(page.locator('h1[data-stale]'), path).toHaveCount(0);
        await expect(heading(page), path).not.toHaveText('404');
        await check();
        for (const tab of await page.getByRole('tab', { disabled: false }).all()) {
          if ((await tab.getAttribute('aria-selected')) === 'true') continue;
          await tab.click();
          await expect(tab).toHaveAttribute('aria-selected', 'true');
          await check();
        }
      }
      // The findings ask a core how long it keeps sessions, and do without the answer that only a system admin gets.
      expect(problems.filter((problem) => !(CORE_URL && /findings: .* 403 .*category=clean$/.test(problem)))).toEqual(
        [],
      );
    });
  });
}
