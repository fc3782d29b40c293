import { type ApprovalServer, createApprovalServer, inDays } from '@testing/requests';
import { newAsset, newSystemUser } from '@testing/server';

let world: ApprovalServer;
beforeAll(async () => {
  world = await createApprovalServer();
});
afterAll(() => world.server.close());

const tryAsking = (meta = {}, head = {}, caller = world.applicant) =>
  caller.send('POST', '/tickets/tickets/open/', world.request(meta, head));
const approve = (caller, { id }, body = {}) => caller.send('PUT', `/tickets/tickets/${id}/approve/`, body);
const reload = ({ id }) => world.applicant.get(`/tickets/tickets/${id}/`);
const approversOf = (ticket) => ticket.process_map[0].assignees.toSorted();
const setOwners = (node, ...people) =>
  world.admin.put(`/gatehouse/nodes/${node.id}/owners/`, { owners: people.map(({ id }) => id) });
const addNode = (full_value: string) => world.admin.post('/assets/nodes/', { full_value });
const addHost = (name: string, node?, extra = {}) =>
  world.admin.post('/assets/assets/', { ...newAsset(name), ...(node && { nodes: [node.id] }), ...extra });
const ids = (...records) => records.map(({ id }) => id);

async function saveFlow(values: object) {
  const [{ id }] = await world.admin.get('/tickets/flows/?type=apply_asset');
  const rules = [{ strategy: 'org_admin' }];
  return world.admin.put(`/tickets/flows/${id}/`, { type: 'apply_asset', approval_level: 1, rules, ...values });
}

describe('limits', () => {
  test.each([
    ['years with no reason', 0, 3650, '', ['meta', 'comment']],
    ['years with a reason', 0, 3650, 'Because', ['meta']],
    ['an hour, years from now', 3650, 3650.04, '', ['comment']],
    ['eight days with a blank reason', 0, 8, ' \n', ['comment']],
    ['a week with no reason', 0, 7, '', []],
    ['thirty days with a reason, from a start long past', -400, 29.99, 'Because', []],
  ])('a new installation on %s', async (_, start, end, comment, faults) => {
    const period = { apply_date_start: inDays(start), apply_date_expired: inDays(end) };
    const { status, body } = await tryAsking(period, { comment });
    expect(status === 201 ? [] : Object.keys(body).filter((key) => key !== 'code')).toEqual(faults);
  });

  test('a flow has its own, tells applicants, and keeps them through a PUT that names none', async () => {
    await saveFlow({ longest_hours: 8, needs_reason: 'always' });
    await saveFlow({});
    expect(await world.applicant.get('/gatehouse/request-limits/')).toContainEqual({
      org_id: world.asset.org_id,
      type: 'apply_asset',
      longest_hours: 8,
      needs_reason: 'always',
    });
    expect((await tryAsking({ apply_date_expired: inDays(0.34) })).body).toMatchObject({
      meta: { apply_date_expired: ['Access can be requested for 8 hours at most.'] },
      comment: ['Say why you need this access.'],
    });
    expect((await tryAsking({ apply_date_expired: inDays(0.33) }, { comment: 'Because' })).status).toBe(201);
    await saveFlow({ longest_hours: 0, needs_reason: 'never' });
    expect((await tryAsking({ apply_date_expired: inDays(3650) })).status).toBe(201);
  });
});

describe('owners', () => {
  let ann, bob, prod, db, web, ledger, shop, stray, admins;
  beforeAll(async () => {
    admins = ids(world.first, world.second, await world.admin.get('/users/profile/')).toSorted();
    ann = await world.person('ann');
    bob = await world.person('bob');
    prod = await addNode('/Default/prod');
    db = await addNode('/Default/prod/db');
    web = await addNode('/Default/prod/web');
    ledger = await addHost('ledger', db);
    shop = await addHost('shop', web);
    stray = await addHost('stray');
  });
  beforeEach(async () => {
    await setOwners(prod, ann);
    await setOwners(db, bob);
    await world.setFlow({ strategy: 'org_admin', asks_owners: true });
  });

  test('a node shows its own and those above, and takes no outsider', async () => {
    expect(await world.admin.get(`/gatehouse/nodes/${db.id}/owners/`)).toMatchObject({
      owners: [bob.id],
      inherited: { node: '/Default/prod' },
    });
    const gone = await world.person('gone');
    await setOwners(web, gone);
    await world.admin.post(`/users/users/${gone.id}/remove/`, {});
    expect((await world.admin.get(`/gatehouse/nodes/${web.id}/owners/`)).owners).toEqual([]);
    const again = await world.admin.send('PUT', `/gatehouse/nodes/${web.id}/owners/`, { owners: [gone.id] });
    expect(again.status).toBe(400);
  });

  test('each set of owners gets a ticket for its own hosts, and the flow decides the rest', async () => {
    const { parts } = await world.ask(world.applicant, { apply_assets: ids(ledger, shop, stray) });
    const tickets = await Promise.all(parts.map((id) => reload({ id })));
    expect(tickets.map((ticket) => [ticket.meta.apply_assets, approversOf(ticket)])).toEqual([
      [[ledger.id], [bob.id]],
      [[shop.id], [ann.id]],
      [[stray.id], admins],
    ]);
    expect((await approve(bob, tickets[1])).status).toBe(404);
    await approve(bob, tickets[0]);
    expect(ids(...(await world.applicant.get('/perms/users/assets/')))).toEqual([ledger.id]);
  });

  test('an owner who asks is decided by the owner above, and at the top by the flow', async () => {
    expect(approversOf(await world.ask(bob, { apply_assets: [ledger.id] }))).toEqual([ann.id]);
    const top = await world.ask(ann, { apply_assets: [shop.id] });
    expect(approversOf(top)).toEqual(admins);
    await world.setFlow({ strategy: 'custom_user', assignees: [ann.id], asks_owners: true });
    expect((await tryAsking({ apply_assets: [shop.id] }, {}, ann)).body.code).toBe('no_approver');
  });

  test('an open ticket follows a change of owner, and goes to the admins when none is left', async () => {
    const ticket = await world.ask(world.applicant, { apply_assets: [ledger.id] });
    await setOwners(db);
    expect(approversOf(await reload(ticket))).toEqual([ann.id]);
    expect((await approve(bob, ticket)).status).toBe(403);
    await setOwners(prod);
    expect((await reload(ticket)).needs_approver).toBe(true);
    await setOwners(db, bob);
    expect((await approve(bob, ticket)).status).toBe(200);
  });
});

