import { cleanup } from '@testing-library/react';
import { poseAsCore } from '@testing/access';
import { server } from '@testing/console';
import { addPerson } from '@testing/people';
import { inDays } from '@testing/requests';
import { openConsole } from '@testing/screens';
import { newAsset, newSystemUser } from '@testing/server';
import {
  all,
  click,
  confirm,
  dialog,
  field,
  fill,
  find,
  heading,
  noDialog,
  palette,
  pick,
  row,
  rows,
  save,
  search,
  see,
} from '@testing/user';
import { openedBy } from '@testing/windows';
import { poseAsCoreIn } from '@testing/zones';

const { admin } = server;
const HOUR = 3_600_000;

let ledger, shop, account, lead;

const cardSays = (name: string, text: string) => see(text, () => all('region', name)[0]);
const hoursOf = ({ apply_date_start, apply_date_expired }) =>
  (Date.parse(apply_date_expired) - Date.parse(apply_date_start)) / HOUR;
const requestsOf = ({ api }) => api.get('/tickets/tickets/?type=apply_asset');

async function setFlow(approver, limits = {}) {
  const [{ id }] = await admin.get('/tickets/flows/?type=apply_asset');
  const rules = [{ strategy: 'custom_user', assignees: [approver.id] }];
  const flow = { type: 'apply_asset', approval_level: 1, rules, longest_hours: 720, needs_reason: 'long', ...limits };
  await admin.put(`/tickets/flows/${id}/`, flow);
}

const grant = ({ id }, asset, extra = {}) =>
  admin.post('/perms/asset-permissions/', {
    name: `${asset.hostname} for ${id}`,
    users: [id],
    assets: [asset.id],
    system_users: [account.id],
    actions: ['connect'],
    ...extra,
  });

const ask = ({ api }, title: string) =>
  api.post('/tickets/tickets/open/', {
    title,
    type: 'apply_asset',
    org_id: ledger.org_id,
    meta: {
      apply_assets: [ledger.id, shop.id],
      apply_system_users: [account.id],
      apply_actions: ['connect'],
      apply_date_start: inDays(0),
      apply_date_expired: inDays(5),
    },
  });

beforeAll(async () => {
  ledger = await admin.post('/assets/assets/', newAsset('ledger'));
  shop = await admin.post('/assets/assets/', newAsset('shop'));
  account = await admin.post('/assets/system-users/', newSystemUser('deploy', { login_mode: 'manual' }));
  lead = await addPerson('lead');
});
beforeEach(() => setFlow(lead));

test.each(['embedded', 'core'])('a search for a host that one lacks leads to an hour of it (%s)', async (kind) => {
  const person = await addPerson(`seeker-${kind}`);
  if (kind === 'core') poseAsCoreIn('Asia/Shanghai');
  await openConsole('/', person.username);
  await find('button', 'Request access');
  await search('ledg');
  await click('link', 'Request access to ledger');
  await see('ledger', await field('meta.apply_assets'));
  await pick('meta.apply_system_users', 'deploy');
  await save();
  await heading('My requests');
  await rows('Access to ledger');
  const [{ meta }] = await requestsOf(person);
  expect([meta.apply_assets, meta.apply_actions, hoursOf(meta)]).toEqual([[ledger.id], ['connect'], 1]);
});

test("the palette offers the request, and the form keeps to the flow's limits", async () => {
  await setFlow(lead, { longest_hours: 4, needs_reason: 'always' });
  const person = await addPerson('typist');
  await openConsole('/users/profile', person.username);
  await palette(['shop', 'Request access to shop']);
  await click('radio', '4 hours');
  expect(all('radio', undefined, await field('_period'))).toHaveLength(3);
  await pick('meta.apply_system_users', 'deploy');
  await save();
  await find('alert', undefined, await field('comment'));
  await fill({ comment: 'A release' });
  await save();
  await rows('Access to shop');
  expect(hoursOf((await requestsOf(person))[0].meta)).toBe(4);
});

