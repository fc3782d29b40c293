import { poseAsCore } from '@testing/access';
import { server, tapRequests } from '@testing/console';
import { addPerson } from '@testing/people';
import { inDays } from '@testing/requests';
import { openConsole } from '@testing/screens';
import { newAsset, newSystemUser, newUser } from '@testing/server';
import {
  all,
  click,
  dialog,
  field,
  fill,
  find,
  heading,
  input,
  palette,
  pointAt,
  press,
  row,
  rows,
  save,
  see,
  textOn,
  until,
} from '@testing/user';
import { openedBy } from '@testing/windows';

const { admin } = server;

let assets;

const grant = ({ id }, extra = {}) =>
  admin.post('/perms/asset-permissions/', {
    name: `For ${id}`,
    users: [id],
    assets: assets.map((asset) => asset.id),
    ...extra,
  });

beforeAll(async () => {
  assets = await admin.post('/assets/assets/', [newAsset('liked'), newAsset('plain')]);
});

test('a new user has to agree to the terms, and then sees when their access ends', async () => {
  const user = await admin.post('/users/users/', newUser('temporary'));
  for (const days of [2, 9]) await grant(user, { name: `${days} days`, date_expired: inDays(days) });
  await openConsole('/', 'temporary');
  await heading('Complete your profile');
  await input('terms');
  await save();
  await see('You have to agree before you can go on.', await field('terms'));
  await click(await input('terms'));
  await save();
  await click('button', 'Get started');
  await see('In 8 days, 23 hr', await row('liked'));
});

test('a user keeps favourites, and connects to an asset in its own organisation', async () => {
  await grant(await addPerson('regular'));
  await openConsole('/', 'regular');
  await rows('liked', 'plain');
  await pointAt('liked');
  await press('f');
  await click('treeitem', /^Favou?rites? ?1$/);
  await rows('liked');
  await pointAt('liked');
  expect(await openedBy(() => press('c'))).toBe(`/luna/?login_to=${assets[0].id}&oid=${assets[0].org_id}`);
});

test("on a core My assets has no end of access, and Connect leads to the core's terminal", async () => {
  await grant(await addPerson('on-core'));
  poseAsCore();
  await openConsole('/', 'on-core');
  await pointAt('plain');
  expect(all('columnheader').map(textOn).join()).toMatch(/^(?!.*Access ends).*Hostname/s);
  expect(await openedBy(() => press('c'))).toBe(`/luna/?login_to=${assets[1].id}&oid=${assets[1].org_id}`);
});

test('a granted database says why it cannot be connected to from here', async () => {
  const { id } = await addPerson('analyst');
  const kind = { category: 'db', type: 'mysql' };
  const attrs = { host: '192.0.2.9', port: 3306, database: 'orders' };
  const database = await admin.post('/applications/applications/?type=mysql', { name: 'Orders', attrs, ...kind });
  const login = await admin.post('/assets/system-users/', newSystemUser('report', { protocol: 'mysql' }));
  const members = { users: [id], applications: [database.id], system_users: [login.id] };
  await admin.post('/perms/application-permissions/', { name: 'orders', ...kind, ...members });
  await openConsole('/apps/database', 'analyst');
  expect(await find('button', /^Connect/, await row('Orders'))).toHaveAccessibleDescription(/SSH alone/);
});

test('a user changes their channels and contact details', async () => {
  const { api } = await addPerson('reachable');
  await openConsole('/users/profile', 'reachable');
  await click('switch', 'Email');
  await until(async () => expect(await find('switch', 'Email')).not.toBeChecked());
  await click('tab', 'Contact details');
  await fill({ phone: '13800000000' });
  await save();
  await see('Saved your profile');
  expect(await api.get('/users/profile/')).toMatchObject({ phone: '13800000000', receive_backends: ['site_msg'] });
});

test('a new API key shows its secret once', async () => {
  await openConsole('/users/profile');
  await palette('API keys');
  await click('button', 'Create', await dialog('API keys'));
  const [, secret] = /Secret([\w-]{36})/.exec(
    await until(async () => {
      const text = textOn(await dialog(/Copy the secret now/));
      expect(text).toMatch(/Secret[\w-]{36}/);
      return text;
    }),
  );
  await press('{Escape}');
  await row('Shown only when created');
  expect(textOn()).not.toContain(secret);
});

test("a core's key list, which holds every secret, keeps each hidden until asked", async () => {
  const key = {
    id: '3f0c6e1a-0000-4000-8000-000000000001',
    secret: 'listed-secret',
    is_active: true,
    date_created: '2030/01/01 00:00:00 +0000',
  };
  tapRequests(async (request, send) =>
    request.method === 'GET' && request.url.includes('/access-keys/')
      ? Response.json({ count: 1, next: null, previous: null, results: [key] })
      : send(request),
  );
  await openConsole('/users/profile');
  await palette('API keys');
  const listed = await row(key.id);
  expect(textOn()).not.toContain(key.secret);
  await click('button', 'Show', listed);
  await see(key.secret);
});
