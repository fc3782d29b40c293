import { type ApprovalServer, createApprovalServer, DAY, inDays } from '@testing/requests';
import { newAsset, newSystemUser } from '@testing/server';
import { awaitConfirmation, confirmationOutcome, openConfirmation } from './confirmations';

let world: ApprovalServer;
beforeAll(async () => {
  world = await createApprovalServer();
});
beforeEach(() => world.setFlow({ strategy: 'org_admin' }));
afterAll(() => world.server.close());

const decide = (caller, { id }, verb: string) => caller.send('PUT', `/tickets/tickets/${id}/${verb}/`);
const reload = ({ id }) => world.applicant.get(`/tickets/tickets/${id}/`);
const grantOf = ({ id }) => world.admin.send('GET', `/perms/asset-permissions/${id}/`);

test('each strategy picks its approvers', async () => {
  const { applicant, auditor, ask, setFlow } = world;
  const approvers = async (rule: object) => {
    await setFlow(rule);
    return (await ask(applicant)).process_map[0].assignees_display.map((name) => /\((.*)\)/.exec(name)[1]).sort();
  };
  expect(await approvers({ strategy: 'super_admin' })).toEqual(['admin']);
  expect(await approvers({ strategy: 'org_admin' })).toEqual(expect.arrayContaining(['first', 'second']));
  expect(await approvers({ strategy: 'super_org_admin' })).toEqual(['admin', 'first', 'second']);
  expect(await approvers({ strategy: 'custom_user', assignees: [auditor.id] })).toEqual(['auditor']);
});

test('nobody approves their own request while somebody else can', async () => {
  const own = await world.ask(world.first);
  expect((await decide(world.first, own, 'approve')).status).toBe(403);
  expect((await decide(world.second, own, 'approve')).status).toBe(200);
});

test('two approvers who click together grant once, and the instants that were asked for', async () => {
  const { applicant, first, second, ask } = world;
  const ticket = await ask(applicant.with({ 'x-tz': 'Asia/Shanghai' }), {
    apply_date_start: '2020-01-01T08:00:00+08:00',
    apply_date_expired: '2080-01-01T08:00:00+08:00',
  });
  const answers = await Promise.all([first, second].map((approver) => decide(approver, ticket, 'approve')));
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 400]);
  const grants = await world.admin.with({ 'x-tz': 'UTC' }).get('/perms/asset-permissions/?username=applicant');
  expect(grants).toEqual([
    expect.objectContaining({
      id: ticket.id,
      date_start: '2020/01/01 00:00:00 +0000',
      date_expired: '2080/01/01 00:00:00 +0000',
    }),
  ]);
});

test('with two levels, a second click at the first does not pass the second, which sees the ticket only then', async () => {
  const { applicant, first, second, auditor, ask, setFlow } = world;
  await setFlow({ strategy: 'org_admin' }, { strategy: 'custom_user', assignees: [auditor.id] });
  const ticket = await ask(applicant);
  expect((await decide(auditor, ticket, 'approve')).status).toBe(404);
  const answers = await Promise.all([first, second].map((approver) => decide(approver, ticket, 'approve')));
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 403]);
  expect((await grantOf(ticket)).status).toBe(404);
  await decide(auditor, ticket, 'reject');
  expect(await reload(ticket)).toMatchObject({ state: 'rejected', status: 'closed' });
  expect((await grantOf(ticket)).status).toBe(404);
});

test('the same person cannot pass both levels while the second has somebody else', async () => {
  const { applicant, first, second, ask, setFlow } = world;
  await setFlow({ strategy: 'org_admin' }, { strategy: 'org_admin' });
  const ticket = await ask(applicant);
  expect((await decide(first, ticket, 'approve')).status).toBe(200);
  expect((await decide(first, ticket, 'approve')).status).toBe(403);
  expect((await decide(second, ticket, 'approve')).status).toBe(200);
});

