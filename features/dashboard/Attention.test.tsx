import { rmSync } from 'node:fs';
import { DEFAULT_ORGANISATION_ID } from '@contract/identity/identity';
import { noteBackup } from '@server/storage/lastBackup';
import { sql } from '@server/storage/sql';
import { poseAsCore } from '@testing/access';
import { addTroubles } from '@testing/attention';
import { planBackups, PROGRAMS } from '@testing/backups';
import { server, tapRequests } from '@testing/console';
import { giveAuthenticator } from '@testing/emergency';
import { addPerson } from '@testing/people';
import { addRecorded } from '@testing/recordings';
import { DAY } from '@testing/requests';
import { newOrganisation, openConsole } from '@testing/screens';
import { newAsset, newUser } from '@testing/server';
import { click, find, palette, rows, see, textOn, until } from '@testing/user';

beforeAll(async () => {
  const [{ id }] = await server.admin.get('/tickets/flows/?type=apply_asset');
  const flow = { type: 'apply_asset', approval_level: 1, rules: [{ strategy: 'super_admin' }] };
  await server.admin.put(`/tickets/flows/${id}/`, flow);
  await addTroubles(server, DEFAULT_ORGANISATION_ID);
  await addTroubles(server, (await server.admin.post('/orgs/orgs/', { name: 'Elsewhere' })).id, 'other-');
  for (const [name, values] of Object.entries({
    failing: {},
    paused: { is_active: false },
    sound: { is_failing: false },
  }))
    server.asSystem((context) =>
      context.records('destinations').insert({ name, type: 'syslog', host: '127.0.0.1', is_failing: true, ...values }),
    );
});

const card = () =>
  [...document.querySelectorAll('section')].find((each) => each.firstChild.textContent === 'Needs attention');
const links = () => [...(card()?.querySelectorAll('a') ?? [])];
const lines = () => links().map((link) => textOn(link));
const follow = async (text: string) => {
  await see(text, card);
  await click(links().find((link) => textOn(link) === text));
};

const LINES: [line: string, tag: string, names: string[]][] = [
  ['1 host was unreachable when tested', 'Connectivity: Unreachable', ['down']],
  ['1 rotation plan for assets is failing', 'Failing: Yes', ['failing']],
  ['1 rotation plan for databases is failing', 'Failing: Yes', ['db-failing']],
  ['4 admins have no MFA', 'Admin without MFA: Yes', ['Administrator', 'bare', 'turned-off', 'unenrolled']],
  ['1 asset permission ends within 7 days', 'Ends within 7 days: Yes', ['ending']],
  ['1 app permission ends within 7 days', 'Ends within 7 days: Yes', ['app-ending']],
  ['1 request waits for you', 'In this organisation: Yes', ['waiting']],
];

test.each([
  ...LINES,
  ['1 host key has changed', 'Changed: Yes', ['192.0.2.10']],
  ['1 emergency access awaits review', 'Reviewed: No', ['outage']],
  ['1 destination is failing', 'Failing: Yes', ['failing']],
])('"%s" opens exactly its rows, under the filter "%s"', async (line, tag, names) => {
  await openConsole('/dashboard');
  await follow(line);
  await rows(...names);
  await see(tag);
});

test.each(LINES)('on a core, "%s" opens its rows without a filter that a core would ignore', async (line, _, names) => {
  const seen = poseAsCore();
  await openConsole('/dashboard');
  await see('Not known here: host keys, backups.', card);
  await follow(line);
  await rows(...names);
  const ours = /gatehouse|connectivity|admin_without_mfa|is_ending|has_problem|in_this_org|waiting_for/;
  expect(seen.map(({ url }) => url.pathname + url.search).filter((url) => ours.test(url))).toEqual([]);
});

test('a request that nobody can decide has a line of its own', async () => {
  const strand = (needs_approver: boolean) =>
    server.asSystem((context) =>
      context
        .unscoped()
        .records('tickets')
        .setAll(sql`status = 'open'`, { needs_approver, shows_to_admins: true }),
    );
  strand(true);
  await openConsole('/dashboard');
  await follow('1 request has no approver');
  await find('tab', /approver/i);
  await rows('waiting');
  strand(false);
});

test("a core's long list is not read, and is not called clear", async () => {
  const { api, open } = await newOrganisation();
  await api.post(
    '/assets/assets/',
    Array.from({ length: 301 }, (_, index) => newAsset(`host-${index}`)),
  );
  const seen = poseAsCore();
  await open('/dashboard');
  await see('Not known here: connection tests,', card);
  expect(textOn(card())).not.toMatch(/Nothing needs|Checked and fine[^.]*connection tests/);
  const limits = seen
    .filter(({ url }) => url.pathname === '/api/v1/assets/assets/')
    .map(({ url }) => url.searchParams.get('limit'));
  expect(new Set(limits)).toEqual(new Set(['1']));
});

