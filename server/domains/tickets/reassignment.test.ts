import { type ApprovalServer, createApprovalServer, DAY, inDays } from '@testing/requests';
import { newUser } from '@testing/server';
import { everyDay } from '@testing/week';

let world: ApprovalServer;
let people = 0;

beforeAll(async () => {
  world = await createApprovalServer();
});
afterAll(() => world.server.close());

const someone = (extra = {}) => world.person(`person-${(people += 1)}`, extra);
const chosen = ({ id }) => ({ strategy: 'custom_user', assignees: [id] });
const pathOf = ({ id }) => `/tickets/tickets/${id}/`;
const change = ({ id }, values) => world.admin.patch(`/users/users/${id}/`, values);
const deactivate = (user) => change(user, { is_active: false });

const reassign = (caller, { id }, ...approvers) =>
  caller.send('PUT', `/gatehouse/tickets/${id}/approvers/`, { assignees: approvers.map((each) => each.id) });

async function unreadAbout(caller, { id }): Promise<string[]> {
  const messages = await caller.get('/notifications/site-message/?has_read=false');
  return messages.filter(({ message }) => message.includes(id)).map(({ subject }) => subject);
}

async function strandedTicket() {
  const approver = await someone();
  await world.setFlow(chosen(approver));
  const ticket = await world.ask(world.applicant);
  await deactivate(approver);
  return { ticket, approver };
}

test.each<[string, (approver) => Promise<unknown>]>([
  ['is deactivated', deactivate],
  ['is deleted', ({ id }) => world.admin.delete(`/users/users/${id}/`)],
  ['is made to expire', (approver) => change(approver, { date_expired: inDays(-1) })],
  ['leaves the organisation', ({ id }) => world.admin.post(`/users/users/${id}/remove/`)],
  [
    'expires as time passes',
    async (approver) => {
      await change(approver, { date_expired: new Date(world.server.services.clock() + DAY / 48).toISOString() });
      world.server.advanceClock(DAY / 24);
      await world.server.tick();
    },
  ],
])('when the only approver %s, admins are told once, and can open and reassign the ticket', async (_, lose) => {
  const { admin, applicant, first, auditor, ask, setFlow, server } = world;
  const approver = await someone();
  await setFlow(chosen(approver));
  const ticket = await ask(applicant);
  expect((await first.send('GET', pathOf(ticket))).status).toBe(404);
  await lose(approver);
  expect(await first.get(pathOf(ticket))).toMatchObject({ needs_approver: true, can_reassign: true });
  expect((await approver.send('PUT', `${pathOf(ticket)}approve/`)).status).toBeGreaterThan(400);
  await server.tick();
  for (const each of [admin, first])
    expect(await unreadAbout(each, ticket)).toEqual(['Needs a new approver: Need db-01']);

  expect((await reassign(first, ticket, auditor)).body).toMatchObject({ needs_approver: false, can_reassign: false });
  expect(await unreadAbout(admin, ticket)).toEqual([]);
  expect(await unreadAbout(auditor, ticket)).toEqual(['Waiting for your approval: Need db-01']);
  const [entry] = await admin.get('/audits/operate-logs/');
  expect(entry.user).toBe('first(first)');
  expect(JSON.stringify(entry.changes)).toContain('auditor(auditor)');
  await auditor.put(`${pathOf(ticket)}approve/`);
  expect(await first.get(pathOf(ticket))).toMatchObject({ state: 'approved', status: 'closed' });
});

test('the loss of the role counts too, also for a level that the ticket reaches later', async () => {
  const { admin, applicant, auditor, first, second, ask, setFlow } = world;
  await setFlow(chosen(auditor), { strategy: 'org_admin' });
  const own = await ask(admin, {}, { title: 'Own' });
  const successor = await someone({ org_roles: ['Admin'] });
  for (const each of [first, second]) await change(each, { org_roles: ['User'] });
  expect((await successor.send('GET', pathOf(own))).status).toBe(404);
  await auditor.put(`${pathOf(own)}approve/`);
  expect(await unreadAbout(successor, own)).toEqual(['Needs a new approver: Own']);
  expect((await reassign(successor, own, applicant)).body.process_map).toMatchObject([
    { state: 'approved', assignees: [auditor.id] },
    { state: 'notified', assignees: [applicant.id] },
  ]);
  for (const each of [first, second]) await change(each, { org_roles: ['Admin'] });
});

