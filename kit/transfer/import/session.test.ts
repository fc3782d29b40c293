import { tapRequests } from '@testing/console';
import { type Place, run, startTransfer, type Transfer, verdicts } from '@testing/transfer';
import { problemFile } from './problemFile';

const ASSETS = '/assets/assets/';
const GRANTS = '/perms/asset-permissions/';

let transfer: Transfer;
let place: Place;
beforeAll(async () => void (transfer = await startTransfer()));
beforeEach(async () => void (place = await transfer.inNewOrganisation()));

const addAsset = (hostname: string, extra = {}) =>
  place.api.post(ASSETS, { hostname, ip: '192.0.2.1', platform: 'Linux', ...extra });
const addUser = (username: string, name: string) =>
  place.api.post('/users/users/', { username, name, email: `${username}@example.test`, source: 'ldap' });
const hosts = (count: number) =>
  [
    'hostname,ip,platform,protocols',
    ...Array.from({ length: count }, (_, at) => `app-${at + 1},192.0.2.9,Linux,ssh/22`),
  ].join('\n');
const writesIn = (seen) =>
  seen
    .filter(({ method, body }) => ['POST', 'PUT'].includes(method) && !body.dry_run)
    .flatMap(({ body }) => body.rows?.map(({ values }) => values) ?? body);

describe.each([
  ['in batches', false],
  ['row by row, as to a core', true],
])('%s', (_, asCore) => {
  test('an update changes what the file mentions, and resets nothing', async () => {
    const { id } = await addAsset('win', { protocols: ['rdp/3389'], is_active: false, number: '007' });
    const session = await place.preview('assets', `id,comment,is_active\n${id},new,`, { mode: 'update', asCore });
    expect(session.rows[0].plan.values).toEqual({ comment: 'new' });
    await run(session);
    expect(await place.api.get(`${ASSETS}${id}/`)).toMatchObject({
      comment: 'new',
      protocols: ['rdp/3389'],
      is_active: false,
      number: '007',
    });

    await run(await place.preview('assets', 'hostname,port,nodes\nWIN,3390,a/b', { mode: 'update', asCore }));
    expect(await place.api.get(`${ASSETS}${id}/`)).toMatchObject({
      protocols: ['rdp/3390'],
      nodes_display: [`/${place.name}/a/b`],
    });
  });

  test('a bad row holds back no other, and once mended it is sent alone', async () => {
    const session = await place.preview('assets', hosts(4).replace(/(app-3.*)22/, '$170000'), { asCore });
    expect(verdicts(session)).toEqual([
      'create',
      'create',
      { protocols: '70000 is no port. A port is from 1 to 65535.' },
      'create',
    ]);
    expect(await place.api.get(ASSETS)).toEqual([]);
    expect(await run(session)).toMatchObject({ task: 'done', counts: { saved: 3, error: 1 } });

    const mendable = await place.preview('assets', Buffer.concat(problemFile(session, 'xlsx')));
    expect(mendable.rows.map(({ cells }) => cells)).toEqual([
      ['app-3', '192.0.2.9', 'Linux', 'ssh/70000', expect.stringContaining('Protocols: 70000')],
    ]);

    const seen = tapRequests();
    session.edit(session.rows[2], 3, 'SSH:7000');
    expect(await run(session)).toMatchObject({ task: 'done', counts: { saved: 4, error: 0 } });
    expect(writesIn(seen)).toEqual([
      { hostname: 'app-3', ip: '192.0.2.9', platform: 'Linux', protocols: ['ssh/7000'] },
    ]);
  });

  test('a row whose answer was lost is not written twice', async () => {
    const { id: filter } = await place.api.post('/assets/cmd-filters/', { name: 'rules' });
    // Command rules have no unique field that would catch a repeat.
    const session = await place.preview('commandRules', 'content,action\nrm,Deny\nRM,允许\nls,1', {
      asCore,
      parameters: { filter },
    });
    let isLost = false;
    tapRequests((request, send) => {
      if (request.method !== 'POST' || isLost) return undefined;
      isLost = true;
      return send(request).then(() => Promise.reject(new TypeError('Failed to fetch')));
    });
    expect(await run(session)).toMatchObject({
      task: 'stopped',
      failure: { status: 'network' },
      counts: { pending: 3 },
    });
    expect(await run(session)).toMatchObject({ task: 'done', failure: undefined, counts: { ok: 3 } });
    const rules = await place.api.get(`/assets/cmd-filters/${filter}/rules/`);
    expect(rules.map(({ content, action }) => `${content} ${action}`).sort()).toEqual(['RM 1', 'ls 1', 'rm 0']);
  });

  test('a stopped import knows what it saved, and the same file carries on from there', async () => {
    const file = hosts(asCore ? 3 : 120);
    const session = await place.preview('assets', file, { asCore });
    tapRequests((request) => void (request.method === 'POST' && session.stop()));
    const { task, counts } = await run(session);
    expect([task, (await place.api.get(ASSETS)).length]).toEqual(['stopped', counts.saved]);
    expect(counts.saved).toBeGreaterThan(0);
    const again = await place.preview('assets', file, { asCore });
    expect(again.state.counts).toMatchObject({ same: counts.saved, create: counts.pending });
    await run(again);
    expect(await place.api.get(ASSETS)).toHaveLength(session.rows.length);
  });

  test("the server's objection lands on its cell", async () => {
    const session = await place.preview(
      'users',
      `name,username,email,source\nA,has space,a${asCore}@example.test,LDAP`,
      { asCore },
    );
    // Only a server with batches can be asked beforehand.
    expect(session.state.counts.error).toBe(asCore ? 0 : 1);
    await run(session);
    expect(verdicts(session)).toEqual([{ username: expect.stringContaining('Spaces') }]);
  });
});

