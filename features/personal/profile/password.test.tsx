import { screen, within } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { PASSWORD, server, tapRequests } from '@testing/console';
import { openConsole } from '@testing/screens';
import { newUser } from '@testing/server';

const DONE = 'Your password has been changed';

async function changePassword(username: string) {
  await server.admin.post('/users/users/', newUser(username));
  await (await server.signIn(username)).patch('/users/profile/', { is_first_login: false });
  await openConsole('/users/profile?activeTab=PasswordUpdate', username);
  const changed = 'Quiet-harbour-lantern-7';
  const entries = { 'Current password': PASSWORD, 'New password': changed, 'New password again': changed };
  for (const [label, text] of Object.entries(entries)) {
    await userEvent.click(await screen.findByLabelText(label));
    await userEvent.paste(text);
  }
  await userEvent.click(screen.getByRole('button', { name: 'Save' }));
}

test('where the change ends the sign-in, as on a core, it says that it worked before it leads to the login', async () => {
  let isEnded = false;
  tapRequests(async (request, send) => {
    if (isEnded && !request.url.includes('/settings/public/')) return Response.json({}, { status: 401 });
    const answer = await send(request);
    isEnded ||= request.url.endsWith('/profile/password/') && answer.ok;
    return answer;
  });
  await changePassword('on-core');
  const dialog = await screen.findByRole('alertdialog', { name: DONE });
  expect(within(dialog).getByRole('button', { name: 'Sign in again' })).toBeInTheDocument();
  expect(screen.queryByText('Your sign-in has expired')).toBeNull();
});

test('where the sign-in goes on, a message is all', async () => {
  await changePassword('embedded');
  await screen.findAllByText(DONE);
  expect(screen.queryByRole('alertdialog')).toBeNull();
});