test('a decision counts only for the level that it names', async () => {
  const { applicant, first, ask, setFlow } = world;
  const level = { strategy: 'custom_user', assignees: [first.id] };
  await setFlow(level, level);
  const ticket = await ask(applicant);
  const send = (verb: string, approval_level) =>
    first.send('PUT', `/tickets/tickets/${ticket.id}/${verb}/`, { approval_level });
  expect((await send('approve', 2)).body.code).toBe('other_level');
  expect((await send('approve', 'first')).body).toHaveProperty('approval_level');
  const answers = await Promise.all([send('approve', 1), send('approve', 1)]);
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 400]);
  expect((await send('reject', 1)).body.code).toBe('other_level');
  expect(await reload(ticket)).toMatchObject({ status: 'open', approval_step: 2 });
  expect((await send('approve', 2)).body.status).toBe('closed');
});

test('the first approver stays at the second level when its others can no longer decide', async () => {
  const { admin, applicant, first, ask, setFlow, person } = world;
  const leaver = await person('leaver');
  const level = { strategy: 'custom_user', assignees: [first.id, leaver.id] };
  await setFlow(level, level);
  const ticket = await ask(applicant);
  await admin.patch(`/users/users/${leaver.id}/`, { is_active: false });
  for (const step of [1, 2]) expect([step, (await decide(first, ticket, 'approve')).status]).toEqual([step, 200]);
});

test('the review shows a system auditor whom a ticket let into an organisation that does not list them', async () => {
  const { admin, person, ask, setFlow } = world;
  const visitor = await person('visitor', { role: 'Auditor' });
  const organisation = await admin.post('/orgs/orgs/', { name: 'Visited' });
  const there = admin.in(organisation.id);
  const asset = await there.post('/assets/assets/', newAsset('theirs'));
  const account = await there.post('/assets/system-users/', newSystemUser('theirs'));
  expect((await there.send('GET', `/gatehouse/review/estate/?user=${visitor.id}`)).status).toBe(404);
  await setFlow({ strategy: 'super_admin' });
  const meta = { apply_assets: [asset.id], apply_system_users: [account.id] };
  await decide(admin, await ask(visitor, meta, { org_id: organisation.id }), 'approve');
  for (const query of ['', `?user=${visitor.id}`, `?asset=${asset.id}`])
    expect((await there.get(`/gatehouse/review/estate/${query}`)).people).toContainEqual(
      expect.objectContaining({ username: 'visitor' }),
    );
});

test('an application request grants the application', async () => {
  const { admin, applicant, first, asset } = world;
  const attrs = { host: '192.0.2.9', port: 3306, database: 'orders' };
  const kind = { category: 'db', type: 'mysql' };
  const orders = await admin.post('/applications/applications/?type=mysql', { name: 'Orders', ...kind, attrs });
  const account = await admin.post('/assets/system-users/', newSystemUser('reporting', { protocol: 'mysql' }));
  const ticket = await applicant.post('/tickets/tickets/open/?type=apply_application', {
    title: 'Figures',
    type: 'apply_application',
    org_id: asset.org_id,
    meta: {
      apply_category: 'db',
      apply_type: 'mysql',
      apply_applications: [orders.id],
      apply_system_users: [account.id],
      apply_date_start: inDays(-1),
      apply_date_expired: inDays(1),
    },
  });
  await decide(first, ticket, 'approve');
  expect(await applicant.get('/perms/users/applications/')).toEqual([expect.objectContaining({ name: 'Orders' })]);
});

test('a request names its faults, and cannot reach into another organisation', async () => {
  const { admin, applicant, request } = world;
  const other = await admin.post('/orgs/orgs/', { name: 'Elsewhere' });
  const foreign = await admin.in(other.id).post('/assets/assets/', newAsset('foreign'));
  const faults = async (meta, head?) => {
    const { status, body } = await applicant.send('POST', '/tickets/tickets/open/', request(meta, head));
    return [status, ...Object.keys(body.meta ?? body)];
  };
  expect(await faults({ apply_assets: [foreign.id] })).toEqual([400, 'apply_assets']);
  expect(await faults({ apply_assets: [foreign.id] }, { org_id: other.id })).toEqual([400, 'org_id']);
  expect(await faults({ apply_system_users: [] })).toEqual([400, 'apply_system_users']);
  expect(await faults({ apply_actions: ['upload_file'] })).toEqual([400, 'apply_actions']);
  expect(await faults({ apply_date_expired: inDays(-0.5) })).toEqual([400, 'apply_date_expired']);
  expect(await applicant.in(other.id).get('/assets/assets/suggestions/?search=foreign')).toEqual([]);
});

