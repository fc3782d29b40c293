import { type Caller, createTestServer, newAsset, newSystemUser, newUser, type TestServer } from '@testing/server';
import { registerApi } from '../http/api';
import { createHttpServer } from '../http/server';

let server: TestServer;
let admin: Caller;
beforeEach(async () => ({ admin } = server = await createTestServer()));

const hostnames = async (query = '') => (await admin.get(`/assets/assets/?${query}`)).map(({ hostname }) => hostname);

describe('input', () => {
  test('one answer names every fault', async () => {
    const { status, body } = await admin.send('POST', '/assets/assets/', {
      hostname: 'x'.repeat(129),
      ip: '192.0.2.999',
      platform: 'Amiga',
      protocols: ['ssh/70000'],
      cpu_count: 1.5,
      nodes: ['nowhere'],
      comment: 'a\0b',
    });
    expect(status).toBe(400);
    expect(Object.keys(body).sort()).toEqual([
      'comment',
      'cpu_count',
      'hostname',
      'ip',
      'nodes',
      'platform',
      'protocols',
    ]);
    expect(body.platform).toEqual(['"Amiga" does not exist in this organisation.']);
  });

  test('messages and labels follow the cookie, then Accept-Language', async () => {
    const chinese = admin.with({ cookie: 'django_language=zh-hans' });
    expect((await chinese.send('POST', '/users/groups/', {})).body).toEqual({ name: ['此项为必填项。'] });
    expect((await chinese.send('OPTIONS', '/assets/assets/')).body.actions.GET.hostname.label).toBe('主机名');
    expect((await admin.send('OPTIONS', '/assets/assets/')).body.actions.GET.hostname.label).toBe('Hostname');
  });

  test('a bulk write is kept whole or not at all, log entries included', async () => {
    const { status, body } = await admin.send('POST', '/assets/assets/', [newAsset('a'), newAsset('A')]);
    expect([status, body]).toEqual([400, [{}, { hostname: ['This is already in use.'] }]]);
    expect(await hostnames()).toEqual([]);
    expect(await admin.get('/audits/operate-logs/?resource_type=Asset')).toEqual([]);
  });

  test('a PUT resets omitted defaults as a core does, and a PATCH does not', async () => {
    const { id } = await admin.post('/assets/assets/', newAsset('a', { is_active: false, protocols: ['rdp/3389'] }));
    expect(await admin.patch(`/assets/assets/${id}/`, { comment: 'x' })).toMatchObject({
      is_active: false,
      protocols: ['rdp/3389'],
    });
    expect(await admin.put(`/assets/assets/${id}/`, newAsset('a'))).toMatchObject({
      is_active: true,
      protocols: ['ssh/22'],
      comment: 'x',
    });
  });

  test('a broken body gets a 400 that says so', async () => {
    const { status, body } = await admin
      .with({ 'content-type': 'application/json' })
      .send('POST', '/users/groups/', '{"name":');
    expect([status, body.code]).toEqual([400, 'parse_error']);
  });
});

describe('lists', () => {
  test.each(['hostnme=a', 'is_active=perhaps', 'order=comment', 'limit=-1', 'limit=10001'])(
    '?%s is refused, not ignored',
    async (query) => {
      expect((await admin.send('GET', `/assets/assets/?${query}`)).status).toBe(400);
    },
  );

  test('an unreadable date and an unknown organisation are refused', async () => {
    expect((await admin.send('GET', '/audits/login-logs/?date_from=yesterday')).status).toBe(400);
    const stale = admin.in('3f0c6e1a-0000-4000-8000-00000000dead');
    expect((await stale.send('GET', '/assets/assets/')).status).toBe(404);
    expect((await stale.send('GET', '/users/profile/')).status).toBe(200);
  });

  test('secrets can be neither filtered nor sorted by', async () => {
    for (const query of ['password=x', 'order=password', 'order=password_hashes'])
      expect((await admin.send('GET', `/users/users/?${query}`)).status).toBe(400);
  });

  test('search takes wildcards and quotes as text', async () => {
    await admin.post(
      '/assets/assets/',
      ['a_b', 'axb', '100%', "o'brien"].map((name) => newAsset(name)),
    );
    expect([await hostnames('search=a_b'), await hostnames('search=%25'), await hostnames("search='")]).toEqual([
      ['a_b'],
      ['100%'],
      ["o'brien"],
    ]);
  });

  test('pages neither repeat nor skip rows that sort alike', async () => {
    const names = Array.from({ length: 7 }, (_, index) => `host-${index}`);
    await admin.post(
      '/assets/assets/',
      names.map((name) => newAsset(name)),
    );
    const pages = await Promise.all(
      [0, 3, 6].map((offset) => admin.get(`/assets/assets/?order=ip&limit=3&offset=${offset}`)),
    );
    expect(pages.flatMap(({ results }) => results.map(({ hostname }) => hostname))).toEqual(names);
    expect(pages.map(({ count, next }) => [count, next !== null])).toEqual([
      [7, true],
      [7, true],
      [7, false],
    ]);
  });
});

