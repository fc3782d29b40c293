import { screen, waitFor, within } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { PASSWORD, server } from '@testing/console';
import { openConsole } from '@testing/screens';

const account = (username: string, extra = {}) => ({
  name: username,
  username,
  email: `${username}@example.test`,
  password: PASSWORD,
  ...extra,
});

let guest;

beforeAll(async () => {
  const { id } = await server.admin.post('/orgs/orgs/', { name: 'North' });
  guest = await server.admin.in(id).post('/users/users/', account('ada', { mfa_level: 2, comment: 'private' }));
  await server.admin.post('/users/users/', account('host', { org_roles: ['Admin'] }));
  await (await server.signIn('host')).patch('/users/profile/', { is_first_login: false });
});

test("an organisation's admin invites by a whole address, and is told that a part finds nobody", async () => {
  await openConsole('/users/users', 'host');
  await userEvent.click(await screen.findByText('Invite'));
  const people = within(await screen.findByRole('dialog')).getByRole('combobox');
  await userEvent.type(people, 'ada@');
  await screen.findByText('Nobody has exactly this username or email address');
  await userEvent.type(people, 'example.test');
  await userEvent.click(await screen.findByText('ada(ada)'));
  await userEvent.keyboard('{Control>}{Enter}{/Control}');
  await screen.findAllByText('Invited');
  expect(await server.admin.get(`/users/users/${guest.id}/`)).toMatchObject({ is_guest: true });
});

describe('for a guest', () => {
  beforeAll(() => server.admin.post('/users/users/invite/', [{ user: guest.id, role: 'User' }]));

  test('what concerns the account is disabled, with the reason', async () => {
    await openConsole(`/users/users/${guest.id}`, 'host');
    expect(await screen.findByRole('button', { name: 'Reset MFA' })).toHaveAccessibleDescription(/was invited here/);
    expect(screen.getByRole('switch')).toBeDisabled();
  });

  test('the form saves roles, and leaves the account alone', async () => {
    await openConsole(`/users/users/${guest.id}/update`, 'host');
    expect(await screen.findByRole('textbox', { name: /^Name/ })).toBeDisabled();
    expect(screen.getByText(/was invited here/)).toBeInTheDocument();
    expect(screen.queryByRole('textbox', { name: /Comment/ })).toBeNull();
    await userEvent.click(screen.getByRole('checkbox', { name: /auditor/i }));
    await userEvent.click(screen.getByRole('button', { name: 'Save' }));
    await waitFor(async () =>
      expect(await server.admin.get(`/users/users/${guest.id}/`)).toMatchObject({
        org_roles: ['Auditor', 'User'],
        mfa_level: 2,
        comment: 'private',
      }),
    );
  });
});
