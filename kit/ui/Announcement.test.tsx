import { screen } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { server } from '@testing/console';
import { openConsole } from '@testing/screens';
import { newUser } from '@testing/server';

test('an announcement stays closed for whoever closed it, and shows to the next person and once it is new', async () => {
  await server.admin.patch('/settings/setting/?category=basic', {
    ANNOUNCEMENT: { SUBJECT: 'Tonight', CONTENT: 'At ten' },
  });
  const { id } = await server.admin.post('/users/users/', newUser('next', { org_roles: ['Admin'] }));
  server.asSystem((context) =>
    context.records('users').set(context.records('users').get(id), { is_first_login: false }),
  );
  const isShownTo = async (username: string) => {
    await openConsole('/dashboard', username);
    return screen.queryByText('Tonight') !== null;
  };
  expect(await isShownTo('admin')).toBe(true);
  await userEvent.click(screen.getByRole('button', { name: 'Close' }));
  expect([await isShownTo('admin'), await isShownTo('next')]).toEqual([false, true]);
  await server.admin.patch('/settings/setting/?category=basic', {
    ANNOUNCEMENT: { SUBJECT: 'Tonight', CONTENT: '<img src=x> At eleven' },
  });
  expect(await isShownTo('admin')).toBe(true);
  expect(screen.getByRole('main')).toHaveTextContent('<img src=x> At eleven');
});
