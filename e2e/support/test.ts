import { randomUUID } from 'node:crypto';
import { test as base, type Cookie, expect, type Page } from '@playwright/test';
import { removeOrganisation, showLicensedScreens } from './core';
import { type Api, connect, CORE_URL, passwordOf, startGatehouse } from './gatehouse';
import { startEmpty } from './prepared';

export { expect };
export { newAsset, newUser } from './samples';

export async function submitLogin(page: Page, username: string, password = passwordOf(username)) {
  await expect(page.locator('[name=username]')).toBeFocused();
  // A core's page encrypts the password with a script that loads last.
  await page.waitForLoadState();
  await page.keyboard.type(username);
  await page.keyboard.press('Tab');
  await page.keyboard.type(password);
  await page.keyboard.press('Enter');
}

export async function signIn(page: Page, url: string, username = 'admin', password = passwordOf(username)) {
  if (CORE_URL) await showLicensedScreens(page.context());
  await page.goto(url);
  await submitLogin(page, username, password);
  await expect(page.getByRole('contentinfo')).toContainText('API v2.16.3');
}

export const heading = (page: Page) => page.getByRole('heading', { level: 1 });

/** The cells that name the rows of the list on screen. */
export const rowNames = (page: Page) => page.locator('.names-row');

/** Waits until the page shows what it was loading. */
export async function settled(page: Page) {
  await expect(heading(page)).toBeVisible();
  await expect(page.locator('[aria-busy="true"], [role="progressbar"]:not([aria-valuenow])')).toHaveCount(0);
}

export async function open(page: Page, path: string) {
  await page.goto(`/ui${path}`);
  await settled(page);
}

export const PALETTE_TITLES = '[cmdk-item] > span > span:nth-child(2)';

/** Opens the palette with all of its lines rendered, which going to the last one brings about. */
export async function openWholePalette(page: Page) {
  await page.keyboard.press('ControlOrMeta+k');
  await expect(highlighted(page)).toBeVisible();
  await page.keyboard.press('End');
}

/** Its code loads when the browser is idle, so a test that cuts the network needs this first. */
export async function loadPalette(page: Page) {
  await page.keyboard.press('ControlOrMeta+k');
  await expect(highlighted(page)).toBeVisible();
  await page.keyboard.press('Escape');
}

/**
 * While `areGone` is set, the console's code answers 404, as it does after an upgrade. Call it before the page is
 * opened: a request can get past a route that has just been added to an open page.
 */
