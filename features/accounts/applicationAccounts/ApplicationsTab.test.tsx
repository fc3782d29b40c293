import { screen } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { server, tapRequests } from '@testing/console';
import { openConsole, settled } from '@testing/screens';
import { newSystemUser } from '@testing/server';
import { pick, row } from '@testing/user';

test('applications are added one a request, leaving out one that is there already', async () => {
  const { admin } = server;
  const { id: systemuser } = await admin.post('/assets/system-users/', newSystemUser('dba', { protocol: 'mysql' }));
  const apps = await admin.post(
    '/applications/applications/',
    ['billing', 'orders', 'stock'].map((name) => ({
      name,
      category: 'db',
      type: 'mysql',
      attrs: { host: '192.0.2.9', database: name },
    })),
  );
  await admin.post('/applications/accounts/', { app: apps[1].id, systemuser });
  const seen = tapRequests();
  await openConsole(`/assets/system-users/${systemuser}?activeTab=AppList`);
  await row('orders');
  await settled();
  for (const { name } of apps) await pick(await screen.findByRole('combobox', { name: /^Add applications/ }), name);
  await userEvent.click(screen.getByRole('button', { name: 'Add' }));
  await screen.findAllByText('Added');
  const posts = seen.filter(({ method, url }) => method === 'POST' && url.pathname.endsWith('/accounts/'));
  expect(posts.map(({ body }) => body)).toEqual([
    { systemuser, app: apps[0].id },
    { systemuser, app: apps[2].id },
  ]);
});
