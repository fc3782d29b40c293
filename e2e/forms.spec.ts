import { expect, field, input, open, test } from './support/test';

test('a required field says so once it is skipped, by key or by mouse, until it is filled', async ({ admin: page }) => {
  await open(page, '/users/users/create');
  await expect(input(page, 'name')).toBeFocused();
  await page.keyboard.press('ControlOrMeta+k');
  await page.keyboard.press('Escape');
  await expect(input(page, 'name')).toBeFocused();
  await expect(field(page, 'name').getByRole('alert')).toHaveCount(0);

  await page.keyboard.press('Tab');
  await expect(field(page, 'name').getByRole('alert')).toHaveText(/required/);
  // The message for the username appears above this button, which must not slip from under the pointer.
  const choice = field(page, 'mfa_level').getByRole('radio').last();
  await choice.click({ delay: 100, position: { x: 16, y: 4 } });
  await expect(choice).toBeChecked();
  await expect(field(page, 'username').getByRole('alert')).toHaveText(/required/);
  await expect(field(page, 'email').getByRole('alert')).toHaveCount(0);

  await input(page, 'name').fill('Ann');
  await expect(field(page, 'name').getByRole('alert')).toHaveCount(0);
});

test('a required choice says so as soon as it is emptied', async ({ admin: page }) => {
  await open(page, '/users/users/create');
  await field(page, 'org_roles').getByRole('checkbox', { checked: true }).click();
  await expect(field(page, 'org_roles').getByRole('alert')).toHaveText(/required/);
});

test('a field named email asks for an address, also where the metadata calls it a string', async ({ admin: page }) => {
  await page.route(/\/api\/v1\/users\/users\/(\?|$)/, async (route) => {
    if (route.request().method() !== 'OPTIONS') return route.fallback();
    const json = await (await route.fetch()).json();
    json.actions.POST.email.type = 'string';
    return route.fulfill({ json });
  });
  await open(page, '/users/users/create');
  await expect(input(page, 'email')).toHaveAttribute('type', 'email');
});
