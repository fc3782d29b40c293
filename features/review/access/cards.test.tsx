import { poseAsCore } from '@testing/access';
import { server, tapRequests } from '@testing/console';
import { giveAuthenticator } from '@testing/emergency';
import { addPerson } from '@testing/people';
import { inDays } from '@testing/requests';
import { newOrganisation, openConsole } from '@testing/screens';
import { newAsset, newSystemUser, newUser } from '@testing/server';
import { click, confirm, fill, find, heading, palette, rows, save, see, textOn, until } from '@testing/user';

const { admin } = server;
const people: Record<string, any> = {};
let asset;
let account;

const grant = (name: string, who: string[], more = {}) =>
  admin.post('/perms/asset-permissions/', {
    name,
    users: who.map((each) => people[each].id),
    assets: [asset.id],
    system_users: [account.id],
    ...more,
  });

beforeAll(async () => {
  asset = await admin.post('/assets/assets/', newAsset('db-1', { os: 'Debian' }));
  const other = await admin.post('/assets/assets/', newAsset('db-10'));
  account = await admin.post('/assets/system-users/', newSystemUser('deploy'));
  for (const name of ['ann', 'lapsed', 'early', 'off', 'files', 'keyless'])
    people[name] = await admin.post('/users/users/', newUser(name, { is_active: name !== 'off' }));
  for (const name of ['boss', 'former']) people[name] = await addPerson(name, { org_roles: ['Admin'] });
  await grant('live', ['ann', 'off', 'boss']);
  await grant('ended', ['lapsed', 'former'], { date_start: inDays(-9), date_expired: inDays(-1) });
  await grant('future', ['early'], { date_start: inDays(1) });
  await grant('files', ['files'], { actions: ['upload_file'] });
  await grant('keyless', ['keyless'], { system_users: [] });
  for (const [host, age] of [
    [asset, 400],
    [other, 1],
  ]) {
    const who = { user: 'ann', username: 'ann', user_id: people.ann.id, system_user: 'deploy' };
    const session = { ...who, asset: host.hostname, asset_id: host.id, is_finished: true };
    server.asSystem((context) =>
      context.records('sessions').insert({ ...session, date_start: Date.parse(inDays(-age)) }),
    );
  }
});

const card = (title: string) =>
  [...document.querySelectorAll('section')].find(
    (each) => (each.getAttribute('aria-label') ?? each.firstChild.textContent) === title,
  );
const namesIn = (title: string, ...names: string[]) =>
  until(() =>
    expect([...card(title).querySelectorAll('li > :first-child')].map((each) => textOn(each))).toEqual(names),
  );

describe.each(['the embedded server', 'a core'])('on %s', (kind) => {
  beforeEach(() => void (kind === 'a core' && poseAsCore()));

  test("an asset's page names those who can connect, and not all whom a rule names", async () => {
    expect(await admin.get(`/assets/assets/${asset.id}/perm-users/`)).toHaveLength(8);
    await openConsole(`/assets/assets/${asset.id}`, 'boss');
    await namesIn('Who has access', 'ann', 'boss');
    await see('2 people in all');
    await see('You connect as deploy.');
    const opened = jest.spyOn(window, 'open').mockReturnValue(null);
    await click('button', 'Connect');
    await until(() => expect(opened.mock.calls[0][0]).toContain(`login_to=${asset.id}`));
    await namesIn('Recent sessions', 'ann');
    await click('link', 'All sessions');
    await see('1 record');
  });

  test("a user's page leads with their access, last sign-in and MFA", async () => {
    await openConsole(`/users/users/${people.ann.id}`, 'boss');
    await see(/Active.*Last sign-inNever.*MFAOff/, () => card('Status'));
    await namesIn('Granted assets', 'db-1');
    await namesIn('Recent sessions', 'db-10', 'db-1');
    await click('link', '1 asset in all');
    await rows('db-1');
  });
});

test('a viewer without a grant is told why, and the next step is filled in', async () => {
  await openConsole(`/assets/assets/${asset.id}?activeTab=Detail`, 'former');
  await see(/The rule “ended” expired on/);
  expect(await find('button', 'Connect')).toHaveAttribute('aria-disabled', 'true');
  await click('link', 'Extend the rule');
  await heading('Edit asset permission: ended');
});

test('a system admin is led to join the organisation, and then to grant themselves access', async () => {
  const { api, open, organisation } = await newOrganisation();
  const { id } = await api.post('/assets/assets/', newAsset('lonely'));
  await open(`/assets/assets/${id}?activeTab=Detail`);
  await see('Nobody can connect to it now');
  await see('You have no access to this host');
  await find('link', 'Request access');
  await click('link', 'Join this organisation first');
  await heading(`Organisation: ${organisation.name}`);
  await api.post('/users/users/invite/', [{ user: (await admin.get('/users/profile/')).id, role: 'User' }]);
  await open(`/assets/assets/${id}?activeTab=Detail`);
  await click('link', 'Grant yourself access');
  await fill({ name: 'mine' });
  await save();
  await until(async () =>
    expect(await api.get('/perms/asset-permissions/')).toMatchObject([{ users_amount: 1, assets: [id] }]),
  );
});

test('access that could not be read is neither nobody nor a refusal', async () => {
  tapRequests((request) =>
    request.url.includes('/estate/') ? Promise.resolve(new Response('', { status: 500 })) : undefined,
  );
  await openConsole(`/assets/assets/${asset.id}?activeTab=Detail`, 'boss');
  await see('This could not be loaded', () => card('Who has access'));
  await see('Your access could not be checked.');
  expect(await find('button', 'Connect')).not.toHaveAttribute('aria-disabled', 'true');
});

test.each([
  ['off', /Deactivated/, 'None while the account is deactivated or expired'],
  ['lapsed', /MFAOn/, 'No live rule gives this person an asset'],
  ['early', /MFANot set up yet required/, 'No live rule gives this person an asset'],
])('%s holds nothing, and the page says why', async (name, status, reason) => {
  giveAuthenticator(server, people.lapsed.id);
  await admin.patch(`/users/users/${people.early.id}/`, { mfa_level: 2 });
  await openConsole(`/users/users/${people[name].id}?activeTab=UserInfo`);
  await see(status, () => card('Status'));
  await see(reason, () => card('Granted assets'));
});

test('empty fields are folded away until they are asked for, and one that is filled comes out', async () => {
  await openConsole(`/assets/assets/${asset.id}?activeTab=Detail`);
  await see(/Debian.*Show \d+ empty fields/, () => card('Details'));
  expect(textOn(card('Details'))).not.toMatch(/–|Vendor/);
  await palette('empty fields');
  await see('Vendor–', () => card('Details'));
  await click('button', 'Hide empty fields');
  await admin.patch(`/assets/assets/${asset.id}/`, { vendor: 'Acme' });
  await click('switch', 'Active');
  await confirm('ann');
  await until(() => expect(textOn(card('Details'))).toContain('VendorAcme'));
  await see('Nobody, while it is deactivated');
  await see('db-1 is deactivated.');
});
