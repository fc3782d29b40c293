import {
  answer,
  confirm,
  expect,
  heading,
  highlighted,
  newAsset,
  newUser,
  open,
  palette,
  PALETTE_TITLES,
  rowNames,
  settled,
  test,
} from './support/test';

test('pages and actions are found in either language and by pinyin, and what was used is offered first', async ({
  admin: page,
}) => {
  for (const [text, title] of [
    ['yhgl', 'Users'],
    ['标签', 'Labels'],
    ['zichan', 'Assets'],
  ]) {
    await palette(page, text, title);
    await expect(heading(page)).toContainText(title);
  }
  await settled(page);
  await page.keyboard.press('ControlOrMeta+k');
  await expect(page.getByRole('group', { name: 'Recent' }).locator(PALETTE_TITLES)).toHaveText([
    'Assets',
    'Labels',
    'Users',
  ]);
  await page.keyboard.type('yidongdaojiedian');
  await expect(page.getByRole('option', { name: /Move to a node/ })).toContainText('Tick a row or move to one first.');
  await page.keyboard.press('Escape');
  await palette(page, 'language', '中文');
  await palette(page, 'system users', '系统用户');
  await expect(heading(page)).toContainText('系统用户');
});

test('an address finds its own host above longer ones, and an Enter that comes early waits for it', async ({
  admin: page,
  api,
}) => {
  await api.post(
    '/assets/assets/',
    Array.from({ length: 9 }, (_, index) => newAsset(`a${index}`, { ip: `192.0.2.1${index}` })),
  );
  const host = await api.post('/assets/assets/', newAsset('z-exact'));
  await page.keyboard.press('ControlOrMeta+k');
  await page.keyboard.type('192.0.2.1');
  await page.keyboard.press('Enter');
  await expect(heading(page)).toContainText('z-exact');

  const database = await api.post('/applications/applications/?type=mysql', {
    name: 'orders',
    category: 'db',
    type: 'mysql',
    attrs: { host: '192.0.2.5', port: 3306, database: 'orders' },
  });
  await page.keyboard.press('ControlOrMeta+k');
  await page.keyboard.insertText(database.id);
  await expect(page.locator(PALETTE_TITLES)).toHaveText(['orders']);
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.insertText(host.id);
  await expect(highlighted(page)).toContainText('z-exact');
  const [tab] = await Promise.all([page.waitForEvent('popup'), page.keyboard.press('ControlOrMeta+Enter')]);
  await expect(heading(tab)).toContainText('z-exact');
});

test('a late answer does not move the highlight, even when it is an exact match', async ({ admin: page, api }) => {
  await api.post('/assets/assets/', newAsset('quokka'));
  await api.post('/users/groups/', [{ name: 'quokka keepers' }, { name: 'quokka watchers' }]);
  let release: () => void;
  const held = new Promise<void>((resolve) => (release = resolve));
  await page.route('**/assets/assets/?search=*', (route) => held.then(() => route.continue()));
  await page.keyboard.press('ControlOrMeta+k');
  await page.keyboard.type('quokka');
  await expect(highlighted(page)).toContainText('quokka keepers');
  await page.keyboard.press('ArrowDown');
  release();
  await expect(page.locator(PALETTE_TITLES)).toHaveText(['quokka keepers', 'quokka watchers', 'quokka · 192.0.2.1']);
  await expect(highlighted(page)).toContainText('quokka watchers');
});

