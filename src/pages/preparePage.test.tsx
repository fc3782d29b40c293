import { render, screen } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { RESOURCES } from '@contract/endpoints';
import { api } from '@store/api';
import { createStore } from '@store/store';
import { PASSWORD, server, signIn, tapRequests } from '@testing/console';
import { navigate, openConsole, settled } from '@testing/screens';
import { click, find, heading, input, pointAt, press, until } from '@testing/user';
import { everyDay } from '@testing/week';
import { createApplication } from '../application';
import { FEATURES } from '../features';

afterEach(() => jest.restoreAllMocks());

const PAGES = FEATURES.flatMap(({ pages }) => pages);

const readsOf = (seen, path: string) =>
  seen.filter(({ method, url }) => method === 'GET' && url.pathname === `/api/v1${path}`);

test('a page that the viewer may not see gets neither its code nor its rows fetched', async () => {
  await server.admin.post('/users/users/', {
    name: 'plain',
    username: 'plain',
    email: 'plain@example.com',
    password_strategy: 'custom',
    password: PASSWORD,
  });
  server.asSystem((context) => {
    const users = context.records('users');
    users.set(users.first({ username: 'plain' }), { is_first_login: false, need_update_password: false });
  });
  const load = jest.spyOn(
    PAGES.find(({ id }) => id === 'labels.list'),
    'load',
  );
  const seen = tapRequests();
  await openConsole('/assets/labels', 'plain');
  await heading('404');
  expect(load).not.toHaveBeenCalled();
  expect(seen.filter(({ url }) => url.pathname.includes('labels'))).toEqual([]);
});

test('every list takes up the rows that were asked for ahead of it, or is marked hasOwnQuery', async () => {
  localStorage.clear();
  sessionStorage.clear();
  localStorage.setItem('lang', 'en');
  await signIn();
  history.replaceState(null, '', '/ui/404');
  const store = createStore();
  render(createApplication(store));
  await heading('404');
  const subscriptions: any = store.dispatch(api.internalActions.internal_getRTKQSubscriptions());
  const seen = tapRequests();
  const lists = PAGES.filter(({ kind, access }) => kind === 'list' && access.permission !== 'use');
  expect(lists.length).toBeGreaterThan(20);
  const wasteful = [];
  for (const { id, path, resource } of lists) {
    const before = Object.keys(store.getState().api.queries);
    seen.length = 0;
    navigate(path);
    await until(() => expect(screen.queryByRole('heading', { name: '404' })).toBeNull());
    await settled();
    const unused = Object.keys(store.getState().api.queries).filter(
      (key) => key.startsWith(`${resource}/`) && !before.includes(key) && !subscriptions.getSubscriptionCount(key),
    );
    const reads = seen.filter(({ method, url }) => method === 'GET' && url.pathname === RESOURCES[resource].path);
    if (unused.length > 0 || new Set(reads.map(({ url }) => url.search)).size < reads.length) wasteful.push(id);
    navigate('/404');
    await heading('404');
  }
  expect(wasteful).toEqual([]);
}, 120_000);

test('a link that the pointer rests on has its record read before the click, and not again', async () => {
  const group = await server.admin.post('/users/groups/', { name: 'ops' });
  await openConsole('/users/groups');
  await settled();
  const seen = tapRequests();
  await userEvent.hover(await find('link', 'ops'));
  await until(() => expect(readsOf(seen, `/users/groups/${group.id}/`)).toHaveLength(1));
  await click('link', 'ops');
  await screen.findByRole('heading', { level: 1, name: /ops/ });
  expect(readsOf(seen, `/users/groups/${group.id}/`)).toHaveLength(1);
});

test('the row that the cursor rests on has its record read before Enter, and not again', async () => {
  const { id } = await server.admin.post('/assets/domains/', { name: 'dmz' });
  await openConsole('/assets/domains');
  const seen = tapRequests();
  await pointAt('dmz');
  await until(() => expect(readsOf(seen, `/assets/domains/${id}/`)).toHaveLength(1));
  await press('{Enter}');
  await screen.findByRole('heading', { level: 1, name: /dmz/ });
  expect(readsOf(seen, `/assets/domains/${id}/`)).toHaveLength(1);
});

test('a form starts from a new read, also just after its record was read ahead', async () => {
  const { id } = await server.admin.post('/users/groups/', { name: 'ahead' });
  await openConsole('/users/groups');
  const seen = tapRequests();
  await pointAt('ahead');
  await until(() => expect(readsOf(seen, `/users/groups/${id}/`)).toHaveLength(1));
  await settled();
  await server.admin.patch(`/users/groups/${id}/`, { name: 'since' });
  await press('e');
  expect(await input('name')).toHaveValue('since');
});

test('a record whose address says more than its id is not read without that', async () => {
  const { id: user } = await server.admin.get('/users/profile/');
  const rules = { ip_group: ['192.0.2.1'], time_period: everyDay() };
  const { id } = await server.admin.post('/acls/login-acls/', {
    name: 'far',
    user,
    action: 'reject',
    reviewers: [],
    rules,
  });
  const seen = tapRequests();
  await openConsole(`/users/user-login-acl/${id}?user=${user}`);
  await screen.findByRole('heading', { level: 1, name: /far/ });
  const queries = seen
    .filter(({ url }) => url.pathname.includes('/login-acls/'))
    .map(({ url }) => url.searchParams.get('user'));
  expect(new Set(queries)).toEqual(new Set([user]));
});

test("the palette's highlighted line has its rows read before Enter, and a failure of that says nothing", async () => {
  await openConsole('/404');
  const seen = tapRequests((request) =>
    request.url.includes('/domains/') ? Promise.resolve(Response.json({}, { status: 500 })) : undefined,
  );
  await press('{Control>}k{/Control}');
  await userEvent.paste('Domains');
  await until(() => expect(readsOf(seen, '/assets/domains/')).toHaveLength(1));
  await press('{Escape}');
  await expect(screen.findByText(/500/, {}, { timeout: 300 })).rejects.toThrow();
});
