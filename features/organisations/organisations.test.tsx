import { server } from '@testing/console';
import { addPerson } from '@testing/people';
import { openConsole } from '@testing/screens';
import {
  click,
  confirm,
  field,
  fill,
  find,
  heading,
  noDialog,
  palette,
  pick,
  pointAt,
  press,
  rows,
  save,
  see,
} from '@testing/user';

const { admin } = server;

const names = async () => (await admin.get('/orgs/orgs/')).map(({ name }) => name);

test('a new organisation can be switched to at once, and neither it nor the default one can then be deleted', async () => {
  await openConsole('/xpack/orgs/create');
  await fill({ name: 'Branch' });
  await save();
  await rows('Branch', 'Default');
  await palette('Switch organisation to Branch');
  await find('combobox', 'Organisation: Branch');
  for (const [name, reason] of [
    ['Branch', 'Switch to another organisation first.'],
    ['Default', 'The default organisation cannot be deleted.'],
  ]) {
    await pointAt(name);
    await press('{Delete}');
    await see(reason);
  }
  await noDialog();
});

test('an organisation is deleted only once it is empty', async () => {
  const { id } = await admin.post('/orgs/orgs/', { name: 'Closing' });
  const group = await admin.in(id).post('/users/groups/', { name: 'left over' });
  const remove = async () => {
    await pointAt('Closing');
    await press('{Delete}');
    await confirm('It has to be empty');
  };
  await openConsole('/xpack/orgs');
  await remove();
  await see('Could not delete Closing.The organisation is not empty. Remove these first: Group.');
  expect(await names()).toContain('Closing');
  await admin.in(id).delete(`/users/groups/${group.id}/`);
  await remove();
  await see('Deleted Closing');
  expect(await names()).not.toContain('Closing');
});

test('members are added with a role, which nobody gets twice, and lose it one by one', async () => {
  const { id } = await admin.post('/orgs/orgs/', { name: 'Lab' });
  const guest = await addPerson('guest');
  await admin.in(id).post('/users/users/invite/', [{ user: guest.id, role: 'User' }]);
  await openConsole(`/xpack/orgs/${id}?activeTab=organizationmembershiplist`);
  await rows('guest');
  await click('button', 'Add members');
  await pick('user', 'guest');
  await save();
  await see('They have this role already.', await field('user'));
  await click('radio', /auditor/i);
  await save();
  await noDialog();
  await rows('guest', 'guest');
  await pointAt(/auditor/i);
  await press('{Delete}');
  await confirm('guest');
  await rows('guest');
  expect(await admin.in(id).get(`/users/users/${guest.id}/`)).toMatchObject({ org_roles: ['User'] });
});

test("an organisation's own admin has no such page", async () => {
  await addPerson('manager', { org_roles: ['Admin'] });
  await openConsole('/xpack/orgs', 'manager');
  await heading('404');
});
