import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { PASSWORD } from './support/gatehouse';
import {
  confirm,
  expect,
  field,
  heading,
  input,
  newAsset,
  newUser,
  open,
  palette,
  PALETTE_TITLES,
  rowNames,
  search,
  settled,
  submitLogin,
  switchToRoot,
  test,
} from './support/test';

const numbered = (prefix: string, count: number) =>
  Array.from({ length: count }, (_, index) => `${prefix}-${String(index + 1).padStart(3, '0')}`);
const inDays = (days: number) => new Date(Date.now() + days * 86_400_000).toISOString();

/** Holds the matching requests back until the returned function is called. */
async function hold(page: Page, matches: (url: URL) => boolean) {
  let release: () => void;
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route(matches, async (route) => {
    await released;
    await route.continue();
  });
  return release;
}

const save = (page: Page) => page.keyboard.press('ControlOrMeta+Enter');

test('a bulk delete takes only what was ticked, also when an extension strips spm', async ({ admin: page, api }) => {
  const node = await api.post('/assets/nodes/', { value: 'web' });
  await api.post(
    '/assets/assets/',
    numbered('web', 40).map((name) => newAsset(name, { nodes: [node.id] })),
  );
  await page.route(/spm=/, (route) =>
    route.continue({
      url: route
        .request()
        .url()
        .replace(/spm=[^&]*&?/, ''),
    }),
  );
  await open(page, `/assets/assets?node=${node.id}`);
  await page.getByRole('checkbox', { name: 'Select web-002' }).check();
  await page.keyboard.press(']');
  await page.getByRole('checkbox', { name: 'Select web-020' }).check();
  await page.getByRole('group', { name: 'Selected rows' }).getByRole('button', { name: 'Delete' }).click();
  await confirm(page, /Delete 2 records\?.*web-002.*web-020/);
  expect((await api.get('/assets/assets/')).map(({ hostname }) => hostname)).toEqual(
    numbered('web', 40).filter((name) => !/002|020/.test(name)),
  );
});

test('a slow picker drops no members', async ({ admin: page, api }) => {
  const users = await api.post(
    '/users/users/',
    numbered('member', 120).map((name) =>
      newUser(name, { source: 'ldap', password_strategy: undefined, password: undefined }),
    ),
  );
  const rule = await api.post('/perms/asset-permissions/', { name: 'wide', users: users.map(({ id }) => id) });
  await hold(page, (url) => url.searchParams.has('spm'));
  await Promise.all([page.waitForRequest(/[?&]spm=/), open(page, `/perms/asset-permissions/${rule.id}/update`)]);
  await input(page, 'comment').fill('reviewed');
  await save(page);
  await expect(rowNames(page)).toHaveText(['wide']);
  expect(await api.get(`/perms/asset-permissions/${rule.id}/`)).toMatchObject({
    comment: 'reviewed',
    users_amount: 120,
  });
});

test('a picker finds a match far beyond its first page, and loads more as it scrolls', async ({ admin: page, api }) => {
  await api.post(
    '/users/groups/',
    numbered('team', 35).map((name) => ({ name })),
  );
  await open(page, '/perms/asset-permissions/create');
  await input(page, 'user_groups').click();
  await expect(page.getByRole('option', { name: 'team-010' })).toBeAttached();
  await page.getByRole('listbox').evaluate((list) => list.scrollTo(0, list.scrollHeight));
  await expect(page.getByRole('option', { name: 'team-020' })).toBeAttached();
  await page.keyboard.type('team-035');
  await page.keyboard.press('Enter');
  await expect(field(page, 'user_groups').getByTitle('team-035')).toBeVisible();
});

