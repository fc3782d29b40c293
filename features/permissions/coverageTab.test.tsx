import { screen } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { server } from '@testing/console';
import { openConsole } from '@testing/screens';
import { newUser } from '@testing/server';

test("a rule's count of users opens those that it names, and without the tag the tab lists everybody", async () => {
  const { admin } = server;
  const [first, second, member] = await admin.post(
    '/users/users/',
    ['first', 'second', 'member'].map((name) => newUser(name)),
  );
  const group = await admin.post('/users/groups/', { name: 'ops', users: [member.id] });
  await admin.post('/perms/asset-permissions/', {
    name: 'rule',
    users: [first.id, second.id],
    user_groups: [group.id],
  });
  await openConsole('/perms/asset-permissions');
  await userEvent.click(await screen.findByText('2', { selector: 'a, a *' }));
  await screen.findByText('2 records');
  expect(await screen.findByText('second')).toBeInTheDocument();
  expect(await admin.get('/perms/asset-permissions-users-relations/?search=SECOND')).toMatchObject([
    { user: second.id },
  ]);
  await userEvent.click(screen.getByLabelText(/Remove.*Named in the rule/));
  await screen.findByText('3 records');
});