test('only its own admins reassign a ticket, and only to members who can sign in', async () => {
  const { admin, applicant, auditor, first } = world;
  const { ticket, approver } = await strandedTicket();
  const elsewhere = await admin.post('/orgs/orgs/', { name: 'Elsewhere' });
  const outsider = await someone();
  await admin.in(elsewhere.id).post('/users/users/invite/', [{ user: outsider.id, role: 'Admin' }]);
  await admin.post(`/users/users/${outsider.id}/remove/`);
  for (const stranger of [outsider.in(elsewhere.id), auditor]) {
    expect((await reassign(stranger, ticket, first)).status).toBe(404);
    expect((await stranger.send('GET', `/gatehouse/tickets/${ticket.id}/candidates/`)).status).toBe(404);
  }
  expect((await reassign(applicant, ticket, first)).status).toBe(403);
  expect((await first.send('PUT', `${pathOf(ticket)}approve/`)).status).toBe(403);
  for (const unfit of [[applicant], [outsider], [auditor, approver], []])
    expect((await reassign(first, ticket, ...unfit)).body).toHaveProperty('assignees');
  await admin.in(elsewhere.id).post('/users/users/', newUser('afar', { role: 'Auditor' }));
  const offered = async (search: string) =>
    (await first.get(`/gatehouse/tickets/${ticket.id}/candidates/?search=${search}`)).map(({ username }) => username);
  expect([await offered('a'), await offered('afar')]).toEqual([['admin', 'auditor'], ['afar']]);
});

test('a ticket whose approver comes back stays theirs', async () => {
  const { ticket, approver } = await strandedTicket();
  await change(approver, { is_active: true });
  expect(await unreadAbout(world.first, ticket)).toEqual([]);
  expect((await reassign(world.first, ticket, world.first)).body.code).toBe('has_approver');
  const back = await world.server.signIn(`person-${people}`);
  expect((await back.put(`${pathOf(ticket)}approve/`)).state).toBe('approved');
});

test('admins are told once of each rule and flow that has lost its reviewers, until it has one again', async () => {
  const { admin, applicant, auditor, first, setFlow, server } = world;
  const reviewer = await someone();
  const reviewers = [reviewer.id];
  const filter = await admin.post('/assets/cmd-filters/', { name: 'Risky' });
  const rules = [
    await admin.post('/acls/login-acls/', {
      name: 'Ask',
      user: applicant.id,
      action: 'confirm',
      reviewers,
      rules: { time_period: everyDay() },
    }),
    await admin.post('/acls/login-asset-acls/', { name: 'Hold', users: {}, assets: {}, system_users: {}, reviewers }),
    await admin.post(`/assets/cmd-filters/${filter.id}/rules/`, {
      filter: filter.id,
      content: 'rm',
      action: 2,
      reviewers,
    }),
  ];
  const flow = await setFlow(chosen(reviewer));
  await server.tick();
  await admin.post(`/users/users/${reviewer.id}/remove/`);
  await server.tick();
  for (const rule of rules)
    expect(await unreadAbout(first, rule)).toEqual([expect.stringContaining('no reviewer left')]);
  expect(await unreadAbout(admin, flow)).toEqual([expect.stringContaining('no approver left')]);
  await admin.patch(`/acls/login-acls/${rules[0].id}/`, { reviewers: [auditor.id] });
  expect(await unreadAbout(first, rules[0])).toEqual([]);
  await deactivate(auditor);
  expect(await unreadAbout(first, rules[0])).toHaveLength(1);
});
