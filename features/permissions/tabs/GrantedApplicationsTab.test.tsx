import { screen, waitFor } from '@testing-library/react';
import { server } from '@testing/console';
import { openConsole } from '@testing/screens';
import { newUser } from '@testing/server';

test("a user's applications have no column that the server leaves empty", async () => {
  const { admin } = server;
  const user = await admin.post('/users/users/', newUser('holder'));
  const kind = { name: 'orders', category: 'db', type: 'mysql' };
  const attrs = { host: '192.0.2.9', database: 'orders' };
  const app = await admin.post('/applications/applications/', { ...kind, attrs, comment: 'Shop' });
  await admin.post('/perms/application-permissions/', { ...kind, users: [user.id], applications: [app.id] });
  await openConsole(`/users/users/${user.id}?activeTab=UserGrantedApplications`);
  await waitFor(() =>
    expect(screen.getAllByRole('gridcell').map(({ textContent }) => textContent)).toEqual([
      'orders',
      'Database',
      'MySQL',
      'Shop',
    ]),
  );
});
