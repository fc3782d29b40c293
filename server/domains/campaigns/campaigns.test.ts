import { addOwnedEstate, DAY } from '@testing/campaigns';
import { createTestServer, eventually, newAsset, newUser, PASSWORD, type TestServer } from '@testing/server';
import { announce } from '../../engine/work/events';
import { noteUse } from '../sessions/lastUses';
import { stepsFor, takeSteps } from '../signIn/groups/following';
import { mappingsFrom } from '../signIn/groups/mappings';
import { readSignedDocument } from '../trail/documents';

const QUEUE = '/gatehouse/review-queue/';

let server: TestServer;
beforeEach(async () => {
  server = await createTestServer();
});
afterEach(() => server.close());

const queueOf = ({ api }) => api.get(`${QUEUE}?decision=undecided`);
const linesOf = async (person) => (await queueOf(person)).map(({ name, rule }) => `${name} ${rule}`).sort();
const itemOf = async (person, who: string, rule: string) =>
  (await queueOf(person)).find((item) => item.name === who && item.rule === rule).id;
const subjectsOf = ({ id }) =>
  server.asSystem((context) =>
    context
      .unscoped()
      .records('siteMessages')
      .all({ owner: id }, { order: 'rowid' })
      .map(({ subjects }) => subjects.en),
  );

async function revoke({ api }, items: number[], comment = '') {
  const preview = await api.post(`${QUEUE}preview/`, { items });
  await api.post(`${QUEUE}revoke/`, { items, digest: preview.digest, comment });
  return preview;
}

test('each owner gets who has what among their hosts, with its last use, and the admins get the rest', async () => {
  const { ann, olga, oscar, prod, start } = await addOwnedEstate(server);
  server.asSystem((context) => noteUse(context, ann.id, prod.host, Date.UTC(2020, 1, 3, 12)));
  await start();
  expect(await linesOf(olga)).toEqual(['ann everything', 'bob everything']);
  expect(await linesOf(oscar)).toEqual(['ann everything', 'ann testing', 'bob everything', 'bob testing']);
  expect(await linesOf(ann)).toEqual([]);
  expect((await queueOf({ api: server.admin }))[0].hosts).toMatch(/^\/Reviewed \d+, except .*Prod.*Test$/);
  const [first, second] = await olga.api.get(`${QUEUE}?order=-date_used`);
  expect(first).toMatchObject({ name: 'ann', through: 'Ops', system_users: 'deploy', mfa: 'off' });
  expect([first.date_used, second.date_used]).toEqual([expect.stringMatching(/^2020.02.0/), null]);
  expect((await queueOf(oscar)).map(({ date_used }) => date_used)).toEqual([null, null, null, null]);
  server.asSystem((context) => noteUse(context, second.user_id, prod.host));
  expect((await queueOf(olga)).map(({ date_used }) => date_used)).not.toContain(null);
});

test('nodes and groups narrow a campaign, and cannot be changed afterwards', async () => {
  const { api, ann, olga, oscar, prod, start } = await addOwnedEstate(server);
  const group = await api.post('/users/groups/', { name: 'Few', users: [ann.id] });
  const { path } = await start({ nodes: [prod.id], user_groups: [group.id] });
  expect([await linesOf(olga), await linesOf(oscar)]).toEqual([['ann everything'], []]);
  expect(await api.get(path)).toMatchObject({ undecided: 1, waiting_for: ['olga: 1'] });
  expect((await api.send('PATCH', path, { nodes: [] })).status).toBe(400);
  const late = await api.send('POST', '/gatehouse/campaigns/', { name: 'x', date_due: '2001-01-01T00:00:00Z' });
  expect(late.body).toEqual({ date_due: ['The due date has passed.'] });
  expect((await server.admin.send('GET', `${path}items/`)).status).toBe(404);
});