test('a check that fails says so, leaves the others standing, and can be tried again', async () => {
  let isDown = true;
  tapRequests((request) =>
    isDown && request.url.includes('connectivity') ? Promise.resolve(new Response('', { status: 500 })) : undefined,
  );
  await openConsole('/dashboard');
  await see('Could not be checked: connection tests.', card);
  expect(lines()).toContain('1 host key has changed');
  expect(textOn(card())).not.toMatch(/Checked and fine[^.]*connection tests/);
  isDown = false;
  await click('button', 'Try again', card());
  await see('1 host was unreachable when tested', card);
  await palette('1 host key has changed');
  await rows('192.0.2.10');
});

test.each([
  ['Auditor', ['1 emergency access awaits review']],
  [
    'Admin',
    [
      ...LINES.slice(0, 3).map(([line]) => line),
      '1 host key has changed',
      '5 admins have no MFA',
      ...LINES.slice(4, 6).map(([line]) => line),
      '1 emergency access awaits review',
    ],
  ],
])("an organisation's %s is shown what they may open, and nothing is refused", async (role, expected) => {
  const { id, username } = await addPerson(`our-${role}`, { org_roles: [role] });
  const refused = [];
  tapRequests(async (request, send) => {
    const answer = await send(request);
    if (answer.status >= 400) refused.push(request.url);
    return answer;
  });
  await openConsole('/dashboard', username);
  await until(() => expect(lines().sort()).toEqual(expected.toSorted()));
  expect(textOn(card())).not.toMatch(/backup|destination|Could not/);
  expect(refused).toEqual([]);
  await server.admin.delete(`/users/users/${id}/`);
});

test("a guest's MFA is not given away by the filter, and so is not called clear", async () => {
  const { api, organisation } = await newOrganisation();
  const host = await api.post('/users/users/', newUser('host', { org_roles: ['Admin'] }));
  const caller = (await server.signIn('host')).in(organisation.id);
  await caller.patch('/users/profile/', { is_first_login: false });
  const [guest] = await server.admin.get('/users/users/?username=bare');
  await api.post('/users/users/invite/', [{ user: guest.id, role: 'Admin' }]);
  const without = async (asker) => (await asker.get('/users/users/?admin_without_mfa=true')).map(({ name }) => name);
  expect([await without(api), await without(caller)]).toEqual([['bare', 'host'], ['host']]);
  await openConsole(`/404?oid=${organisation.id}`, 'host');
  giveAuthenticator(server, host.id);
  await palette('Dashboard');
  await see(/Not known here: admins' MFA/, card);
});

test('a backup is missing, then fresh, then stale, and all is clear only while it is fresh and the trail sound', async () => {
  const { open } = await newOrganisation();
  await server.admin.delete(
    `/gatehouse/destinations/?ids=${(await server.admin.get('/gatehouse/destinations/')).map(({ id }) => id)}`,
  );
  const session = addRecorded(server, [[1, 'hello']]);
  const verify = async () => {
    await server.admin.post('/gatehouse/trail/verify/');
    await until(async () => expect((await server.admin.get('/gatehouse/trail/')).is_verifying).toBe(false));
  };
  await open('/dashboard');
  await see('Not known here: audit trail.', card);
  await follow('No backup has been made');
  await see('None has been noted yet');

  await verify();
  noteBackup(server.services.folder, Date.now() - 7.9 * DAY);
  await open('/dashboard');
  await see('Nothing needs attention', card);

  noteBackup(server.services.folder, Date.now() - 8.1 * DAY);
  rmSync(session.file);
  await verify();
  await open('/dashboard');
  await until(() =>
    expect(lines()).toEqual(['The audit trail failed verification', expect.stringMatching(/^No backup since /)]),
  );
  expect(textOn(card())).not.toContain('Nothing needs attention');
});

test('a scheduled backup that failed leads to its cause, however fresh the last good one is', async () => {
  noteBackup(server.services.folder, Date.now());
  planBackups(server).program = PROGRAMS.killed;
  await server.admin.post('/gatehouse/backups/');
  await until(async () => expect((await server.admin.get('/gatehouse/backups/')).failure).not.toBeNull());
  await openConsole('/dashboard');
  await follow('The last backup failed');
  await see('SIGKILL');
});