test('an ordinary user decides with the facts, grants less, and the applicant connects from the ticket', async () => {
  const person = await addPerson('greedy');
  await grant(person, shop);
  const { id } = await ask(person, 'Both');
  await openConsole(`/tickets/tickets/${id}`, lead.username);
  await cardSays('Before you decide', 'Already has deploy here (Connect) until');
  await cardSays('Before you decide', 'deploy needs a password that the applicant has to know');
  await click('button', 'Grant less');
  await click('radio', '8 hours', await dialog());
  await click('checkbox', /^shop/);
  await click('button', 'Continue');
  const question = await find('alertdialog');
  expect(question).toHaveTextContent(/ledger.*deploy.*Connect.*8 hours/);
  expect(question).not.toHaveTextContent('shop');
  await confirm('Approve “Both”?');
  await cardSays('Granted', 'ledger');
  const granted = await admin.get(`/perms/asset-permissions/${id}/`);
  expect([granted.assets, Math.round((Date.parse(granted.date_expired) - Date.now()) / HOUR)]).toEqual([
    [ledger.id],
    8,
  ]);

  await openConsole(`/tickets/tickets/${id}`, person.username);
  await cardSays('Your access', 'Ends in 7 hours');
  expect(await openedBy(() => click('button', 'Connect'))).toContain(`login_to=${ledger.id}`);
});

test('on a core an admin is told the same, and cannot cut the request down', async () => {
  const person = await addPerson('on-core');
  await setFlow(await addPerson('boss', { org_roles: ['Admin'] }));
  await grant(person, shop);
  const { id } = await ask(person, 'On a core');
  poseAsCore();
  await openConsole(`/tickets/tickets/${id}`, 'boss');
  await cardSays('Before you decide', 'Already has deploy here (Connect)');
  await cardSays('Before you decide', 'Has no access here now');
  expect(all('button', 'Grant less')).toEqual([]);
});

test('My assets counts down, drops a host that ends, and extends another without a gap', async () => {
  const person = await addPerson('leaving-soon');
  const { date_expired: end } = await grant(person, ledger, { date_expired: inDays(0.5 / 24) });
  await grant(person, shop, { date_expired: inDays(0.25 / 24) });
  await openConsole('/', person.username);
  await see(/In 2\d min/, await row('ledger'));
  await row('shop');
  // The server drops it without a word, and the console has only its clock to go by.
  const [ending] = await admin.get(`/perms/asset-permissions/?name=shop for ${person.id}`);
  await admin.patch(`/perms/asset-permissions/${ending.id}/`, { is_active: false });
  const realNow = Date.now;
  const clock = jest.spyOn(Date, 'now').mockImplementation(() => realNow() + HOUR / 3);
  await rows('ledger');
  clock.mockRestore();
  await click('button', 'Extend', await row('ledger'));
  await see('deploy', await field('meta.apply_system_users'));
  await save();
  await rows('Access to ledger');
  const [{ meta }] = await requestsOf(person);
  expect([Date.parse(meta.apply_date_start), hoursOf(meta)]).toEqual([Date.parse(end), 1]);
});

test('an admin names the owners of a node, and sends requests to them', async () => {
  const node = await admin.post('/assets/nodes/', { value: 'prod' });
  await openConsole(`/assets/assets?node=${node.id}`);
  await click(await find('treeitem', /prod/));
  await palette('Set owners');
  await pick('owners', 'lead');
  await save();
  await noDialog();
  expect((await admin.get(`/gatehouse/nodes/${node.id}/owners/`)).owners).toEqual([lead.id]);

  cleanup();
  const [flow] = await admin.get('/tickets/flows/?type=apply_asset');
  await openConsole(`/tickets/flows/${flow.id}/update`);
  await click('checkbox', "Ask the hosts' owners");
  await fill({ longest_hours: 8 });
  await save();
  await row('Owners, or else lead');
  expect(await admin.get(`/tickets/flows/${flow.id}/`)).toMatchObject({ longest_hours: 8, needs_reason: 'long' });
});

test.each([
  ['90 days', 90],
  ['7 days', 7],
  ['No end', 70 * 365],
])('a new permission lasts as long as its form says: %s', async (choice, days) => {
  await openConsole('/perms/asset-permissions/create');
  await fill({ name: choice });
  expect(await find('radio', '90 days')).toBeChecked();
  await click('radio', choice);
  await save();
  await row(choice);
  const [{ date_expired }] = await admin.get(`/perms/asset-permissions/?name=${choice}`);
  expect(Math.round((Date.parse(date_expired) - Date.now()) / 24 / HOUR)).toBe(days);
});