test("a node's campaign finds a rule that reaches one of its hosts through another node", async () => {
  const { api, ann, olga, prod, test: other, hostsOf, start } = await addOwnedEstate(server);
  await api.post('/assets/assets/', newAsset('both', { nodes: [prod.id, other.id] }));
  await start({ nodes: [prod.id] });
  const anns = (await queueOf(olga)).filter(({ name }) => name === 'ann');
  expect(anns.map(({ rule }) => rule)).toEqual(['everything', 'testing']);
  await revoke(
    olga,
    anns.map(({ id }) => id),
  );
  expect(await hostsOf(ann)).toEqual(['test-1']);
});

test('revoking takes one part from one person, and the other owners go on deciding the rest', async () => {
  const { api, ann, bob, olga, oscar, root, hostsOf, start } = await addOwnedEstate(server);
  await api.post('/assets/assets/', newAsset('loose', { nodes: [root.id] }));
  await start();
  const first = await revoke(olga, [await itemOf(olga, 'ann', 'everything')]);
  expect(first.items).toMatchObject([{ loses: { count: 1, names: ['prod-1'] }, keeps: [] }]);
  expect(first.changes.sort()).toEqual([
    'ann gets a copy of the rule "everything" for its other hosts, which they keep.',
    'ann is named in the rule "testing", and so keeps what it gave through the group.',
    'ann leaves the group "Ops".',
  ]);
  expect(await hostsOf(ann)).toEqual(['loose', 'test-1']);

  const second = await revoke(oscar, [await itemOf(oscar, 'ann', 'everything')]);
  expect(second.items).toMatchObject([{ loses: { count: 0 }, keeps: [{ rule: 'testing', hosts: { count: 1 } }] }]);
  expect(await hostsOf(ann)).toEqual(['loose', 'test-1']);
  await revoke(oscar, [await itemOf(oscar, 'ann', 'testing')]);
  expect(await hostsOf(ann)).toEqual(['loose']);
  expect(await hostsOf(bob)).toEqual(['loose', 'prod-1', 'test-1']);
  const logged = await api.get('/audits/operate-logs/');
  expect(logged.filter(({ user }) => user.startsWith('olga')).length).toBeGreaterThanOrEqual(3);
});

test("an application's rule is revoked too", async () => {
  const { api, ann, bob, ops, start } = await addOwnedEstate(server);
  const kind = { category: 'db', type: 'mysql' };
  const attrs = { host: '192.0.2.9', port: 3306, database: 'orders' };
  const app = await api.post('/applications/applications/?type=mysql', { ...kind, name: 'orders', attrs });
  const dba = await api.post('/assets/system-users/', {
    name: 'dba',
    username: 'dba',
    protocol: 'mysql',
    login_mode: 'manual',
  });
  const members = { user_groups: [ops.id], applications: [app.id], system_users: [dba.id] };
  await api.post('/perms/application-permissions/', { ...kind, name: 'data', ...members });
  await start();
  const preview = await revoke({ api }, [await itemOf({ api }, 'ann', 'data')]);
  expect(preview.items[0].loses.names).toEqual(['orders']);
  const held = async ({ id }) => (await api.get(`/perms/users/${id}/applications/`)).length;
  expect([await held(ann), await held(bob)]).toEqual([0, 1]);
});

test('the directory does not undo a revocation, until it has dropped the person itself', async () => {
  const { api, ann, olga, ops, hostsOf, start } = await addOwnedEstate(server);
  const mapping = { source: 'ldap', outside_group: 'cn=ops,dc=example,dc=test', group: ops.id };
  server.asSystem((context) => context.within(ops.org_id).records('groupMappings').create(mapping));
  const sync = (isListed: boolean) =>
    server.asSystem((context) => {
      const steps = stepsFor(context, { id: ann.id, is_active: true }, mappingsFrom(context, 'ldap'), () => isListed);
      takeSteps(context, ann.id, 'ldap', steps);
    });
  await start();
  await revoke(olga, [await itemOf(olga, 'ann', 'everything')]);
  sync(true);
  expect(await hostsOf(ann)).toEqual(['test-1']);
  sync(false);
  sync(true);
  expect((await api.get(`/users/groups/${ops.id}/`)).users).toContain(ann.id);
});

