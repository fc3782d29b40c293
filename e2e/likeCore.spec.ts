import {
  actAsCore,
  expect,
  field,
  heading,
  input,
  newAsset,
  newUser,
  open,
  palette,
  rowNames,
  settled,
  test,
} from './support/test';

test("a core's services are offered, and the embedded server's extras are not", async ({
  admin: page,
  api,
  organisation,
  context,
}) => {
  const { id } = await api.get('/users/profile/');
  await api.post('/users/users/invite/', [{ user: id, role: 'User' }]);
  const asset = await api.post('/assets/assets/', newAsset('on-core'));
  await api.post('/perms/asset-permissions/', { name: 'rule', users: [id], assets: [asset.id] });
  await actAsCore(page);

  await open(page, '/users/users/create');
  await expect(field(page, 'password_strategy').locator('[value=email]')).toBeChecked();
  await expect(field(page, 'password')).toHaveCount(0);
  await open(page, `/users/user-login-acl/create?user=${id}`);
  await field(page, 'action').locator('[value=confirm]').check();
  await expect(input(page, 'reviewers')).toBeVisible();
  await field(page, 'action').locator('[value=reject]').check();
  await open(page, '/audits/operate-log');
  await expect(page.getByRole('columnheader', { name: 'Record' })).toBeVisible();
  await expect(page.getByRole('columnheader', { name: 'Changes' })).toHaveCount(0);

  await palette(page, 'user area', 'Switch to the user area');
  await expect(heading(page)).toHaveText('My assets');
  await open(page, '/?hostname=on-core');
  await expect(page.getByRole('columnheader', { name: 'Access ends' })).toHaveCount(0);
  const opened = context.waitForEvent('page');
  await page.keyboard.type('jc');
  // Without its web terminal, a core passes the address on to a page that says so.
  await expect(await opened).toHaveURL(new RegExp(`/luna/\\?login_to=${asset.id}&oid=${organisation.id}$`));
});

test("a core's branding, help links, announcement and unlicensed footer show, less any script address", async ({
  admin: page,
}) => {
  await actAsCore(page, {
    LOGIN_TITLE: 'Example Bastion',
    XPACK_LICENSE_IS_VALID: false,
    HELP_DOCUMENT_URL: 'javascript:alert(1)',
    HELP_SUPPORT_URL: 'https://support.example.test/',
    ANNOUNCEMENT_ENABLED: true,
    ANNOUNCEMENT: { ID: '1', SUBJECT: 'Maintenance', CONTENT: '<b>Tonight</b>' },
  });
  await open(page, '/users/groups');
  await expect(page).toHaveTitle('Groups · Example Bastion');
  await expect(page.getByRole('contentinfo')).toContainText('GPLv2');
  await expect(page.getByRole('combobox', { name: /^Organisation/ })).toHaveCount(0);
  await page.getByRole('button', { name: 'Help' }).click();
  await expect(page.getByRole('menuitem')).toHaveText([/^Keyboard shortcuts/, 'Support', 'Enterprise edition']);
  await page.keyboard.press('Escape');

  await palette(page, 'user area', 'Switch to the user area');
  await expect(page.getByRole('main')).toContainText(/Maintenance\s*<b>Tonight<\/b>/);
  await page.getByRole('button', { name: 'Close' }).click();
  await page.reload();
  await settled(page);
  await expect(page.getByRole('main')).not.toContainText('Maintenance');
});

test("a core's key list, which holds every secret, keeps each hidden until asked", async ({ admin: page }) => {
  const key = {
    id: '3f0c6e1a-0000-4000-8000-000000000001',
    secret: 'listed-secret',
    is_active: true,
    date_created: '2030/01/01 00:00:00 +0000',
  };
  await page.route(/access-keys\/\?offset/, (route) =>
    route.fulfill({ json: { count: 1, next: null, previous: null, results: [key] } }),
  );
  await palette(page, 'API keys');
  await expect(page.getByRole('dialog')).toContainText(key.id);
  await expect(page.getByRole('dialog')).not.toContainText(key.secret);
  await page.getByRole('dialog').getByRole('button', { name: 'Show', exact: true }).click();
  await expect(page.getByRole('dialog')).toContainText(key.secret);
});

test('on the embedded server the operation log opens old and new values, and what it lacks says so @embedded', async ({
  admin: page,
  api,
}) => {
  const { id } = await api.post('/users/users/', newUser('logged'));
  await api.patch(`/users/users/${id}/`, { comment: 'on leave', password: 'Replaced-pass-1' });
  await open(page, '/audits/operate-log?action=update');
  await expect(rowNames(page)).toHaveCount(1);
  await page.getByRole('button', { name: /Comment/ }).click();
  await expect(page.getByRole('dialog').getByRole('row')).toContainText([
    'FieldBeforeAfter',
    'Comment–on leave',
    'Password–Changed; the value is not logged',
  ]);

  await open(page, `/users/users/${id}`);
  await expect(page.getByRole('button', { name: 'Mail a password reset' })).toHaveAccessibleDescription(
    'No mail server is set up. A system admin can add one in the settings.',
  );
});