describe('deciding', () => {
  let lead, one, two;
  beforeAll(async () => {
    lead = await world.person('lead');
    one = await addHost('one');
    two = await addHost('two');
  });
  const level = ({ id }) => ({ strategy: 'custom_user', assignees: [id] });

  test('each level can take away, and none can give back', async () => {
    await world.setFlow(level(lead), level(world.first));
    const ticket = await world.ask(world.applicant, { apply_assets: ids(one, two) });
    const end = inDays(1).replace(/\.\d+/, '');
    for (const wider of [
      { apply_date_expired: inDays(8) },
      { apply_date_expired: inDays(-0.1) },
      { apply_date_expired: 'soon' },
      { apply_assets: ids(one, world.asset) },
      { apply_assets: [] },
    ])
      expect((await approve(lead, ticket, wider)).body).toHaveProperty(Object.keys(wider)[0]);
    expect((await approve(world.applicant, ticket, { apply_assets: [one.id] })).status).toBe(403);
    await approve(lead, ticket, { apply_assets: [two.id], apply_date_expired: end });
    expect((await reload(ticket)).meta).toMatchObject({ apply_assets: ids(one, two), approve_assets: [two.id] });
    expect((await approve(world.first, ticket, { apply_assets: ids(one, two) })).status).toBe(400);
    expect((await approve(world.first, ticket, { apply_date_expired: inDays(2) })).status).toBe(400);
    await approve(world.first, ticket);
    const grant = await world.admin.get(`/perms/asset-permissions/${ticket.id}/`);
    expect([grant.assets, Date.parse(grant.date_expired)]).toEqual([[two.id], Date.parse(end)]);
  });

  test('the briefing is for the present approver alone, and says what is held and what can sign in', async () => {
    await world.setFlow(level(lead));
    const add = (name: string, extra) => world.admin.post('/assets/system-users/', newSystemUser(name, extra));
    const accounts = [
      await add('stored', { login_mode: 'auto', password: 'Secret-1' }),
      await add('typed', { login_mode: 'manual' }),
      await add('desktop', { protocol: 'rdp', login_mode: 'manual' }),
    ];
    const off = await addHost('off', undefined, { is_active: false });
    const ticket = await world.ask(world.applicant, {
      apply_assets: ids(two, off),
      apply_system_users: ids(...accounts),
    });
    const path = `/gatehouse/tickets/${ticket.id}/briefing/`;
    const hosts = await lead.get(path);
    expect(hosts.map(({ held }) => held.map(({ name }) => name))).toEqual([['deploy'], []]);
    expect(hosts.map((host) => host.accounts.map(({ prospect }) => prospect))).toEqual([
      ['unknown', 'manual', 'noProtocol'],
      ['inactive', 'inactive', 'inactive'],
    ]);
    expect((await world.applicant.send('GET', path)).status).toBe(403);
    expect((await world.second.send('GET', path)).status).toBe(404);
    await approve(lead, ticket);
    expect((await lead.send('GET', path)).status).toBe(403);
  });
});

test('an applicant pages through the names of hosts, and learns no more of them', async () => {
  const names = Array.from({ length: 12 }, (_, index) => `page-${index + 10}`);
  await world.admin.post(
    '/assets/assets/',
    names.map((name) => newAsset(name)),
  );
  const first = await world.applicant.get('/gatehouse/requestable-assets/?search=page');
  const second = await world.applicant.get(first.next.replace('/api/v1', ''));
  expect([...first.results, ...second.results].map(({ hostname }) => hostname)).toEqual(names);
  expect(second).toMatchObject({ count: 12, next: null });
  expect(Object.keys(second.results[0])).toEqual(['id', 'hostname', 'protocols']);
});
