import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { expect, input, newAsset, open, palette, rowNames, settled, submitLogin, test } from './support/test';

const save = (page: Page) => page.keyboard.press('ControlOrMeta+Enter');

test('each tab keeps its own organisation', async ({ admin: first, api, organisation, addOrganisation, context }) => {
  const other = await addOrganisation('Second tab');
  await open(first, '/users/groups/create');
  const second = await context.newPage();
  await open(second, '/users/groups');
  await palette(second, 'Second tab');
  await expect(second.getByRole('combobox', { name: 'Organisation: Second tab' })).toBeVisible();

  await first.reload();
  await expect(first.getByRole('combobox', { name: `Organisation: ${organisation.name}` })).toBeVisible();
  await input(first, 'name').fill('made in the first');
  await save(first);
  await expect(rowNames(first)).toHaveText(['made in the first']);
  expect(await api.within(other.id).get('/users/groups/')).toEqual([]);
  expect(await api.get('/users/groups/')).toHaveLength(1);

  // A download carries no header, and the cookie names the organisation of whichever tab loaded last.
  await api.post('/assets/assets/', newAsset('of-the-first'));
  await open(first, '/assets/assets');
  await second.reload();
  await settled(second);
  await first.keyboard.press('Shift+E');
  await expect(first.getByRole('dialog').getByRole('button', { name: 'Export' })).toBeFocused();
  const [file] = await Promise.all([first.waitForEvent('download'), first.keyboard.press('Enter')]);
  expect(readFileSync(await file.path(), 'utf8')).toContain('of-the-first');
  const [terminal] = await Promise.all([
    context.waitForEvent('page'),
    first.getByRole('banner').getByRole('button', { name: 'Web terminal' }).click(),
  ]);
  await expect(terminal).toHaveURL(new RegExp(`oid=${organisation.id}`));
});

test('a draft comes back from the sign-in page, less its secrets, and nothing is replayed', async ({
  admin: page,
  api,
  context,
}) => {
  await open(page, '/assets/system-users/create');
  for (const [name, text] of Object.entries({ name: 'draft', username: 'draft', password: 'typed-secret-1' }))
    await input(page, name).fill(text);
  await context.clearCookies({ name: 'sessionid' });
  await save(page);
  await expect(page.getByRole('alertdialog')).toBeVisible();
  expect(await page.evaluate(() => JSON.stringify([{ ...sessionStorage }, { ...localStorage }]))).not.toContain(
    'typed-secret-1',
  );
  await page.getByRole('button', { name: 'Sign in again' }).click();
  await submitLogin(page, 'admin');
  await expect(input(page, 'username')).toHaveValue('draft');
  await expect(input(page, 'password')).toHaveValue('');
  expect(await api.get('/assets/system-users/?name=draft')).toEqual([]);
});