test('a record opens its actions, which ask for their arguments and still confirm', async ({ admin: page, api }) => {
  const [web, pci] = await api.post('/assets/labels/', [
    { name: 'tier', value: 'web' },
    { name: 'scope', value: 'pci' },
  ]);
  const host = await api.post('/assets/assets/', newAsset('vault-1', { labels: [web.id] }));
  const user = await api.post('/users/users/', newUser('paloma', { date_expired: '2090-01-01T00:00:00Z' }));
  const group = await api.post('/users/groups/', { name: 'on-call' });
  const login = await api.post('/assets/system-users/', {
    name: 'deploy',
    username: 'deploy',
    password: 'secret-1',
    protocol: 'ssh',
  });
  const actionsOf = async (name: string) => {
    await page.keyboard.press('ControlOrMeta+k');
    await page.keyboard.type(name);
    await expect(highlighted(page)).toContainText(name);
    await page.keyboard.press('Tab');
  };

  await actionsOf('vault-1');
  await answer(page, 'grant', 'Grant to a user');
  await answer(page, 'paloma');
  await page.keyboard.press('Backspace');
  await expect(page.locator('[cmdk-input]')).toHaveValue('paloma');
  await answer(page, 'palo');
  await answer(page, 'deploy');
  await answer(page, '2089-03-04', 'Mar 4, 2089, 23:59:59');
  expect(await api.get('/perms/asset-permissions/')).toEqual([]);
  await confirm(page, /Let paloma.* connect to this asset\?As deploy/);
  const [rule] = await api.get('/perms/asset-permissions/');
  expect(rule).toMatchObject({ users: [user.id], assets: [host.id], system_users: [login.id], actions: ['connect'] });

  await actionsOf('vault-1');
  await answer(page, 'add a label', 'Add a label');
  await answer(page, 'pci');
  await expect(page.getByText('Labelled vault-1 with scope:pci').first()).toBeVisible();
  expect((await api.get(`/assets/assets/${host.id}/`)).labels.sort()).toEqual([web.id, pci.id].sort());

  for (const round of ['joins', 'is a member already']) {
    await actionsOf('paloma');
    await answer(page, 'add to a group', 'Add to a group');
    await answer(page, 'on-call');
    await confirm(page, 'Add this user to on-call?');
    expect((await api.get(`/users/users/${user.id}/`)).groups, round).toEqual([group.id]);
  }

  // From a button, the same questions are asked. An end that is later already stays.
  const later = await api.post('/perms/asset-permissions/', { name: 'later', date_expired: '2095-01-01T12:00:00Z' });
  await open(page, '/perms/asset-permissions');
  await expect(rowNames(page)).toHaveCount(2);
  await page.keyboard.press('ControlOrMeta+a');
  await page.getByRole('group', { name: 'Selected rows' }).getByRole('button', { name: 'Extend expiry' }).click();
  await answer(page, '2092-06-15 12:00', 'Jun 15, 2092');
  await confirm(page, 'Extend these 2');
  const ends = await Promise.all(
    [rule, later].map(async ({ id }) => (await api.get(`/perms/asset-permissions/${id}/`)).date_expired.slice(0, 10)),
  );
  expect(ends).toEqual(['2092/06/15', '2095/01/01']);
});

test('a key can be rebound, but not to one that is taken, and the second key of a sequence does nothing else', async ({
  admin: page,
}) => {
  const rebind = async (title: string, ...keys: string[]) => {
    await page
      .getByRole('dialog')
      .locator('dl > div', { has: page.getByText(title, { exact: true }) })
      .getByRole('button')
      .press('Enter');
    for (const key of keys) await page.keyboard.press(key);
  };
  await page.keyboard.press('?');
  await rebind('Create', 'r');
  await expect(page.getByRole('dialog')).toContainText('Those keys already mean "Refresh".');
  await rebind('Create', 'n');
  await rebind('Assets', 'g', '/');
  await expect(page.getByRole('dialog')).toContainText('That key cannot be a shortcut.');
  await rebind('Assets', 'g', 'k');
  await page.reload();
  await settled(page);
  await page.keyboard.press('c');
  await page.keyboard.press('g');
  await page.keyboard.press('k');
  await expect(heading(page)).toContainText('Assets');
  await settled(page);
  await page.keyboard.press('n');
  await expect(heading(page)).toHaveText('Create asset');
});

test('the palette renders its lines as they come into reach, by scrolling or by any key', async ({ admin: page }) => {
  const lines = page.locator('[cmdk-item]');
  const reopen = async () => {
    await page.keyboard.press('Escape');
    await page.keyboard.press('ControlOrMeta+k');
    await expect(lines).toHaveCount(12);
  };
  await reopen();
  await page.keyboard.press('End');
  const usable = await page.locator('[cmdk-item]:not([aria-disabled=true])').allTextContents();
  expect(usable.length).toBeGreaterThan(100);
  await expect(highlighted(page)).toHaveText(usable.at(-1));
  await reopen();
  await page.keyboard.press('ArrowUp');
  await expect(highlighted(page)).toHaveText(usable.at(-1));
  await reopen();
  for (let press = 0; press < 40; press += 1) await page.keyboard.press('ArrowDown');
  await expect(highlighted(page)).toHaveText(usable[40]);
  await reopen();
  await lines.first().hover();
  await page.mouse.wheel(0, 300);
  await expect.poll(() => lines.count()).toBeGreaterThan(12);
});