test("a core's own export creates its records by the names beside its foreign ids", async () => {
  const foreign = "['e0a8bcd5-0b8d-4c76-9b5c-e1c0b2a785da']";
  const file = `\uFEFFId,*主机名,*IP,*系统平台,协议组,激活,资产编号,节点,节点名称,标签管理,可连接性
49f3cc23-ebe0-46a3-9e4f-2494fe6049aa,old,192.0.2.3,Linux,['ssh/2222'],,000417,${foreign},['/${place.name}/生产/web'],,unknown
98c71b86-ea39-4432-80f0-470848be68bd,new,192.0.2.4,linux,"['ssh/22', 'vnc/5901']",True,,,,${foreign},ok`;
  const session = await place.preview('assets', file);
  expect(verdicts(session)).toEqual(['create', { labels: expect.stringContaining('was not found') }]);
  expect(session.rows[0].plan).toMatchObject({
    notes: [`Creates the node /${place.name}/生产/web`],
    blanks: ['is_active', 'labels'],
  });
  session.map(9, undefined);
  await run(session);
  expect(await place.api.get(ASSETS)).toMatchObject([
    { hostname: 'new', platform: 'Linux', protocols: ['ssh/22', 'vnc/5901'], nodes_display: [`/${place.name}`] },
    {
      hostname: 'old',
      number: '000417',
      nodes_display: [`/${place.name}/生产/web`],
      id: expect.not.stringMatching(/^49f3/),
    },
  ]);
});

