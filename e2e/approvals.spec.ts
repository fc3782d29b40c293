import type { Page } from '@playwright/test';
import { connect, CORE_URL } from './support/gatehouse';
import {
  confirm,
  expect,
  heading,
  input,
  newAsset,
  newUser,
  palette,
  pick,
  rowNames,
  settled,
  signIn,
  test,
  watchProblems,
} from './support/test';

const card = (page: Page, name: string) => page.getByRole('region', { name, exact: true });

test('a user asks for a host, an approver says yes in four keys, and the host is theirs', async ({
  api,
  browser,
  page: asker,
  server: { url },
}) => {
  async function addPerson(username: string, extra = {}) {
    const { id } = await api.post('/users/users/', newUser(username, extra));
    await (await connect(url, username)).patch('/users/profile/', { is_first_login: false });
    return id;
  }
  await api.post('/assets/assets/', newAsset('ledger-db'));
  await api.post('/assets/system-users/', { name: 'deploy', username: 'deploy', login_mode: 'manual' });
  await addPerson('asker');
  const rules = [{ strategy: 'custom_user', assignees: [await addPerson('approver', { org_roles: ['Admin'] })] }];
  const [flow] = await api.get('/tickets/flows/?type=apply_asset');
  await api.put(`/tickets/flows/${flow.id}/`, { type: 'apply_asset', approval_level: 1, rules });

  await signIn(asker, '/ui/', 'asker');
  await settled(asker);
  const problems = watchProblems(asker);
  await palette(asker, 'request assets', 'Request assets');
  await input(asker, 'title').fill('Close the books');
  await pick(asker, 'meta.apply_assets', 'ledger');
  await pick(asker, 'meta.apply_system_users', 'deploy');
  await asker.keyboard.press('ControlOrMeta+Enter');
  await rowNames(asker).getByRole('link', { name: 'Close the books' }).click();
  await expect(card(asker, 'Details')).toContainText('Pending');

  const approver = await (await browser.newContext({ baseURL: url, locale: 'en-US' })).newPage();
  await signIn(approver, '/ui/dashboard', 'approver');
  await settled(approver);
  await expect(approver.getByRole('button', { name: 'Tickets: 1 waiting for you' })).toBeVisible();
  await approver.keyboard.type('gq');
  await expect(card(approver, 'Close the books')).toContainText('ledger-db');
  await approver.keyboard.press('a');
  await confirm(approver, 'Approve “Close the books”?');
  await expect(approver.getByText('Nothing is waiting for you')).toBeVisible();
  await approver.context().close();

  // A core's job worker sends its messages.
  if (CORE_URL) await asker.reload();
  await expect(card(asker, 'Granted')).toContainText('ledger-db');
  await asker.keyboard.type('ga');
  await expect(heading(asker)).toHaveText('My assets');
  // A core takes a request's dates for those of its own zone, so the access may begin hours later.
  if (CORE_URL) return;
  await expect(rowNames(asker)).toHaveText(['ledger-db']);
  expect(problems).toEqual([]);
});
