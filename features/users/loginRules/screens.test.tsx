import { fireEvent, screen, waitFor, within } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { server } from '@testing/console';
import { openConsole } from '@testing/screens';
import { newUser } from '@testing/server';
import { everyDay } from '@testing/week';
import { claimZone, poseAsCoreIn } from '@testing/zones';

const { admin } = server;

let people = 0;

async function person(extra = {}) {
  const user = await admin.post('/users/users/', newUser(`person-${(people += 1)}`, extra));
  await (await server.signIn(user.username)).patch('/users/profile/', { is_first_login: false });
  return user;
}

const rulesOf = ({ id }) => admin.get(`/acls/login-acls/?user=${id}`);
const save = () => userEvent.keyboard('{Control>}{Enter}{/Control}');
const dialog = async (title: string) => (await screen.findByText(title)).closest<HTMLElement>('[role="alertdialog"]');

async function startRule({ id }, username?: string) {
  await openConsole(`/users/user-login-acl/create?user=${id}`, username);
  await screen.findByText('All week');
  await userEvent.type(document.querySelector('[data-field="name"] input'), 'First');
}

test('a first allow rule holds at all hours, in a zone that the form names, and cannot be saved with none', async () => {
  const user = await person();
  claimZone('Asia/Tokyo');
  await startRule(user);
  screen.getByText(/^These are the server's hours, in Asia\/Tokyo/);
  fireEvent.click(screen.getByLabelText('Allow'));
  screen.getByText(/Mon 00:00–24:00.*Sun 00:00–24:00/);
  fireEvent.click(screen.getByText('Clear'));
  await save();
  await waitFor(() =>
    expect(document.querySelector('[data-field="rules.time_period"]')).toHaveAttribute('data-invalid', 'true'),
  );
  expect(await rulesOf(user)).toEqual([]);
  fireEvent.click(screen.getByText('All week'));
  await save();
  await screen.findByText('Login rules');
  expect(await rulesOf(user)).toHaveLength(1);
  await server.signIn(user.username);
});

test('a rule that leaves its user no way in asks first', async () => {
  const user = await person();
  await startRule(user);
  await save();
  expect(await dialog('Lock this user out?')).toHaveTextContent('from any address, at any time');
  expect(await rulesOf(user)).toEqual([]);
});

test.each([
  ['the embedded server', () => undefined, /^From some addresses or at some hours/],
  // It heeds the first rule alone, so the one that allows this address no longer counts.
  ['a core', () => poseAsCoreIn('Asia/Shanghai'), /^You could not sign in at this hour/],
])("on %s, switching on a rule that narrows one's own way in asks first", async (kind, pose, text) => {
  const me = await person({ role: 'Admin' });
  const add = (action: string, rules: object, extra = {}) =>
    admin.post('/acls/login-acls/', { name: action, user: me.id, action, reviewers: [], rules, ...extra });
  await add('allow', { ip_group: ['*'], time_period: everyDay() });
  const inThreeDays = (new Date().getDay() + 3) % 7;
  const time_period = everyDay().map(({ id, value }) => ({ id, value: id === inThreeDays ? value : '' }));
  const { id } = await add(kind === 'a core' ? 'allow' : 'reject', { time_period }, { priority: 1, is_active: false });
  pose();
  await openConsole(`/users/user-login-acl/${id}?user=${me.id}`, me.username);
  await userEvent.click(await screen.findByRole('switch'));
  expect(within(await dialog('Restrict your own sign-in?')).getByText(text)).toBeInTheDocument();
  expect(await admin.get(`/acls/login-acls/${id}/`)).toMatchObject({ is_active: false });
});
