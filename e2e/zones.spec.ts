import { randomUUID } from 'node:crypto';
import type { Page } from '@playwright/test';
import { connect } from './support/gatehouse';
import { confirm, expect, field, input, newAsset, newUser, open, pick, rowNames, signIn, test } from './support/test';

test.use({ timezoneId: 'Europe/Berlin' });

const card = (page: Page, name: string) => page.getByRole('region', { name, exact: true });

test('a period asked for in Berlin is what the queue shows in Tokyo, and what is granted', async ({
  page,
  api,
  browser,
  organisation,
  server: { url },
}) => {
  test.slow();
  const title = `zones-${randomUUID().slice(0, 8)}`;
  await api.post('/assets/assets/', newAsset('ledger-db'));
  await api.post('/assets/system-users/', { name: 'deploy', username: 'deploy', login_mode: 'manual' });
  await api.post('/users/users/', newUser(title));
  await (await connect(url, title)).patch('/users/profile/', { is_first_login: false });
  const day = `${new Date().getFullYear() + 1}-07-20`;

  await signIn(page, '/ui/tickets/tickets/request-asset-perm/create', title);
  await input(page, 'title').fill(title);
  await pick(page, 'meta.apply_assets', 'ledger');
  await pick(page, 'meta.apply_system_users', 'deploy');
  await input(page, 'comment').fill('The audit');
  await page.getByRole('radio', { name: 'Other dates' }).check();
  await input(page, 'meta.apply_date_start').fill(`${day}T10:38`);
  await input(page, 'meta.apply_date_expired').fill(`${day}T12:38`);
  await page.keyboard.press('ControlOrMeta+Enter');
  await rowNames(page).getByRole('link', { name: title }).click();
  await expect(card(page, 'Requested')).toContainText(/10:38:00.*12:38:00/);

  const tokyo = await browser.newContext({ baseURL: url, locale: 'en-US', timezoneId: 'Asia/Tokyo' });
  const approver = await tokyo.newPage();
  await signIn(approver, `/ui/tickets/queue?oid=${organisation.id}`);
  await approver.getByRole('button', { name: title }).click();
  await expect(card(approver, 'Requested')).toContainText(/ledger-db.*deploy.*17:38:00.*19:38:00/);
  await approver.keyboard.press('a');
  await confirm(approver, 'ledger-db');

  const [granted] = await api.get('/perms/asset-permissions/');
  expect([granted.date_start, granted.date_expired].map((time) => new Date(time).toISOString())).toEqual([
    `${day}T08:38:00.000Z`,
    `${day}T10:38:00.000Z`,
  ]);
  await open(approver, `/tickets/tickets/${granted.id}`);
  await expect(card(approver, 'Granted')).toContainText(/17:38:00.*19:38:00/);
  await tokyo.close();
});

// `kit/form/schedule/schedule.test.tsx` has the embedded server's.
test("a schedule's preview follows the core's scheduler, and names its zone @core", async ({ admin: page }) => {
  await open(page, '/settings?activeTab=LDAP');
  await field(page, 'directorySync').getByRole('button').click();
  await field(page, 'AUTH_LDAP_SYNC_IS_PERIODIC').locator('input').check();
  const crontab = field(page, 'AUTH_LDAP_SYNC_CRONTAB');
  await input(page, 'AUTH_LDAP_SYNC_CRONTAB').fill('0 2 1-7 * 1');
  await expect(crontab).toContainText(/in the server's zone, [\w/+:-]+:/);
  await expect(crontab.getByRole('listitem')).toHaveText(Array(5).fill(/ at 02:00/));
  const onBoth = crontab.getByRole('listitem').filter({ hasText: /^Monday, \w+ [1-7],/ });
  await expect(onBoth).toHaveCount(5);
  await input(page, 'AUTH_LDAP_SYNC_CRONTAB').fill('5/15 2 * * 7');
  await input(page, 'AUTH_LDAP_SYNC_CRONTAB').blur();
  await expect(crontab).toContainText('This server cannot run this as written');
});
