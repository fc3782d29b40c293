import { TOTP } from 'otpauth';
import { connect } from './support/gatehouse';
import {
  confirm,
  expect,
  input,
  newAsset,
  newUser,
  rowNames,
  signIn,
  submitLogin,
  test,
  watchProblems,
} from './support/test';

test('a named person takes emergency access, and the owner reviews it @embedded', async ({
  api,
  browser,
  page,
  server: { url },
}) => {
  async function addPerson(username: string) {
    const { id } = await api.post('/users/users/', newUser(username));
    await (await connect(url, username)).patch('/users/profile/', { is_first_login: false });
    return id;
  }
  const node = await api.post('/assets/nodes/', { value: 'Checkout' });
  await api.put(`/gatehouse/nodes/${node.id}/owners/`, { owners: [await addPerson('checkout-owner')] });
  await api.post('/assets/assets/', newAsset('checkout-1', { nodes: [node.id] }));
  const login = await api.post('/assets/system-users/', { name: 'rescue', username: 'rescue', login_mode: 'manual' });
  const responder = await addPerson('responder');
  await api.patch(`/users/users/${responder}/`, { mfa_level: 2 });
  const rule = { name: 'Checkout outage', users: [responder], nodes: [node.id], system_users: [login.id] };
  await api.post('/gatehouse/emergency/rules/', rule);

  await page.goto('/ui/');
  await submitLogin(page, 'responder');
  const authenticator = new TOTP({ secret: await page.locator('code').innerText() });
  await page.getByLabel('Six-digit code').fill(authenticator.generate());
  await page.keyboard.press('Enter');
  await page.getByRole('link', { name: 'Emergency access' }).click();
  const problems = watchProblems(page);
  await page.getByRole('button', { name: 'Take emergency access' }).click();
  await input(page, 'reason').fill('Payments fail');
  // The present code was used to sign in, and the next is accepted early.
  await input(page, 'mfa_code').fill(authenticator.generate({ timestamp: Date.now() + 30_000 }));
  await page.getByRole('dialog').getByRole('button', { name: 'Take emergency access' }).click();
  await expect(page.getByText(/^Yours until/)).toBeVisible();
  await page.getByRole('link', { name: 'My assets' }).click();
  await expect(rowNames(page)).toHaveText(['checkout-1']);

  const owner = await (await browser.newContext({ baseURL: url, locale: 'en-US' })).newPage();
  await signIn(owner, '/ui/', 'checkout-owner');
  await owner.getByRole('button', { name: 'Messages: 1 unread' }).click();
  await owner.getByText('took emergency access: Checkout outage').click();
  await owner.getByRole('link', { name: 'Open the review' }).click();
  await owner.getByRole('button', { name: 'End the access now' }).click();
  await confirm(owner, 'End this emergency access?');
  await expect(owner.getByText('To be reviewed')).toBeVisible();
  await owner.getByRole('button', { name: 'Close the review' }).click();
  await input(owner, 'finding').fill('Justified');
  await owner.getByRole('dialog').getByRole('button', { name: 'Close the review' }).click();
  await expect(owner.getByRole('region', { name: 'Details', exact: true })).toContainText('Justified');
  await owner.context().close();
  expect(problems).toEqual([]);
});