test('a preview that has gone stale is not applied', async () => {
  const { api, ann, olga, prod, hostsOf, start } = await addOwnedEstate(server);
  await start();
  const items = [await itemOf(olga, 'ann', 'everything')];
  const { digest } = await olga.api.post(`${QUEUE}preview/`, { items });
  await api.post('/assets/assets/', newAsset('prod-2', { nodes: [prod.id] }));
  expect((await olga.api.send('POST', `${QUEUE}revoke/`, { items, digest })).body.code).toBe('stale_preview');
  expect((await olga.api.send('POST', `${QUEUE}revoke/`, { items })).status).toBe(400);
  expect(await hostsOf(ann)).toEqual(['prod-1', 'prod-2', 'test-1']);
  await revoke(olga, items);
  expect((await olga.api.send('POST', `${QUEUE}keep/`, { items })).body.code).toBe('already_decided');
});

test("nobody decides their own access or another's queue, however it reaches them", async () => {
  const { api, addPerson, ann, olga, oscar, prod, grant, start } = await addOwnedEstate(server);
  const boss = await addPerson('boss', { org_roles: ['Admin'] });
  await grant('own', { users: [olga.id, boss.id], nodes: [prod.id] });
  const { path } = await start();
  expect(await linesOf(olga)).toEqual(['ann everything', 'bob everything', 'boss own']);
  const olgas = await itemOf(boss, 'olga', 'own');
  const bosses = await itemOf(olga, 'boss', 'own');
  const status = async (person, action: string, item: number, extra = {}) =>
    (await person.api.send('POST', `${QUEUE}${action}/`, { items: [item], ...extra })).status;
  for (const action of ['keep', 'preview', 'revoke', 'pass-on']) {
    const extra = { reviewer: oscar.id, digest: 'x' };
    expect([await status(olga, action, olgas, extra), await status(boss, action, bosses, extra)]).toEqual([404, 403]);
    expect(await status(ann, action, bosses, extra)).toBe(404);
  }
  expect(await status(boss, 'pass-on', olgas, { reviewer: olga.id })).toBe(400);
  const stranger = await server.admin.post('/users/users/', newUser('far'));
  expect(await status(boss, 'pass-on', olgas, { reviewer: stranger.id })).toBe(400);
  expect(await ann.api.get(`${path}reviewers/`)).toEqual([]);
  expect(await olga.api.get(`${path}reviewers/?search=oscar`)).toEqual([
    { id: oscar.id, name: 'oscar', username: oscar.username },
  ]);

  expect(await status(olga, 'pass-on', bosses, { reviewer: ann.id, comment: 'Yours' })).toBe(204);
  expect((await queueOf(ann))[0].history).toEqual([expect.stringMatching(/^Passed to ann.* by olga.*: Yours$/)]);
  expect(await status(olga, 'keep', bosses)).toBe(404);
  expect((await api.get(path)).unassigned).toBe(0);
});

test("the only admin's own access waits for a reviewer, whom they can name", async () => {
  const { api, root, olga, grant, start } = await addOwnedEstate(server);
  const me = await api.get('/users/profile/');
  await api.post('/users/users/invite/', [{ user: me.id, role: 'Admin' }]);
  await grant('mine', { users: [me.id], nodes: [root.id] });
  const { path } = await start();
  await server.tick();
  expect((await api.get(path)).unassigned).toBe(1);
  const items = (await api.get(`${path}items/`)).filter(({ reviewers }) => !reviewers).map(({ id }) => id);
  expect((await api.send('POST', `${QUEUE}keep/`, { items })).status).toBe(403);
  await api.post(`${QUEUE}pass-on/`, { items, reviewer: olga.id });
  expect((await api.get(path)).unassigned).toBe(0);
});

test('a queue goes to the successor, but for their own access, and to the admins when its reviewer is shut out', async () => {
  const { org, api, ann, olga, oscar, start } = await addOwnedEstate(server);
  await start();
  const duties = [];
  server.asSystem((context) => {
    announce(context.within(org.id), 'dutiesSought', { userId: olga.id, duties });
    announce(context.within(org.id), 'handingOver', { userId: olga.id, successorId: ann.id });
  });
  expect(duties).toContainEqual({ kind: 'review', name: 'Winter' });
  expect([await linesOf(olga), await linesOf(ann)]).toEqual([[], ['bob everything']]);
  expect(await linesOf({ api })).toHaveLength(3);
  await api.patch(`/users/users/${oscar.id}/`, { is_active: false });
  await eventually(async () => expect(await linesOf({ api })).toHaveLength(7));
});

