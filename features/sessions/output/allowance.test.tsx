import { storeSettings } from '@server/domains/settings/values';
import { server } from '@testing/console';
import { addPerson } from '@testing/people';
import { addPracticeHosts } from '@testing/practiceHosts';
import { openConsole } from '@testing/screens';
import { eventually } from '@testing/server';
import { openSocket } from '@testing/terminal';
import { click, dialog, find, noDialog, press, row, see } from '@testing/user';

const { admin } = server;
const inDays = (days: number) => new Date(Date.now() + days * 86_400_000).toISOString();

let host, session, request, approval;

// Ann asks for a host, an admin approves, and Bo approves her connection. Then the grant is deleted.
beforeAll(async () => {
  const practice = await addPracticeHosts('practice-1');
  [host] = practice.hosts;
  const ann = await addPerson('ann');
  const bo = await addPerson('bo');
  const meta = {
    apply_assets: [host.id],
    apply_system_users: [practice.login.id],
    apply_actions: ['connect'],
    apply_date_start: inDays(-1),
    apply_date_expired: inDays(1),
  };
  request = await ann.api.post('/tickets/tickets/open/', {
    title: 'Fix the shop',
    type: 'apply_asset',
    org_id: host.org_id,
    meta,
  });
  await admin.put(`/tickets/tickets/${request.id}/approve/`, {});
  await admin.patch(`/perms/asset-permissions/${request.id}/`, { name: 'For the shop' });
  await admin.post('/acls/login-asset-acls/', {
    name: 'Ask',
    users: { username_group: ['ann'] },
    assets: {},
    system_users: {},
    reviewers: [bo.id],
  });
  const shell = await openSocket(ann.api, `assets/${host.id}/shell/`, {});
  approval = (await shell.frame('waiting')).ticket;
  await bo.api.put(`/tickets/tickets/${approval}/approve/`, {});
  session = (await shell.frame('ready')).id;
  await shell.shows(/\$ $/);
  await shell.type('echo TOKEN=walnut\r');
  shell.close();
  await eventually(async () => expect(await admin.get('/terminal/sessions/?is_finished=0')).toEqual([]));
  await admin.delete(`/perms/asset-permissions/${request.id}/`);
});

test('a session names the grant, the tickets and the approvers that allowed it, also once the grant is gone', async () => {
  expect(await admin.get(`/terminal/sessions/${session}/`)).toMatchObject({
    grants: [{ id: request.id, name: 'For the shop' }],
    tickets: [{ id: request.id, name: 'Fix the shop' }, { id: approval }],
    approvers_display: 'Administrator(admin), bo(bo)',
  });
  expect(await admin.get('/terminal/sessions/?format=csv')).toMatch(/For the shop.*Fix the shop.*bo\(bo\)/);
  await openConsole(`/terminal/sessions/${session}`, 'admin');
  await find('link', 'For the shop');
  expect(await find('link', 'Fix the shop')).toHaveAttribute('href', expect.stringContaining(request.id));
});

test("a host's timeline holds who did what there", async () => {
  await openConsole(`/assets/assets/${host.id}?activeTab=Timeline`, 'admin');
  expect(await row('echo TOKEN=******')).toHaveTextContent('ann');
  await row('Connected as practice');
  await row(/Created.*practice-1/);
});

test("a command's credentials are revealed after the MFA check", async () => {
  const reveal = async () => click('button', 'Reveal the credentials', await row('echo TOKEN=******'));
  await openConsole('/terminal/commands', 'admin');
  await reveal();
  await see('MFA', await dialog());
  await press('{Escape}');
  await noDialog();
  server.asSystem((context) => storeSettings(context, { SECURITY_VIEW_AUTH_NEED_MFA: false }));
  await reveal();
  await see('$ echo TOKEN=walnut', await dialog());
});