describe('bulk delete', () => {
  test('only an explicit selection is deleted', async () => {
    const [first] = await admin.post('/assets/assets/', [newAsset('a'), newAsset('b')]);
    for (const query of ['', 'ids=', 'ids=,', 'spm=', 'ip=192.0.2.1', 'search=a'])
      expect((await admin.send('DELETE', `/assets/assets/?${query}`)).status).toBe(400);
    await admin.delete(`/assets/assets/?ids=${first.id}`);
    expect(await hostnames()).toEqual(['b']);
  });

  test('a relation needs both its ends', async () => {
    const group = await admin.post('/users/groups/', { name: 'ops', users: [(await admin.get('/users/profile/')).id] });
    expect((await admin.send('DELETE', `/users/users-groups-relations/?usergroup=${group.id}`)).status).toBe(400);
    expect((await admin.get(`/users/groups/${group.id}/`)).users).toHaveLength(1);
  });

  test("somebody else's selection and an expired one match nothing", async () => {
    const { id } = await admin.post('/assets/assets/', newAsset('a'));
    await admin.post('/users/users/', newUser('manager', { org_roles: ['Admin'] }));
    const { spm } = await admin.post('/common/resources/cache/', { resources: [id] });
    await (await server.signIn('manager')).delete(`/assets/assets/?spm=${spm}`);
    expect(await hostnames(`spm=${spm}`)).toEqual(['a']);
    server.advanceClock(300_001);
    expect(await hostnames(`spm=${spm}`)).toEqual([]);
  });
});

describe('organisations', () => {
  test("another organisation's record is absent, also as an id in a body, and also from the root organisation", async () => {
    const other = admin.in((await admin.post('/orgs/orgs/', { name: 'Other' })).id);
    const label = await other.post('/assets/labels/', { name: 'env', value: 'prod' });
    const asset = await admin.post('/assets/assets/', newAsset('a'));
    expect((await admin.send('GET', `/assets/labels/${label.id}/`)).status).toBe(404);
    for (const caller of [admin, admin.in('root')])
      expect((await caller.send('PATCH', `/assets/assets/${asset.id}/`, { labels: [label.id] })).status).toBe(400);
    expect((await admin.in('root').send('POST', '/assets/labels/', { name: 'a', value: 'b' })).status).toBe(403);
  });

  test("setting a user's groups leaves those in other organisations alone", async () => {
    const user = await admin.post('/users/users/', newUser('pat'));
    const other = admin.in((await admin.post('/orgs/orgs/', { name: 'Other', users: [user.id] })).id);
    const group = await other.post('/users/groups/', { name: 'far', users: [user.id] });
    expect((await admin.patch(`/users/users/${user.id}/`, { groups: [] })).groups).toEqual([]);
    expect((await other.get(`/users/users/${user.id}/`)).groups).toEqual([group.id]);
  });
});

describe('the operation log', () => {
  test('it holds old and new values, never a secret, and outlives its subject', async () => {
    const { id } = await admin.post('/assets/system-users/', newSystemUser('deploy'));
    await admin.patch(`/assets/system-users/${id}/`, { priority: 5, password: 'host-secret-2' });
    await admin.delete(`/assets/system-users/${id}/`);
    const entries = await admin.get('/audits/operate-logs/?search=deploy');
    expect(entries.map(({ action, user }) => `${action} by ${user}`)).toEqual(
      ['delete', 'update', 'create'].map((action) => `${action} by Administrator(admin)`),
    );
    expect(entries[1].changes).toEqual({
      priority: { label: 'Priority', old: '81', new: '5' },
      password: { label: 'Password', secret: true },
    });
    expect(JSON.stringify(entries)).not.toContain('host-secret');
  });

  test('for a relation it names who came and went', async () => {
    const [first, second, third] = (
      await admin.post(
        '/assets/assets/',
        ['a', 'b', 'c'].map((name) => newAsset(name)),
      )
    ).map(({ id }) => id);
    const { id } = await admin.post('/assets/labels/', { name: 'env', value: 'prod', assets: [first, second] });
    await admin.patch(`/assets/labels/${id}/`, { assets: [third, second] });
    expect((await admin.get('/audits/operate-logs/?action=update'))[0].changes).toEqual({
      assets: { label: 'Assets', added: 'c(192.0.2.1)', removed: 'a(192.0.2.1)' },
    });
  });

  test('sending a record back as it was read changes and logs nothing', async () => {
    const rule = await admin.post('/perms/asset-permissions/', { name: 'rule' });
    expect(await admin.put(`/perms/asset-permissions/${rule.id}/`, rule)).toEqual(rule);
    expect(await admin.get('/audits/operate-logs/?action=update')).toEqual([]);
  });
});

test('a route without a rule stops the server from starting', async () => {
  await expect(
    registerApi(createHttpServer(), server.services, [{ method: 'GET', path: '/open/', run: () => null } as any]),
  ).rejects.toThrow('declares no rule');
});
