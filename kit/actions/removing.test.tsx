import { screen, waitFor, within } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { confirmation } from '@testing/access';
import { server, tapRequests } from '@testing/console';
import { openConsole } from '@testing/screens';

async function deleteOnItsPage(name: string) {
  const { id } = await server.admin.post('/users/groups/', { name });
  await openConsole(`/users/groups/${id}`);
  await userEvent.click(await screen.findByRole('button', { name: 'Delete' }));
  await userEvent.click(within(await confirmation()).getByRole('button', { name: 'Delete' }));
  return id;
}

test('a record that is deleted on its page is not asked for again', async () => {
  const seen = tapRequests();
  const id = await deleteOnItsPage('gone');
  await screen.findByRole('heading', { level: 1, name: /^Groups/ });
  const later = seen.slice(seen.findIndex(({ method }) => method === 'DELETE') + 1);
  expect(later.map(({ url }) => url.href).filter((address) => address.includes(id))).toEqual([]);
});

test('when the deletion is refused, the page goes on following writes', async () => {
  tapRequests((request) =>
    request.method === 'DELETE' ? Promise.resolve(Response.json({ detail: 'In use' }, { status: 400 })) : undefined,
  );
  const id = await deleteOnItsPage('kept');
  await waitFor(() => expect(screen.queryByRole('alertdialog')).toBeNull());
  await server.admin.patch(`/users/groups/${id}/`, { comment: 'Changed meanwhile' });
  await userEvent.click(await screen.findByRole('combobox', { name: /pick what to add/ }));
  await userEvent.click(await screen.findByRole('option', { name: /admin/ }));
  await userEvent.click(screen.getByRole('button', { name: 'Add' }));
  expect(await screen.findByText('Changed meanwhile')).toBeInTheDocument();
});
