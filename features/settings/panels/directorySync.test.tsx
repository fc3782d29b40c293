import { screen, waitFor, within } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { confirmation, poseAsCore } from '@testing/access';
import { server, tapRequests } from '@testing/console';
import { openConsole } from '@testing/screens';

beforeAll(() =>
  server.admin.patch('/settings/setting/?category=ldap', {
    AUTH_LDAP_SERVER_URI: 'ldap://127.0.0.1:9',
    AUTH_LDAP_SEARCH_OU: 'dc=example,dc=test',
  }),
);

test('Sync now names every leaver, and confirms exactly those', async () => {
  jest.spyOn(window, 'open').mockReturnValue(null);
  const leavers = Array.from({ length: 12 }, (_, index) => ({ id: `id${index}`, name: 'Gone', username: `u${index}` }));
  await openConsole('/settings?activeTab=Ldap');
  const seen = tapRequests(({ url }) =>
    /\/gatehouse\/directory\/(leavers|sync)/.test(url)
      ? Promise.resolve(Response.json(url.includes('/leavers/') ? leavers : { task: 'job' }))
      : undefined,
  );
  const posted = () => seen.filter(({ url }) => url.pathname.endsWith('/sync/')).map(({ body }) => body);
  await userEvent.click(await screen.findByRole('button', { name: 'Sync now' }));
  expect(within(await confirmation()).getAllByRole('listitem')).toHaveLength(12);
  expect(posted()).toEqual([]);
  await userEvent.keyboard('{Enter}');
  await waitFor(() => expect(posted()).toEqual([{ deactivate: leavers.map(({ id }) => id) }]));
  await waitFor(() => expect(window.open).toHaveBeenCalled());
});

test('a core is not offered it', async () => {
  poseAsCore();
  await openConsole('/settings?activeTab=Ldap');
  await screen.findByRole('button', { name: 'Test the connection' });
  expect(screen.queryByText('Sync now')).toBeNull();
});
