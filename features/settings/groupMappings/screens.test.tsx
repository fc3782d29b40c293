import { server } from '@testing/console';
import { addPerson } from '@testing/people';
import { openConsole } from '@testing/screens';
import { click, dialog, fill, noDialog, pick, pointAt, press, rows, save, see, until } from '@testing/user';

const mappings = () => server.admin.get('/gatehouse/group-mappings/');

test('a mapping is tried before it is saved, and then edited', async () => {
  const { id } = await addPerson('ada');
  server.asSystem((context) => context.records('seenClaims').insert({ user: id, claims: { groups: ['ops'] } }));
  await server.admin.post('/users/groups/', { name: 'Operators' });
  await openConsole('/users/group-mappings');
  await click('button', 'Create');
  await fill({ outside_group: 'ops' });
  await pick('group', 'Operators');
  await save();
  await see("Give the group's whole DN");
  await click('radio', /OpenID/);
  await click('button', 'Dry run', await dialog('Map a group'));
  await see(/Added to a group: 1.*ada.*Operators \(Default\)/, await dialog(/At the next sign-in/));
  expect(await mappings()).toEqual([]);
  await press('{Escape}');
  await click('button', 'Save');
  await noDialog();
  await rows('ops');
  await pointAt('ops');
  await press('e');
  await fill({ outside_group: 'operators' });
  await save();
  await until(async () => expect(await mappings()).toMatchObject([{ source: 'openid', outside_group: 'operators' }]));
});