export async function routeBundles(page: Page) {
  const bundles = { areGone: false };
  await page.route(/\/bundles\//, (route) => (bundles.areGone ? route.fulfill({ status: 404 }) : route.continue()));
  return bundles;
}

export const highlighted = (page: Page) => page.locator('[cmdk-item][data-selected="true"]');

/** Runs the palette's best match for a text, after checking that it is the one meant. */
export async function palette(page: Page, text: string, expected: string | RegExp = text) {
  await page.keyboard.press('ControlOrMeta+k');
  await answer(page, text, expected);
}

/** The same for a palette that is open already. */
export async function answer(page: Page, text: string, expected: string | RegExp = text) {
  await page.keyboard.type(text);
  await expect(highlighted(page)).toContainText(expected);
  await page.keyboard.press('Enter');
}

export async function confirm(page: Page, text: string | RegExp) {
  await expect(page.getByRole('alertdialog')).toContainText(text);
  await expect(page.getByRole('alertdialog').locator(':focus')).toBeEnabled();
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alertdialog')).toHaveCount(0);
}

export const field = (page: Page, name: string) => page.locator(`[data-field="${name}"]`);
export const input = (page: Page, name: string) =>
  field(page, name).locator('input:not([type=file]), textarea').first();

/** Waits for a field, and opens its group where that is folded. */
export async function unfold(page: Page, name: string) {
  await expect(input(page, name)).toBeAttached();
  if (await input(page, name).isVisible()) return;
  await page
    .locator('form section', { has: field(page, name) })
    .getByRole('heading')
    .getByRole('button')
    .click();
}

export async function pick(page: Page, name: string, text: string) {
  await unfold(page, name);
  await input(page, name).fill(text);
  await page.keyboard.press('Enter');
  await expect(input(page, name)).toHaveValue('');
}

export async function search(page: Page, text: string) {
  await page.getByRole('combobox', { name: 'Search', exact: true }).first().fill(text);
  await page.keyboard.press('Enter');
  await page.keyboard.press('Escape');
}

/** The public settings as a core sends them: without the embedded server's capabilities. */
export async function actAsCore(page: Page, settings = {}) {
  await page.route('**/settings/public/?format=csv', (route) => {
    const now = new Date();
    const clock = new Date(now.getTime() + 8 * 3_600_000).toISOString().slice(0, 19).replace('T', '_');
    const name = `download_${clock.replaceAll(':', '-')}.csv`;
    return route.fulfill({
      headers: { date: now.toUTCString(), 'content-disposition': `attachment; filename="${name}"` },
    });
  });
  await page.route('**/settings/public/', async (route) => {
    const { data } = await (await route.fetch()).json();
    const licensed = { ...data, GATEHOUSE: undefined, XPACK_ENABLED: true, XPACK_LICENSE_IS_VALID: true };
    await route.fulfill({ json: { data: { ...licensed, ...settings } } });
  });
}

/** Collects whatever went wrong in a page: script errors, policy violations, missing texts and failed requests. */
export function watchProblems(page: Page) {
  const problems: string[] = [];
  page.on('pageerror', (error) => problems.push(`${page.url()}: ${error.message}`));
  page.on('console', (message) => {
    if (['error', 'warning'].includes(message.type()))
      problems.push(`${page.url()}: ${message.text()} ${message.location().url}`);
  });
  return problems;
}

interface Organisation {
  id: string;
  name: string;
}

/**
 * One server for each worker, and for each test an organisation of its own with the admin signed in to it. Under
 * `npm run test:core` that server is a core behind `--core`, and tests tagged `@embedded` are left out.
 */
export const test = base.extend<
  { api: Api; addOrganisation: (name: string) => Promise<Organisation>; organisation: Organisation; admin: Page },
  { server: { url: string; api: Api }; storedSignIn: { cookies: Cookie[] } }
>({
  server: [
    async ({}, use) => {
      const { url, stop } = await (CORE_URL ? startGatehouse(['--core', CORE_URL]) : startEmpty());
      await use({ url, api: await connect(url) });
      await stop();
    },
    { scope: 'worker' },
  ],
  storedSignIn: [({}, use) => use({ cookies: [] }), { scope: 'worker' }],
  baseURL: ({ server }, use) => use(server.url),
  async addOrganisation({ server }, use) {
    const added: Organisation[] = [];
    await use(async (name) => {
      added.push(await server.api.post('/orgs/orgs/', { name }));
      return added.at(-1);
    });
    if (CORE_URL) for (const { id } of added) await removeOrganisation(server.api, id);
  },
  organisation: async ({ addOrganisation }, use) => use(await addOrganisation(`Org ${randomUUID().slice(0, 6)}`)),
  api: ({ server, organisation }, use) => use(server.api.within(organisation.id)),
  async admin({ page, context, organisation, storedSignIn }, use) {
    const crashes: Error[] = [];
    page.on('pageerror', (error) => crashes.push(error));
    const start = `/ui/users/groups?oid=${organisation.id}`;
    await context.addCookies(storedSignIn.cookies);
    // The first test of a worker signs in, and so does one that follows a test that signed out.
    if ((await context.request.get('/api/v1/users/profile/')).ok()) {
      if (CORE_URL) await showLicensedScreens(context);
      await page.goto(start);
    } else {
      await context.clearCookies();
      await signIn(page, start);
      storedSignIn.cookies = await context.cookies();
    }
    await settled(page);
    await use(page);
    expect(crashes).toEqual([]);
  },
});
