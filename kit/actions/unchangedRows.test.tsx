import { screen, waitFor, within } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { addAccess, confirmation, runCommand } from '@testing/access';
import { server } from '@testing/console';
import { openConsole } from '@testing/screens';

const { admin } = server;

async function confirm() {
  await confirmation();
  await userEvent.keyboard('{Enter}');
}

const said = (text: string) => waitFor(() => expect(document.body).toHaveTextContent(text));

test('of two ticked hosts, the one that is in the node already is not counted as moved', async () => {
  const { n, db, spare } = await addAccess();
  await openConsole('/assets/assets');
  for (const { hostname } of [db, spare])
    await userEvent.click(await screen.findByLabelText(new RegExp(`^Select ${hostname}`)));
  await runCommand('Move to a node', `/Default/lab${n}`);
  await confirm();
  await said(`Moved db${n} to /Default/lab${n}`);
  await said(`spare${n} needed no change.`);
});

test.each([
  [true, (n) => `ann${n} needed no change.`],
  [false, (n) => `Added ann${n} to team${n}`],
])('adding a user whom the page shows as a member goes by the server (still one: %s)', async (isMember, text) => {
  const { n, ann, team } = await addAccess();
  await openConsole(`/users/users/${ann.id}`);
  await screen.findByLabelText(`Remove team${n}`);
  await runCommand('Add to a group', `team${n}`);
  await confirmation();
  if (!isMember) await admin.patch(`/users/users/${ann.id}/`, { groups: [] });
  await confirm();
  await said(text(n));
  expect(document.body.textContent.includes('Added ann')).toBe(!isMember);
  expect((await admin.get(`/users/users/${ann.id}/`)).groups).toEqual([team.id]);
});

test.each([true, false])(
  'linking a system user to a host says whether it was linked already (%s)',
  async (isLinked) => {
    const { n, db, spare } = await addAccess();
    await openConsole(`/assets/assets/${(isLinked ? db : spare).id}?activeTab=SystemUserList`);
    await userEvent.type(await screen.findByRole('combobox', { name: /system users/i }), `deploy${n}`);
    await userEvent.click(await screen.findByRole('option', { name: new RegExp(`^deploy${n}`) }));
    await userEvent.click(screen.getByText('Add', { selector: 'button' }));
    await said(isLinked ? 'One of your picks was there already' : 'Added');
    expect(document.body.textContent.includes('Added')).toBe(!isLinked);
  },
);

test('resetting the MFA of somebody who never set it up says that nothing changed', async () => {
  const { n, ann } = await addAccess();
  await openConsole(`/users/users/${ann.id}`);
  await userEvent.click(await screen.findByRole('button', { name: 'Reset MFA' }));
  await confirm();
  await said(`ann${n} needed no change.`);
  expect((await admin.get(`/users/users/${ann.id}/mfa/reset/`)).msg).toContain('nothing was reset');
});

test('a form that is saved as it was says that nothing changed', async () => {
  const { n, team } = await addAccess();
  await openConsole(`/users/groups/${team.id}/update`);
  await userEvent.click(await screen.findByRole('button', { name: 'Save' }));
  await said(`Nothing was changed in team${n}.`);
});

test('inviting somebody to a role that they have says so in the dialog', async () => {
  const { n } = await addAccess();
  await openConsole('/users/users');
  await userEvent.click(await screen.findByText('Invite'));
  const dialog = within(await screen.findByRole('dialog'));
  await userEvent.type(dialog.getByRole('combobox'), `ann${n}`);
  await userEvent.click(await screen.findByText(`ann${n}(ann${n})`));
  await userEvent.keyboard('{Control>}{Enter}{/Control}');
  await said('They have these roles in this organisation already.');
});
