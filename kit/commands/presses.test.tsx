import { fireEvent, screen, waitFor } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { server, tapRequests } from '@testing/console';
import { openConsole } from '@testing/screens';
import { newUser } from '@testing/server';

const writes = (seen: ReturnType<typeof tapRequests>) => seen.filter(({ method }) => /^P/.test(method));

async function openUser(username: string) {
  const { id } = await server.admin.post('/users/users/', newUser(username));
  await openConsole(`/users/users/${id}`);
  return screen.findByRole('switch');
}

test('the second click of a pair does nothing, also when the first has been answered', async () => {
  const toggle = await openUser('clicked');
  const seen = tapRequests();
  fireEvent.click(toggle, { detail: 1 });
  // The record is read again once the write has been answered.
  await waitFor(() => expect([writes(seen).length, seen.at(-1).method]).toEqual([1, 'GET']));
  fireEvent.click(toggle, { detail: 2 });
  expect(toggle).not.toBeChecked();
  expect(writes(seen).map(({ body }) => body)).toEqual([{ is_active: false }]);
});

test('neither a double click nor a held Enter answers the confirmation that it opened', async () => {
  await openUser('kept');
  const seen = tapRequests();
  fireEvent.click(screen.getByRole('button', { name: 'Reset MFA' }), { detail: 1 });
  await screen.findByRole('alertdialog');
  fireEvent.click(document.activeElement, { detail: 2 });
  expect(fireEvent.keyDown(document.activeElement, { key: 'Enter', repeat: true })).toBe(false);
  await userEvent.keyboard('{Escape}');
  expect(screen.queryByRole('alertdialog')).toBeNull();
  expect(writes(seen)).toEqual([]);
});

test('Escape leaves an input with its text, and keys are commands again', async () => {
  await openConsole('/settings?activeTab=Basic');
  const address = await screen.findByRole('textbox', { name: /Address of this site/ });
  await waitFor(() => expect(address).toHaveFocus());
  const { value } = address as HTMLInputElement;
  fireEvent.keyDown(address, { key: 'Escape', isComposing: true });
  expect(address).toHaveFocus();
  await userEvent.keyboard('{Escape}');
  expect(address).toHaveValue(value);
  await userEvent.keyboard('gd');
  await waitFor(() => expect(location.pathname).toBe('/ui/dashboard'));
});

test('a form that loads after Escape leaves the focus alone', async () => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  tapRequests((request, send) => (request.url.includes('category=') ? held.then(() => send(request)) : undefined));
  await openConsole('/settings?activeTab=Basic');
  await userEvent.keyboard('{Escape}');
  release();
  expect(await screen.findByRole('textbox', { name: /Address of this site/ })).not.toHaveFocus();
});
