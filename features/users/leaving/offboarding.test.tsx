import { readSignedDocument } from '@server/domains/trail/documents';
import { noteUse } from '@server/domains/sessions/lastUses';
import { server } from '@testing/console';
import { freePort } from '@testing/ports';
import { openConsole } from '@testing/screens';
import { eventually, newAsset, newUser } from '@testing/server';
import { click, confirm, find, palette, row, see, textOn } from '@testing/user';
import { savedBy } from '@testing/windows';

async function addLeaver(username: string) {
  const { admin } = server;
  const user = await admin.post('/users/users/', newUser(username));
  await admin.post('/users/groups/', { name: `${username}-team`, users: [user.id] });
  const host = newAsset(`${username}-host`, { ip: '127.0.0.1', protocols: [`ssh/${await freePort()}`] });
  const asset = await admin.post('/assets/assets/', host);
  server.asSystem((context) => noteUse(context, user.id, asset.id));
  return { ...user, path: `/gatehouse/users/${user.id}/offboarding/` };
}

test('offboarding shows what it will do, and ends in a report that can be saved', async () => {
  const ann = await addLeaver('ann');
  await openConsole(`/users/users/${ann.id}`);
  await see('ann@example.test');
  await palette('Offboard', ['admin', /\(admin\)/]);
  await see('Group: ann-team');
  await see('ann-host');
  expect(await server.admin.get(`/users/users/${ann.id}/`)).toMatchObject({ is_active: true });
  await confirm('Offboard ann?');
  await see('Hosts checked: 0 of 1');
  await see('Not reached');
  expect(textOn(await row('ann-team'))).toContain('Removed');
  const file = await savedBy(() => click('button', 'Download the signed report'));
  expect(readSignedDocument(file).content).toMatchObject({ hosts: [{ name: 'ann-host', state: 'unreachable' }] });
});

test('a refusal stands in the preview, and cannot be confirmed', async () => {
  const bob = await addLeaver('bob');
  await openConsole(`/users/users/${bob.id}`);
  await see('bob@example.test');
  await palette('Offboard', ['bob', /\(bob\)/]);
  await see('Choose another user');
  expect(await find('button', 'Offboard')).toHaveAttribute('aria-disabled', 'true');
});

test('removing all takes only what is certainly theirs', async () => {
  const cay = await addLeaver('cay');
  await server.admin.post(cay.path, {});
  await server.services.background.settled();
  const key = (id: string, clue: string) => ({
    id,
    kind: 'key',
    account: 'deploy',
    name: id,
    detail: '',
    clue,
    state: 'found',
    cause: '',
  });
  server.asSystem((context) =>
    context
      .records('offboardingHosts')
      .setAll({ name: 'cay-host' }, { findings: [key('theirs', 'profile'), key('doubtful', 'lastAdded')] }),
  );
  await openConsole(`/users/users/${cay.id}?activeTab=Offboarding`);
  await click('button', 'Remove what is theirs');
  await confirm('Authorised key theirs');
  await eventually(async () => {
    const { findings } = (await server.admin.get(cay.path)).offboarding.hosts[0];
    expect(findings.map(({ state }) => state)).toEqual(['removing', 'found']);
  });
  await see('To be removed');
});