test('a title that stands twice or means two things goes by its values and its neighbours', async () => {
  const mappingOf = async (resource, file) => (await place.preview(resource, file)).state.choices.mapping;
  expect(
    await mappingOf(
      'users',
      "*用户名,*邮件,有效,账户是否有效,MFA,MFA,组织角色名称,角色,角色,组织角色名称\nu,u@example.test,True,True,,True,用户,,User,['User']",
    ),
  ).toEqual([
    'username',
    'email',
    'is_active',
    undefined,
    'mfa_level',
    undefined,
    undefined,
    undefined,
    'role',
    'org_roles',
  ]);
  expect(await mappingOf('users', '姓名,用户名,启用,有效\nU,u,是,否')).toEqual([
    'name',
    'username',
    'is_active',
    undefined,
  ]);
  expect(await mappingOf('assetPermissions', '名称,用户,用户名称,用户组,用户名称\nx,,,,')).toEqual([
    'name',
    'users',
    'users_display',
    'user_groups',
    'user_groups_display',
  ]);
  expect(await mappingOf('assetPermissions', '名称,用户组,用户名称\nx,,')).toEqual([
    'name',
    'user_groups',
    'user_groups_display',
  ]);
  expect(await mappingOf('assets', 'hostname,Protocol\nx,rdp/3390')).toEqual(['hostname', 'protocols']);

  expect(await mappingOf('assets', ' HOST NAME *,Rack,is-Active,备注,Comment\nx,7,no,a,b')).toEqual([
    'hostname',
    undefined,
    'is_active',
    'comment',
    undefined,
  ]);
});

test('a column of ports completes the protocols, and never loses to them in silence', async () => {
  const session = await place.preview(
    'assets',
    '主机名,地址,平台,协议,端口\na,192.0.2.1,Linux,rdp,3390\nb,192.0.2.1,Linux,ssh/23,24',
  );
  expect(session.rows[0].plan.values.protocols).toEqual(['rdp/3390']);
  expect(verdicts(session)).toEqual(['create', { protocols: expect.stringContaining('ssh/24') }]);
});

test('two matches are both named, and neither is chosen', async () => {
  await addUser('li1', 'Li Wei');
  const second = await addUser('li2', 'Li Wei');
  const a = await addAsset('a');
  const b = await addAsset('b');
  const session = await place.preview(
    'assetPermissions',
    `name,users,assets\n1,Li Wei,\n2,li2,192.0.2.1\n3,Li Wei(li2),"a；${b.id}"\n4,,c`,
  );
  expect(verdicts(session)).toEqual([
    { users: '"Li Wei" fits more than one: Li Wei · li1; Li Wei · li2.' },
    { assets: '"192.0.2.1" fits more than one: a · 192.0.2.1; b · 192.0.2.1.' },
    'create',
    { assets: '"c" was not found here.' },
  ]);
  expect(session.rows[2].plan.values).toMatchObject({ users: [second.id], assets: [a.id, b.id] });
  expect(verdicts(await place.preview('assets', `id,hostname\n${a.id},b\n,c\n,`, { mode: 'update' }))).toEqual([
    { hostname: 'The id is that of a · 192.0.2.1, but the name is that of b · 192.0.2.1.' },
    { hostname: expect.stringContaining('does not exist') },
  ]);
});

test('of an id column and a name column, the edited one counts', async () => {
  const [x, y] = await place.api.post('/users/groups/', [{ name: 'x' }, { name: 'y' }]);
  await place.api.post(GRANTS, { name: 'held', user_groups: [x.id] });
  const file = (name, id, group) => `name,user_groups,user_groups_display\n${name},['${id}'],['${group}']`;
  for (const edited of [file('held', x.id, 'y'), file('held', y.id, 'x')])
    expect((await place.preview('assetPermissions', edited, { mode: 'update' })).rows[0].plan.values).toEqual({
      user_groups: [y.id],
    });
  expect(verdicts(await place.preview('assetPermissions', file('new', x.id, 'y')))).toEqual([
    { user_groups: expect.stringContaining('different records') },
  ]);
});

test('in a long list a few rows are searched for, not paged through', async () => {
  await place.api.post(
    ASSETS,
    Array.from({ length: 700 }, (_, at) => ({ hostname: `h${1000 + at}`, ip: '192.0.2.1', platform: 'Linux' })),
  );
  const seen = tapRequests();
  const session = await place.preview('assets', 'hostname,ip,platform\nH1699,192.0.2.7,Linux\nh2000,192.0.2.7,Linux', {
    mode: 'both',
  });
  expect(verdicts(session)).toEqual(['change', 'create']);
  expect(
    seen
      .filter(({ url }) => url.pathname.endsWith(ASSETS) && url.searchParams.has('limit'))
      .map(({ url }) => url.searchParams.get('search')),
  ).toEqual([null, 'H1699', 'h2000']);
});

