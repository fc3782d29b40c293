import { server, tapRequests } from '@testing/console';
import { addPerson } from '@testing/people';
import { inDays } from '@testing/requests';
import { openConsole } from '@testing/screens';
import { newAsset, newSystemUser } from '@testing/server';
import { all, click, dialog, find, pick, press, save, see, textOn, until } from '@testing/user';

const { admin } = server;
const SCRIPT = '<img src=x onerror=alert(1)>';

let ask: (title: string) => Promise<any>;

/** Somebody who from now on gets a message for each request. */
async function addApprover(username: string) {
  const approver = await addPerson(username);
  const [{ id }] = await admin.get('/tickets/flows/?type=apply_asset');
  const rules = [{ strategy: 'custom_user', assignees: [approver.id] }];
  await admin.put(`/tickets/flows/${id}/`, { type: 'apply_asset', approval_level: 1, rules });
  return approver;
}

beforeAll(async () => {
  const { api } = await addPerson('asker', { name: SCRIPT });
  const asset = await admin.post('/assets/assets/', newAsset('db'));
  const account = await admin.post('/assets/system-users/', newSystemUser('deploy'));
  const meta = {
    apply_assets: [asset.id],
    apply_system_users: [account.id],
    apply_actions: ['connect'],
    apply_date_start: inDays(0),
    apply_date_expired: inDays(1),
  };
  ask = (title) => api.post('/tickets/tickets/open/', { title, type: 'apply_asset', org_id: asset.org_id, meta });
});

test('a message arrives without a reload, keeps names as text, and is read by following its link', async () => {
  await addApprover('owner');
  await ask('Earlier');
  await openConsole('/users/profile', 'owner');
  await find('button', 'Messages: 1 unread');
  const ticket = await ask('Close the books');
  await find('button', 'Tickets: 2 waiting for you');
  await click('button', 'Messages: 2 unread');
  await click('button', /^Waiting for your approval: Close the books/);
  await see(`${SCRIPT}(asker)`, await dialog(/Close the books/));
  expect(document.querySelector('img[src=x]')).toBeNull();
  await click('link', 'Open the ticket');
  await until(() => expect(location.pathname).toBe(`/ui/tickets/tickets/request-asset-perm/${ticket.id}`));
  await find('button', 'Messages: 1 unread');
});

test('keys mark one message and then all as read, a refusal leaves them unread, and read ones can be shown', async () => {
  await addApprover('busy');
  for (const title of ['First', 'Second', 'Third']) await ask(title);
  let isRefused = true;
  tapRequests(({ url }) =>
    isRefused && url.includes('mark-as-read') ? Promise.resolve(Response.json({}, { status: 403 })) : undefined,
  );
  const listed = () => all('listitem').map((item) => /approval: (First|Second|Third)/.exec(textOn(item))[1]);
  await openConsole('/users/profile', 'busy');
  await find('button', 'Messages: 3 unread');
  await press('gm');
  await until(() => expect(document.activeElement).toHaveTextContent('Third'));
  await press('x');
  await see('The messages could not be marked as read.');
  expect(listed()).toEqual(['Third', 'Second', 'First']);

  isRefused = false;
  await press('jx');
  await until(() => expect(listed()).toEqual(['Third', 'First']));
  await press('{Shift>}X{/Shift}');
  await see('No unread messages', await dialog());
  await click('switch', 'Show read ones too');
  await until(() => expect(listed()).toHaveLength(3));
  await press('{Escape}');
  await find('button', 'Messages');
});

test('the bell says when its socket is down, and catches up afterwards', async () => {
  await addApprover('offline');
  const sockets: WebSocket[] = [];
  let isDown = false;
  const Socket = WebSocket;
  jest.spyOn(window, 'WebSocket').mockImplementation((address) => {
    sockets.push(new Socket(isDown ? String(address).replace('site-msg', 'nothing-here') : address));
    return sockets.at(-1);
  });
  await ask('Before');
  await openConsole('/users/profile', 'offline');
  await find('button', 'Messages: 1 unread');
  isDown = true;
  for (const socket of sockets) socket.close();
  await see('Live updates are interrupted');
  await ask('Missed');
  expect(all('button', 'Messages: 1 unread')).toHaveLength(1);
  isDown = false;
  dispatchEvent(new Event('online'));
  await find('button', 'Messages: 2 unread');
  await find('button', 'Tickets: 2 waiting for you');
});

test('a subscription saves at once, and its group folds away', async () => {
  const onCall = await addPerson('on-call');
  const subscription = async () => (await admin.get('/notifications/system-msg-subscription/'))[0].children[1];
  const event = (await subscription()).message_type_label;
  const line = () => all('row').find((each) => textOn(each).includes(event));
  await openConsole('/settings?activeTab=SysMessageSub');
  await click('checkbox', `Email: ${event}`);
  await click('button', `Change receivers: ${event}`);
  await pick('users', 'on-call');
  await click('checkbox', /^Every system admin/);
  await save();
  await see('on-call', line);
  await until(() => expect(textOn(line())).not.toContain('Administrator'));
  expect(await subscription()).toMatchObject({
    receive_backends: [],
    system_admins: false,
    users: expect.arrayContaining([onCall.id]),
  });
  await click((await find('table')).querySelector<HTMLElement>('[aria-expanded=true]'));
  expect(line()).toBeUndefined();
});

test('each chat has a column, and quick ticks in it all count', async () => {
  const values = { name: 'Ops', type: 'slack', url: 'http://127.0.0.1/hook', is_active: false };
  const { id } = await admin.post('/gatehouse/destinations/', { ...values, message_types: ['BackupAlert'] });
  await openConsole('/settings?activeTab=SysMessageSub');
  await see('Ops (paused)');
  for (const event of ['A scheduled backup fails', 'Somebody becomes an admin', 'A password plan fails'])
    await click('checkbox', `Ops: ${event}`);
  await until(async () =>
    expect((await admin.get(`/gatehouse/destinations/${id}/`)).message_types).toEqual([
      'NewAdminAlert',
      'RotationAlert',
    ]),
  );
});