test('reminders go to those with something left, and a quarterly campaign starts the next', async () => {
  const { org, olga, oscar, start } = await addOwnedEstate(server);
  await start({ is_quarterly: true });
  await server.tick();
  await oscar.api.post(`${QUEUE}keep/`, { items: (await queueOf(oscar)).map(({ id }) => id) });
  for (const days of [1, 6, 1, 3, 4, 1]) {
    server.advanceClock(days * DAY);
    await server.tick();
  }
  expect(subjectsOf(oscar)).toEqual(['Please review access: Winter']);
  expect(subjectsOf(olga)).toEqual([
    'Please review access: Winter',
    'Reminder to review access: Winter',
    'Reminder to review access: Winter',
    'Your access review is overdue: Winter',
  ]);
  server.advanceClock(80 * DAY);
  await server.tick();
  await server.tick();
  expect(server.asSystem((context) => context.within(org.id).records('campaigns').all())).toMatchObject([
    { name: expect.stringMatching(/^Winter \(\d{4} Q\d\)$/), state: 'open', is_quarterly: true },
    { name: 'Winter', is_quarterly: false },
  ]);
});

test('an opening that was cut short starts over', async () => {
  const { api, start } = await addOwnedEstate(server);
  const { id, path } = await start();
  server.asSystem((context) => context.records('campaigns').set({ id }, { state: 'opening' }));
  await server.tick();
  expect(await api.get(path)).toMatchObject({ state: 'open', undecided: 8 });
});

test('closing signs every decision and what nobody decided, which outlives the people and the rules', async () => {
  const { api, ann, bob, olga, oscar, start } = await addOwnedEstate(server);
  await api.patch(`/users/users/${bob.id}/`, { mfa_level: 2 });
  const { path } = await start();
  const undecided = await itemOf(oscar, 'bob', 'testing');
  await olga.api.post(`${QUEUE}keep/`, { items: [await itemOf(olga, 'bob', 'everything')], comment: 'On call' });
  await revoke(olga, [await itemOf(olga, 'ann', 'everything')], '已调岗');
  await api.delete(`/users/users/${ann.id}/`);
  expect((await api.send('GET', `${path}evidence/`)).status).toBe(409);
  expect((await api.send('DELETE', path)).status).toBe(403);
  await api.post(`${path}close/`);
  expect((await oscar.api.send('POST', `${QUEUE}keep/`, { items: [undecided] })).status).toBe(409);
  expect(await queueOf(oscar)).toEqual([]);

  const headers = {
    authorization: `Bearer ${(await server.anonymous.post('/authentication/auth/', { username: 'admin', password: PASSWORD })).token}`,
  };
  const { body } = await server.http.inject({ url: `/api/v1${path}evidence/?oid=root`, headers });
  const { content, summary } = readSignedDocument<any>(body);
  expect(summary).toContain('Kept: 1. Revoked: 1. Undecided: 6.');
  expect(content.people.map(({ name, mfa }) => `${name} ${mfa}`).sort()).toEqual(['ann off', 'bob pending']);
  const entries = content.access.flatMap(({ decisions }) => decisions);
  expect(entries).toContainEqual(expect.objectContaining({ decision: 'undecided', waited_for: [oscar.username] }));
  expect(entries.find(({ decision }) => decision === 'revoke')).toMatchObject({
    people: { [ann.username]: null },
    steps: [{ by_id: olga.id, comment: '已调岗', changes: expect.arrayContaining(['ann leaves the group "Ops".']) }],
  });
  expect(() => readSignedDocument(body.replace('"decision": "undecided"', '"decision": "keep"'))).toThrow('changed');
  await api.delete(path);
  expect(server.asSystem((context) => context.records('reviewItems').count())).toBe(0);
});
