import { screen, within } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { PASSWORD, server } from '@testing/console';
import { openConsole } from '@testing/screens';

test('a system admin links somebody who was turned away, from the palette', async () => {
  const account = { name: 'Ops', username: 'ops1', email: 'ops1@example.test', password: PASSWORD };
  const { id } = await server.admin.post('/users/users/', account);
  const turnedAway = { source: 'ldap', username: 'ops1', name: 'From the directory', date_seen: Date.now() };
  server.asSystem((context) => context.records('outsideIdentities').insert(turnedAway));
  await openConsole(`/users/users/${id}`);
  await screen.findByText('Linked identities');
  await userEvent.keyboard('{Control>}k{/Control}');
  await screen.findByRole('dialog');
  await userEvent.keyboard('Link an outside');
  await screen.findByRole('option', { name: /^Link an outside identity/ });
  await userEvent.keyboard('{Enter}');
  await screen.findByRole('option', { name: /From the directory/ });
  await userEvent.keyboard('{Enter}');
  const question = await screen.findByText('Let LDAP: From the directory(ops1) sign in as this user?');
  const dialog = within(question.closest('[role$=dialog]'));
  await userEvent.click(dialog.getByRole('button', { name: 'Link an outside identity' }));
  expect(await screen.findByText('LDAP: From the directory(ops1)')).toBeInTheDocument();
});
