import type { Page } from '@playwright/test';
import { connect } from './support/gatehouse';
import {
  expect,
  field,
  heading,
  input,
  newAsset,
  newUser,
  rowNames,
  signIn,
  test,
  watchProblems,
} from './support/test';

test.use({ viewport: { width: 390, height: 844 } });

const card = (page: Page, name: string) => page.getByRole('region', { name, exact: true });
const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });

test('a request made on a phone by mouse alone is shortened by the owner, and ends in Connect @embedded', async ({
  api,
  browser,
  page,
  server: { url },
}) => {
  test.slow();
  async function addPerson(username: string) {
    const { id } = await api.post('/users/users/', newUser(username));
    await (await connect(url, username)).patch('/users/profile/', { is_first_login: false });
    return id;
  }
  const hosts = await api.post(
    '/assets/assets/',
    Array.from({ length: 12 }, (_, index) => newAsset(`web-${index + 10}`)),
  );
  await api.post('/assets/system-users/', { name: 'deploy', username: 'deploy', login_mode: 'manual' });
  await addPerson('on-the-road');
  await api.put(`/gatehouse/nodes/${hosts[0].nodes[0]}/owners/`, { owners: [await addPerson('host-owner')] });
  const [flow] = await api.get('/tickets/flows/?type=apply_asset');
  await api.put(`/tickets/flows/${flow.id}/`, { ...flow, rules: [{ strategy: 'super_admin', asks_owners: true }] });

  await signIn(page, '/ui/', 'on-the-road');
  const problems = watchProblems(page);
  await button(page, 'Request access').click();
  await expect(heading(page)).toHaveText('Request access');
  await input(page, 'meta.apply_assets').click();
  // The last two lie beyond the first page.
  await page.getByRole('option', { name: /^web-10/ }).hover();
  await expect(async () => {
    await page.mouse.wheel(0, 400);
    await expect(page.getByRole('option', { name: /^web-21/ })).toBeVisible({ timeout: 1000 });
  }).toPass();
  await page.getByRole('option', { name: /^web-21/ }).click();
  await heading(page).click();
  await input(page, 'meta.apply_system_users').click();
  await page.getByRole('option', { name: /^deploy/ }).click();
  await heading(page).click();
  await expect(field(page, '_period').getByRole('radio', { name: '1 hour' })).toBeChecked();
  await page.getByRole('radio', { name: '7 days' }).click();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(390);
  await button(page, 'Send the request').click();
  await rowNames(page).getByRole('link', { name: 'Access to web-21' }).click();
  await expect(card(page, 'Details')).toContainText('Pending');

  const desk = await browser.newContext({ baseURL: url, locale: 'en-US', viewport: { width: 1280, height: 800 } });
  const owner = await desk.newPage();
  await signIn(owner, '/ui/tickets/queue', 'host-owner');
  await expect(card(owner, 'Before you decide')).toContainText('Has no access here now');
  await button(owner, 'Grant less').click();
  await owner.getByRole('radio', { name: '8 hours' }).click();
  await button(owner, 'Continue').click();
  await expect(owner.getByRole('alertdialog')).toContainText(/web-21.*deploy.*Connect.*8 hours/);
  await owner.getByRole('alertdialog').getByRole('button', { name: 'Approve' }).click();
  await expect(owner.getByText('Nothing is waiting for you')).toBeVisible();
  await desk.close();

  await expect(card(page, 'Your access')).toContainText('Ends in 7 hours');
  await expect(button(page, 'Connect')).toBeInViewport();
  expect(problems).toEqual([]);
  await page.setViewportSize({ width: 1280, height: 800 });
  await page.getByRole('link', { name: 'My assets' }).click();
  await expect(rowNames(page)).toHaveText(['web-21']);
  await expect(button(page, 'Connect')).toHaveCSS('opacity', '1');
});
