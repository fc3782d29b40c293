import { fireEvent } from '@testing-library/react';
import { tapRequests } from '@testing/console';
import { newOrganisation } from '@testing/screens';
import { newAsset, newSystemUser, newUser } from '@testing/server';
import {
  all,
  click,
  confirm,
  field,
  fill,
  find,
  heading,
  input,
  pick,
  pointAt,
  press,
  row,
  rows,
  save,
  see,
  until,
} from '@testing/user';

const RULES = '/perms/asset-permissions/';

const numbered = (prefix: string, count: number) =>
  Array.from({ length: count }, (_, index) => `${prefix}-${String(index + 1).padStart(3, '0')}`);

async function addThroughCard(title: string, text: string) {
  const card = await find('region', title);
  await pick(await find('combobox', undefined, card), text);
  await click('button', 'Add', card);
}

test('a slow picker drops no members', async () => {
  const { api, open } = await newOrganisation();
  const fromDirectory = { source: 'ldap', password_strategy: undefined, password: undefined };
  const users = await api.post(
    '/users/users/',
    numbered('member', 120).map((name) => newUser(name, fromDirectory)),
  );
  const rule = await api.post(RULES, { name: 'wide', users: users.map(({ id }) => id) });
  const seen = tapRequests(({ url }) => (/[?&]spm=/.test(url) ? new Promise(() => {}) : undefined));
  await open(`${RULES}${rule.id}/update`);
  await until(() => expect(seen.some(({ url }) => url.searchParams.has('spm'))).toBe(true));
  await fill({ comment: 'reviewed' });
  await save();
  await rows('wide');
  expect(await api.get(`${RULES}${rule.id}/`)).toMatchObject({ comment: 'reviewed', users_amount: 120 });
});

test('a picker loads more as it scrolls, and finds a match far beyond its first page', async () => {
  const { api, open } = await newOrganisation();
  await api.post(
    '/users/groups/',
    numbered('team', 35).map((name) => ({ name })),
  );
  await open(`${RULES}create`);
  await click(await input('user_groups'));
  await find('option', 'team-010');
  expect(all('option', 'team-020')).toEqual([]);
  fireEvent.scroll(await find('listbox'));
  await find('option', 'team-020');
  await pick('user_groups', 'team-035');
  await see('team-035', await field('user_groups'));
});

test("a rule's tabs add and remove members, but not those that come through a group", async () => {
  const { api, open } = await newOrganisation();
  const [, inherited] = await api.post('/users/users/', [newUser('direct'), newUser('inherited')]);
  await api.post('/users/groups/', { name: 'team', users: [inherited.id] });
  const rule = await api.post(RULES, { name: 'rule' });
  await open(`${RULES}${rule.id}`);
  await click('switch', 'Active');
  await until(async () => expect(await find('switch', 'Active')).not.toBeChecked());
  await press('2');
  await addThroughCard('Add users', 'direct');
  await addThroughCard('Groups', 'team');
  await rows('direct', 'inherited');
  expect(await find('button', undefined, await row('inherited'))).toHaveAccessibleDescription(
    'It comes through a group or a node.',
  );
  await click('button', 'Remove team');
  await confirm('team');
  await rows('direct');
  await pointAt('direct');
  await press('{Delete}');
  await confirm('direct(direct)');
  expect(await api.get(`${RULES}${rule.id}/`)).toMatchObject({ is_active: false, users: [], user_groups: [] });
});

test("Delete on a row in a tab never means the page's own record, and a confirmation names both ends of a link", async () => {
  const { api, open } = await newOrganisation();
  const user = await api.post('/users/users/', newUser('holder'));
  const asset = await api.post('/assets/assets/', newAsset('web'));
  const login = await api.post('/assets/system-users/', newSystemUser('deploy'));
  await api.post(RULES, { name: 'rule', users: [user.id], assets: [asset.id], system_users: [login.id] });
  await open(`/users/users/${user.id}?activeTab=UserGrantedAssets`);
  await row('web');
  await press('j{Delete}{Enter}');
  await heading('Asset: web · 192.0.2.1');
  await click('tab', 'System users');
  await row('deploy');
  await press('j{Delete}');
  await confirm('deploy(deploy) · web(192.0.2.1)');
  expect(await api.get('/assets/accounts/')).toEqual([]);
  expect(await api.get('/users/users/')).toHaveLength(1);
});
