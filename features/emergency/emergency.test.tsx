import { server } from '@testing/console';
import { EMERGENCY, giveAuthenticator } from '@testing/emergency';
import { addPerson } from '@testing/people';
import { openConsole } from '@testing/screens';
import { newAsset, newSystemUser } from '@testing/server';
import { all, click, confirm, fill, find, noDialog, palette, pick, row, save, see, until } from '@testing/user';

let ann: string;
const reviews = () => server.admin.get(`${EMERGENCY}/reviews/`);

beforeAll(async () => {
  const { admin } = server;
  ann = (await addPerson('ann')).id;
  await addPerson('bob');
  const node = await admin.post('/assets/nodes/', { value: 'Shop' });
  await admin.put(`/gatehouse/nodes/${node.id}/owners/`, { owners: [(await addPerson('owner')).id] });
  await admin.post('/assets/assets/', newAsset('shop-1', { nodes: [node.id] }));
  await admin.post('/assets/system-users/', newSystemUser('deploy'));
});

// These follow one access from its rule to its review.

test('an admin names people, and is told who could not take it', async () => {
  await openConsole('/perms/emergency-rules/create');
  await fill({ name: 'Outage', minutes: 30 });
  await pick('users', 'ann');
  await pick('users', 'bob');
  await pick('nodes', 'Shop');
  await pick('system_users', 'deploy');
  await save();
  await row('bob has not set up MFA.');
});

test('a named person takes it from the palette, after a wrong code', async () => {
  await openConsole('/', 'ann');
  const nextCode = giveAuthenticator(server, ann);
  await find('link', 'Emergency access');
  await palette('Emergency access');
  await click('button', 'Take emergency access');
  await fill({ reason: 'Checkout is down', mfa_code: '000000' });
  await save();
  await see('The code is wrong');
  await fill({ mfa_code: nextCode() });
  await save();
  await see('It cannot be extended');
  expect(await reviews()).toMatchObject([{ reason: 'Checkout is down', state: 'running' }]);
});

test('an owner, who is not offered it, ends the access and closes the review', async () => {
  await openConsole(`/emergency/reviews/${(await reviews())[0].id}`, 'owner');
  await see('Checkout is down');
  expect(all('link', 'Emergency access')).toEqual([]);
  await click('button', 'End the access now');
  await confirm('End this emergency access?');
  await see('To be reviewed');
  await click('button', 'Close the review');
  await fill({ finding: 'Justified' });
  await save();
  await noDialog();
  await until(async () => expect(await reviews()).toMatchObject([{ state: 'closed', finding: 'Justified' }]));
});
