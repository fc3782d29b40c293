import { screen } from '@testing-library/react';
import { server, tapRequests } from '@testing/console';
import { openConsole } from '@testing/screens';
import { newUser } from '@testing/server';

let secret, shop;
beforeAll(async () => {
  secret = await server.admin.post('/orgs/orgs/', { name: 'Merger' });
  shop = await server.admin.post('/orgs/orgs/', { name: 'Shop' });
  await server.admin.post('/users/groups/', { name: 'home-group' });
  const reader = await server.admin.post('/users/users/', newUser('reader', { org_roles: ['Admin'] }));
  await server.admin.in(shop.id).post('/users/users/invite/', [{ user: reader.id, role: 'User' }]);
  server.asSystem((context) =>
    context.records('users').set(context.records('users').get(reader.id), { is_first_login: false }),
  );
});

test.each([
  ['another', () => secret.id, 'This link belongs to an organisation that you are not in'],
  [
    'a deleted',
    () => '11111111-1111-4111-8111-111111111111',
    'This link belongs to an organisation that you are not in',
  ],
  ['a garbled', () => 'a b', 'This link belongs to an organisation that you are not in'],
  ["a plain member's", () => shop.id, 'This link belongs to the organisation Shop'],
  ['the root', () => 'root', 'This link belongs to the view of all organisations'],
])('a link to %s organisation says so, and lists nothing', async (_, id, text) => {
  const seen = tapRequests();
  await openConsole(`/users/groups?name=home-group&oid=${id()}`, 'reader');
  await screen.findByText(text);
  expect(document.body).not.toHaveTextContent(/Merger|home-group|no filter named/);
  expect(seen.filter(({ url }) => url.pathname.includes('/groups/'))).toEqual([]);
});

test('a link to an organisation of their own opens, also by its alias', async () => {
  await openConsole('/users/groups?oid=DEFAULT', 'reader');
  expect(await screen.findByText('home-group')).toBeInTheDocument();
});

test('a list whose metadata is refused gives that cause, and blames no filter', async () => {
  tapRequests(({ method }) => (method === 'OPTIONS' ? Promise.resolve(new Response('', { status: 403 })) : undefined));
  await openConsole('/users/groups?name=home-group', 'reader');
  expect(await screen.findByText('You cannot see this')).toBeInTheDocument();
});