test('two admins edit one record: different fields are both kept, and the same field is asked about', async ({
  admin: page,
  api,
}) => {
  const { id } = await api.post('/assets/assets/', newAsset('web'));
  await open(page, `/assets/assets/${id}/update`);
  await page.getByRole('textbox', { name: 'ssh port' }).fill('2222');
  await api.patch(`/assets/assets/${id}/`, { comment: 'from A' });
  await save(page);
  await expect(rowNames(page)).toHaveText(['web']);
  expect(await api.get(`/assets/assets/${id}/`)).toMatchObject({ comment: 'from A', protocols: ['ssh/2222'] });

  await open(page, `/assets/assets/${id}/update`);
  await input(page, 'comment').fill('from B');
  await api.patch(`/assets/assets/${id}/`, { comment: 'A again' });
  await save(page);
  await confirm(page, /Somebody else changed.*Comment: A again/);
  await expect(rowNames(page)).toHaveText(['web']);
  expect((await api.get(`/assets/assets/${id}/`)).comment).toBe('from B');
});

test('a form starts from the record as it is now, not as the detail page last saw it', async ({ admin: page, api }) => {
  const { id } = await api.post('/users/groups/', { name: 'team' });
  await open(page, `/users/groups/${id}`);
  await api.patch(`/users/groups/${id}/`, { comment: 'newer' });
  await page.keyboard.press('e');
  await expect(input(page, 'comment')).toHaveValue('newer');
});

test('rows show while the tree is late', async ({ admin: page, api }) => {
  await api.post('/assets/assets/', newAsset('web'));
  const release = await hold(page, (url) => url.pathname.endsWith('/tree/'));
  await page.goto('/ui/assets/assets');
  await expect(rowNames(page)).toHaveText(['web']);
  await expect(page.getByRole('treeitem')).toHaveCount(0);
  release();
  await expect(page.getByRole('treeitem')).toHaveCount(1);
});

test('an old answer does not overwrite a new one', async ({ admin: page, api }) => {
  await api.post(
    '/assets/assets/',
    ['ab', 'ac', 'zz'].map((name) => newAsset(name)),
  );
  await open(page, '/assets/assets');
  const isFirstSearch = (url: URL) => url.searchParams.get('search') === 'a';
  const release = await hold(page, isFirstSearch);
  const sent = page.waitForRequest((request) => isFirstSearch(new URL(request.url())));
  await search(page, 'a');
  const first = await sent;
  await search(page, 'ab');
  await expect(rowNames(page)).toHaveText(['ab']);
  release();
  await (await first.response()).finished();
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  await expect(rowNames(page)).toHaveText(['ab']);
});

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

test('in the root organisation a create form says what to do, unless its record belongs to none', async ({
  admin: page,
  api,
}) => {
  await switchToRoot(page, api);
  await palette(page, 'Create asset');
  await expect(page.getByRole('main')).toContainText('Switch to one organisation first.');
  await palette(page, 'Create platform');
  await expect(input(page, 'name')).toBeVisible();
});

test('an expired sign-in asks once, keeps the draft less its secrets, and replays nothing', async ({
  admin: page,
  api,
  context,
}) => {
  const [user] = await api.post('/users/users/', [newUser('drafted')]);
  const [asset] = await api.post('/assets/assets/', [newAsset('web')]);
  const group = await api.post('/users/groups/', { name: 'team' });
  const systemUser = await api.post('/assets/system-users/', { name: 'deploy', username: 'deploy', password: 'x' });
  const rule = await api.post('/perms/asset-permissions/', {
    name: 'rule',
    users: [user.id],
    user_groups: [group.id],
    assets: [asset.id],
    nodes: asset.nodes,
    system_users: [systemUser.id],
  });
  const expire = () => context.clearCookies({ name: 'sessionid' });
  const signInAgain = async () => {
    await expect(page.getByRole('alertdialog')).toHaveCount(1);
    await page.getByRole('button', { name: 'Sign in again' }).click();
    await submitLogin(page, 'admin');
  };

  // The five pickers ask for their labels together.
  let refusals = 0;
  let release: () => void;
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route(/resources\/cache/, async (route) => {
    await released;
    refusals += 1;
    await route.fulfill({ status: 401, json: { detail: 'expired' } });
  });
  await open(page, `/perms/asset-permission/${rule.id}/update`);
  await input(page, 'comment').fill('half written');
  release();
  await expect.poll(() => refusals).toBe(5);
  await page.unrouteAll();
  await expire();
  await signInAgain();
  await expect(input(page, 'comment')).toHaveValue('half written');

  page.once('dialog', (dialog) => dialog.accept());
  await open(page, '/assets/system-users/create');
  for (const [name, text] of Object.entries({ name: 'draft', username: 'draft', password: 'typed-secret-1' }))
    await input(page, name).fill(text);
  await expire();
  await save(page);
  await expect(page.getByRole('alertdialog')).toBeVisible();
  expect(await page.evaluate(() => JSON.stringify([{ ...sessionStorage }, { ...localStorage }]))).not.toContain(
    'typed-secret-1',
  );
  await signInAgain();
  await expect(input(page, 'username')).toHaveValue('draft');
  await expect(input(page, 'password')).toHaveValue('');
  expect(await api.get('/assets/system-users/?name=draft')).toEqual([]);
});

