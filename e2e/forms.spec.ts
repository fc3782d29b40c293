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
