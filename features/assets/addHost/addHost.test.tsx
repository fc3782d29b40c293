import { server, tapRequests } from '@testing/console';
import { newOrganisation, openConsole } from '@testing/screens';
import { newUser } from '@testing/server';
import { all, click, confirm, field, fill, find, heading, input, noDialog } from '@testing/user';
import { palette, pick, save, see, textOn } from '@testing/user';
import { openedBy } from '@testing/windows';

const PASSWORD = 'host-secret-1';

test('a failure keeps what was typed, and success ends in a shell', async () => {
  const port = await server.startHost('db', PASSWORD);
  await openConsole('/assets/assets');
  await see('Nothing here yet');
  expect(all('button', 'Add a host')).toHaveLength(2);
  await palette('Add a host');
  await heading('Add a host');
  await input('address');
  await save();
  await see('required', await field('username'));
  await fill({ address: 'practice@127.0.0.1:70000', password: 'wrong' });
  await save();
  await see('1 to 65535', await field('address'));

  const address = `ssh -p ${port} practice@127.0.0.1`;
  await fill({ address });
  expect(await input('username')).toHaveValue('practice');
  await save();
  await click('button', 'Cancel', await find('alertdialog'));
  await noDialog();
  await save();
  await confirm(/SHA256:\S{43}/);
  await see('did not accept this password', await field('password'));
  expect([await input('address'), await input('password')].map((box: HTMLInputElement) => box.value)).toEqual([
    address,
    'wrong',
  ]);
  expect(await server.admin.get('/assets/assets/')).toEqual([]);

  await fill({ password: PASSWORD, hostname: 'db-01' });
  await save();
  const opened = await openedBy(() => confirm(`127.0.0.1:${port}`));
  const [rule] = await server.admin.get('/perms/asset-permissions/');
  expect(opened).toContain(`/luna/?login_to=${rule.assets[0]}&system_user=${rule.system_users[0]}`);
  expect((Date.parse(rule.date_expired) - Date.now()) / 86_400_000).toBeCloseTo(90, 0);
  await see('db-01 is ready');
  expect(await openedBy(() => click('button', 'Connect'))).toBe(opened);

  await click('button', 'Add another host');
  expect(await input('password')).toHaveValue('');
  await fill({ address, password: PASSWORD });
  await save();
  await openedBy(() => confirm('there already as db-01'));
  await see('db-01 was there already, and nothing was added');
});

test('an admin from outside the organisation adds a host for others, and is told why no shell opens', async () => {
  const { api, open } = await newOrganisation();
  const port = await server.startHost('db', PASSWORD);
  const ann = await api.post('/users/users/', newUser('ann'));
  const node = await api.post('/assets/nodes/', { value: 'Web' });
  await api.post('/perms/asset-permissions/', { name: 'All of Web', nodes: [node.id] });
  await open(`/assets/assets?node=${node.id}`);
  await click('button', 'Add a host');
  await fill({ address: `127.0.0.1:${port}`, username: 'practice', password: PASSWORD });
  await see('/Web');
  await save();
  await see(/required.*You are no member/, await field('users'));
  await pick('users', 'ann');
  await save();
  await confirm(/1 permission covers its node.*All of Web/);
  await see('no shell was opened');
  expect(await api.get(`/perms/users/${ann.id}/assets/`)).toHaveLength(1);
  expect(await api.get('/assets/assets/')).toMatchObject([{ nodes: [node.id] }]);
});

test('on a core the full forms lead', async () => {
  const { open } = await newOrganisation();
  tapRequests(async (request, send) => {
    const answer = await send(request);
    if (!request.url.endsWith('/settings/public/')) return answer;
    return Response.json({ data: { ...(await answer.json()).data, GATEHOUSE: undefined } });
  });
  await open('/assets/assets');
  await find('button', 'Add the first one');
  expect(textOn()).not.toContain('Add a host');
  await open('/dashboard');
  await find('link', 'Add a system user');
  expect(textOn()).not.toContain('Add a host');
});