test('My Assets shows when access ends @embedded', async ({ admin: page, api }) => {
  const [asset] = await api.post('/assets/assets/', [newAsset('ending')]);
  const user = await api.post('/users/users/', newUser('temporary'));
  await api.post(
    '/perms/asset-permissions/',
    [2, 9].map((days) => ({ name: `${days} days`, users: [user.id], assets: [asset.id], date_expired: inDays(days) })),
  );
  await palette(page, 'Sign out');
  await submitLogin(page, 'temporary', PASSWORD);
  await input(page, 'terms').check();
  await save(page);
  await page.getByRole('button', { name: 'Get started' }).click();
  await expect(page.getByRole('row', { name: /ending/ })).toContainText('In 9 days');
});

test('a name stays text in cells, trees, pickers, dialogs, toasts, help texts and the palette', async ({
  admin: page,
  api,
}) => {
  const name = '<img src=x onerror=alert(1)> $t(yes) {{count}}';
  const requests: string[] = [];
  page.on('request', (request) => requests.push(request.url()));
  await api.post('/assets/nodes/', { value: name });
  await api.post('/users/users/', newUser('marked', { name }));

  await open(page, '/assets/assets');
  await expect(page.getByRole('treeitem').last()).toContainText(name);
  await palette(page, 'User', 'User…');
  await page.keyboard.type('marked');
  await expect(page.locator(PALETTE_TITLES)).toHaveText(`${name} · marked`);
  await page.keyboard.press('Enter');
  await expect(heading(page)).toHaveText(`User: ${name}`);

  await page.route(
    /\/users\/groups\/$/,
    async (route) => {
      const json = await (await route.fetch()).json();
      json.actions.POST.name.help_text = 'Be <b>brief</b><img src=x onerror=alert(1)>';
      await route.fulfill({ json });
    },
    { times: 1 },
  );
  await open(page, '/users/groups/create');
  await expect(input(page, 'name')).toHaveAccessibleDescription('Be brief');
  await input(page, 'users').click();
  await expect(page.getByRole('option')).toHaveText(`${name}(marked)`);

  await open(page, '/users/users');
  await expect(rowNames(page)).toHaveText([name]);
  await page.keyboard.press('j');
  await page.keyboard.press('Delete');
  await confirm(page, name);
  await expect(page.getByText(`Deleted ${name}`).first()).toBeVisible();
  expect(requests.filter((url) => url.endsWith('/x'))).toEqual([]);
});

test('the Enter that confirms pinyin runs nothing', async ({ admin: page }) => {
  await page.keyboard.press('ControlOrMeta+k');
  const prompt = page.getByRole('dialog').getByRole('combobox');
  await prompt.fill('资产');
  await expect(page.getByRole('dialog').getByRole('option', { selected: true })).toContainText('Assets');
  const address = page.url();
  for (const composition of [{ isComposing: true }, { keyCode: 229 }])
    await prompt.dispatchEvent('keydown', { key: 'Enter', code: 'Enter', bubbles: true, ...composition });
  await expect(prompt).toHaveValue('资产');
  expect(page.url()).toBe(address);
  await page.keyboard.press('Enter');
  await expect(heading(page)).toHaveText('Assets');
  await settled(page);
});