test('a name is one record in every spelling', async () => {
  await addAsset('Équipe', { comment: 'old' });
  const rows = ['e\u0301quipe', 'Straße', 'STRASSE'].map((name) => `${name},192.0.2.2,Linux`);
  expect(verdicts(await place.preview('assets', ['hostname,ip,platform', ...rows].join('\n')))).toEqual([
    { hostname: expect.stringContaining('exists already') },
    'create',
    { hostname: 'Row 3 is about the same record.' },
  ]);
});

test('creating never overwrites, and one record has one row', async () => {
  await addAsset('a', { comment: 'kept' });
  const session = await place.preview(
    'assets',
    'hostname,ip,platform\na,192.0.2.2,Linux\nb,192.0.2.2,Linux\nB,192.0.2.3,Linux\nc,192.0.2.2,Linux,extra\nd,,Linux\nTotal,5,',
  );
  expect(verdicts(session)).toEqual([
    { hostname: expect.stringContaining('exists already, and differs in: Address') },
    'create',
    { hostname: 'Row 3 is about the same record.' },
    { '': expect.stringContaining('more cells') },
    { ip: 'A value is required.' },
    { '': expect.stringContaining('totals') },
  ]);
  session.edit(session.rows[1], 0, 'e');
  await session.settled();
  expect(verdicts(session).slice(1, 3)).toEqual(['create', 'create']);
});

test.each(['update', 'both'])(
  'in mode %s empty cells are counted, and clear text and relations only when asked',
  async (mode) => {
    const label = await place.api.post('/assets/labels/', { name: 'a', value: 'b' });
    const domain = await place.api.post('/assets/domains/', { name: 'dmz' });
    const stored = { comment: 'old', labels: [label.id], domain: domain.id, cpu_count: 2, is_active: true };
    const { id } = await addAsset('a', stored);
    await addAsset('bare');
    const file = 'hostname,number,comment,labels,domain,is_active,cpu_count,protocols,nodes\na,7, ,,,,,,\nbare,,,,,,,,';
    const keeping = await place.preview('assets', file, { mode });
    expect([verdicts(keeping), keeping.state.counts.clearable]).toEqual([['change', 'same'], 3]);
    await run(keeping);
    expect(await place.api.get(`/assets/assets/${id}/`)).toMatchObject({ ...stored, number: '7' });

    const clearing = await place.preview('assets', file, { mode, clearsBlanks: true });
    expect(clearing.rows.map(({ plan }) => plan.values)).toEqual([{ comment: '', labels: [], domain: null }, {}]);
    expect(clearing.state.counts.clearable).toBe(3);
  },
);

test('day and month are never guessed', async () => {
  const session = await place.preview('assetPermissions', 'name,date_expired\na,03/04/2097');
  expect([session.state.openDate, session.state.order, session.state.counts.error]).toEqual([
    '03/04/2097',
    undefined,
    1,
  ]);
  session.choose({ order: 'day' });
  await session.settled();
  expect(session.rows[0].plan.values.date_expired).toMatch(/^2097-04-03T23:59:59.999/);
  const proven = await place.preview('assetPermissions', 'name,date_expired\na,03/04/2097\nb,03/25/2097');
  expect(proven.rows[0].plan.values.date_expired).toMatch(/^2097-03-04/);
});

test("a list's own part is set on new rows, and a row of another part is refused", async () => {
  const [own] = await place.api.post('/assets/domains/', [{ name: 'own' }, { name: 'other' }]);
  const session = await place.preview('gateways', 'name,ip,domain\na,192.0.2.1,\nb,192.0.2.1,other', {
    parameters: { domain: own.id },
  });
  await run(session);
  expect(verdicts(session)).toEqual(['create', { domain: expect.stringContaining('another list') }]);
  expect(await place.api.get('/assets/gateways/')).toMatchObject([{ name: 'a', domain: own.id }]);
});