test('an approval that would grant nothing is refused, and the ticket stays open', async () => {
  const { admin, applicant, first, ask } = world;
  const doomed = await admin.post('/assets/assets/', newAsset('doomed'));
  const ticket = await ask(applicant, { apply_assets: [doomed.id] });
  await admin.delete(`/assets/assets/${doomed.id}/`);
  expect(await decide(first, ticket, 'approve')).toMatchObject({ status: 400, body: { code: 'nothing_to_grant' } });
  expect(await reload(ticket)).toMatchObject({ status: 'open', meta: { apply_assets_display: ['doomed(192.0.2.1)'] } });
});

test('an approver who has lost the role can no longer decide, and a stranger cannot read or comment', async () => {
  const { admin, applicant, auditor, ask, person } = world;
  const former = await person('former', { org_roles: ['Admin'] });
  const ticket = await ask(applicant);
  await admin.patch(`/users/users/${former.id}/`, { org_roles: ['User'] });
  expect((await decide(former, ticket, 'approve')).status).toBe(403);
  expect(await former.get(`/tickets/tickets/?waiting_for=${former.id}`)).toEqual([]);
  const comments = `/tickets/comments/?ticket_id=${ticket.id}`;
  expect((await auditor.send('GET', comments)).status).toBe(404);
  expect((await auditor.send('POST', comments, { body: 'Hello' })).status).toBe(404);
  expect((await decide(world.first, ticket, 'close')).status).toBe(403);
  await decide(applicant, ticket, 'close');
  expect((await applicant.send('POST', comments, { body: 'Late' })).status).toBe(400);
});

test("saving a global flow leaves the other organisations' as it was", async () => {
  const other = await world.admin.post('/orgs/orgs/', { name: 'Untouched' });
  const [flow] = await world.admin.in(other.id).get('/tickets/flows/?type=apply_asset');
  expect(flow.rules).toEqual([expect.objectContaining({ strategy: 'super_org_admin' })]);
  await expect(world.setFlow({ strategy: 'custom_user', assignees: [] })).rejects.toThrow('at least one approver');
});

describe('a confirmation', () => {
  const hold = (signal = new AbortController().signal) =>
    world.server.asSystem((context) => {
      const id = openConfirmation(context, {
        type: 'command_confirm',
        applicant: world.applicant.id,
        reviewers: [world.auditor.id],
        asset: world.asset.id,
        systemUser: world.account.id,
        command: 'reboot',
        session: '',
        rule: '',
      });
      return { id, wait: () => awaitConfirmation(context, id, () => true, { withdrawn: signal }) };
    }) as any;

  test.each(['approve', 'reject'])('wakes whoever waits when the reviewer says %s', async (verb) => {
    const held = hold();
    const waiting = held.wait();
    expect((await decide(world.auditor, held, verb)).body.meta).toMatchObject({ apply_run_command: 'reboot' });
    expect(await waiting).toBe(verb === 'approve' ? 'approved' : 'rejected');
  });

  test('is withdrawn when they give up', async () => {
    const givenUp = new AbortController();
    const held = hold(givenUp.signal);
    const waiting = held.wait();
    givenUp.abort();
    expect(await waiting).toBe('closed');
    expect((await decide(world.auditor, held, 'approve')).status).toBe(400);
  });

  test('closes by itself when nobody answers, while a request stays', async () => {
    const held = hold();
    const request = await world.ask(world.applicant);
    world.server.advanceClock(DAY / 12);
    await world.server.tick();
    const outcomes = world.server.asSystem((context) =>
      [held, request].map(({ id }) => confirmationOutcome(context, id)),
    );
    expect(outcomes).toEqual(['closed', 'pending']);
    expect((await reload(held)).cause_display).toBe('Timed out');
  });
});
