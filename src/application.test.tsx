import { act, screen, waitFor, within } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { storeSettings } from '@server/domains/settings/values';
import { server } from '@testing/console';
import { openConsole } from '@testing/screens';

test('the palette finds a page by its title in the other language', async () => {
  await openConsole('/404');
  await userEvent.keyboard('{Control>}k{/Control}');
  await userEvent.keyboard('创建标签{Enter}');
  expect(await screen.findByRole('heading', { name: 'Create label' })).toBeInTheDocument();
});

test("a form shows its own errors, then the server's, each under its field", async () => {
  await server.admin.post('/users/groups/', { name: 'ops' });
  await openConsole('/users/groups/create');
  const name = await screen.findByRole('textbox', { name: 'Name' });
  await userEvent.click(screen.getByRole('button', { name: 'Save' }));
  expect(name).toHaveAccessibleDescription('This field is required.');
  expect(name).toHaveFocus();
  await userEvent.keyboard('ops{Control>}{Enter}{/Control}');
  await waitFor(() => expect(name).toHaveAccessibleDescription('This is already in use.'));
});

test.each([
  [6, null],
  [5, 'Your password expires in 5 days.'],
])('with %i days left the password banner says %j', async (days, text) => {
  server.asSystem((context) => storeSettings(context, { SECURITY_PASSWORD_EXPIRATION_TIME: days }));
  await openConsole('/404');
  await act(() => import('./shell/Banner'));
  await waitFor(() =>
    expect(within(screen.getByRole('main')).queryByText(/Your password/)?.firstChild?.textContent ?? null).toBe(text),
  );
});
