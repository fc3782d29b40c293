import { screen, waitFor, within } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { addAccess, confirmation, runCommand } from '@testing/access';
import { server } from '@testing/console';
import { openConsole } from '@testing/screens';

const { admin } = server;

const loss = (n: number, name: string) => `1 person loses access as deploy${n}${name}${n}(${name}${n}) db${n}`;

test.each([
  ['a group', ({ team }) => `/users/groups/${team.id}`, /^Remove ann/],
  ['a user', ({ ann }) => `/users/users/${ann.id}`, /^Remove team/],
])('removing a membership on the page of %s shows who loses what', async (_, pathOf, button) => {
  const world = await addAccess();
  await openConsole(pathOf(world));
  await userEvent.click(await screen.findByRole('button', { name: button }));
  const dialog = await confirmation();
  expect(dialog).toHaveTextContent(loss(world.n, 'ann'));
  expect(dialog).not.toHaveTextContent('bob');
});

test("removing a rule's group leaves out whoever the rule names too", async () => {
  const { n, rule, ann } = await addAccess();
  await admin.patch(`/perms/asset-permissions/${rule.id}/`, { users: [ann.id] });
  await openConsole(`/perms/asset-permissions/${rule.id}?activeTab=AssetPermissionUser`);
  await userEvent.click(await screen.findByRole('button', { name: /^Remove team/ }));
  expect(await confirmation()).toHaveTextContent(loss(n, 'bob'));
});

test('a node that is picked for a rule shows who gains before it is added', async () => {
  const { n, rule, both } = await addAccess();
  await openConsole(`/perms/asset-permissions/${rule.id}?activeTab=AssetPermissionAsset`);
  await userEvent.type(await screen.findByRole('combobox', { name: /^Nodes/ }), `lab${n}`);
  await userEvent.click(await screen.findByRole('option', { name: `/Default/lab${n}` }));
  expect(await screen.findByRole('list', { name: 'Effect' })).toHaveTextContent(
    `2 people gain access as deploy${n}${both} spare${n}`,
  );
});

test("a user's form shows what leaving a group takes away, and asks before saving it", async () => {
  const { n, ann, team } = await addAccess();
  await openConsole(`/users/users/${ann.id}/update`);
  await userEvent.click(await screen.findByRole('button', { name: /^Remove team/ }));
  expect(await screen.findByRole('list', { name: 'Effect' })).toHaveTextContent(loss(n, 'ann'));
  await userEvent.click(screen.getByRole('button', { name: 'Save' }));
  const dialog = await confirmation();
  const groups = async () => (await admin.get(`/users/users/${ann.id}/`)).groups;
  expect(await groups()).toEqual([team.id]);
  await userEvent.click(within(dialog).getByRole('button', { name: 'Save' }));
  await waitFor(async () => expect(await groups()).toEqual([]));
});

test.each(['Remove from organisation', 'Deactivate'])('"%s" shows what the user loses', async (command) => {
  const { n, ann } = await addAccess();
  await openConsole(`/users/users/${ann.id}`);
  await screen.findByRole('button', { name: 'Delete' });
  await runCommand(command);
  expect(await confirmation()).toHaveTextContent(loss(n, 'ann'));
});

test("the palette's grant and extend actions show who gains", async () => {
  const { n, spare, rule, both } = await addAccess();
  const view = await openConsole(`/assets/assets/${spare.id}`);
  await screen.findByRole('button', { name: 'Delete' });
  await runCommand('Grant to a user', `ann${n}`, `deploy${n}`);
  await userEvent.keyboard('{Enter}');
  expect(await confirmation()).toHaveTextContent(`1 person gains access as deploy${n}ann${n}(ann${n}) spare${n}`);
  view.unmount();

  const ended = { date_start: '2020-01-01T00:00:00Z', date_expired: '2020-02-01T00:00:00Z' };
  await admin.patch(`/perms/asset-permissions/${rule.id}/`, ended);
  await openConsole(`/perms/asset-permissions/${rule.id}`);
  await screen.findByRole('button', { name: 'Delete' });
  await runCommand('Extend expiry');
  await userEvent.keyboard('{Enter}');
  expect(await confirmation()).toHaveTextContent(`2 people gain access as deploy${n}${both} db${n}`);
});
