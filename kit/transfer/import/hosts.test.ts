import { tapRequests } from '@testing/console';
import { ANSIBLE_INI } from '@testing/inventories';
import { type Place, run, startTransfer, type Transfer, verdicts } from '@testing/transfer';

let transfer: Transfer;
let place: Place;
beforeAll(async () => void (transfer = await startTransfer()));
beforeEach(async () => void (place = await transfer.inNewOrganisation()));

const list = (name: string) => place.api.get(`/assets/${name}/`);
const valuesOf = async (file: string) => (await place.preview('assets', file)).rows.map(({ plan }) => plan.values);
async function labelsByHost() {
  const labels = new Map<string, string>((await list('labels')).map(({ id, name, value }) => [id, `${name}:${value}`]));
  return Object.fromEntries(
    (await list('assets')).map((asset) => [asset.hostname, asset.labels.map((id) => labels.get(id)).sort()]),
  );
}

const CONFIG = `Host gate
  HostName 192.0.2.1
  User ops
Host a b
  HostName %h.example.test
  Port 2200
  ProxyJump gate`;

describe.each([
  ['in batches', false],
  ['row by row, as to a core', true],
])('%s', (_, asCore) => {
  test('a jump host becomes one gateway, and a second import changes nothing', async () => {
    const session = await place.preview('assets', CONFIG, { asCore });
    expect(session.rows[1].plan.notes).toContain('Creates the domain gate with the gateway ops@192.0.2.1:22');
    expect([await list('domains'), await list('labels')]).toEqual([[], []]);
    expect(await run(session)).toMatchObject({ counts: { saved: 3 }, reminders: ['gate'] });
    const [gateway, ...others] = await list('gateways');
    expect([gateway, others]).toMatchObject([{ name: 'gate', ip: '192.0.2.1', port: 22, username: 'ops' }, []]);
    expect(gateway.comment).toContain('password or a private key');
    expect(await list('assets')).toMatchObject([
      { hostname: 'a', ip: 'a.example.test', protocols: ['ssh/2200'], domain: gateway.domain },
      { hostname: 'b', domain: gateway.domain },
      { hostname: 'gate', platform: 'Linux', domain: null, admin_user: null },
    ]);

    await place.api.patch(`/assets/gateways/${gateway.id}/`, { name: 'renamed', username: 'other' });
    const again = await place.preview('assets', CONFIG, { asCore });
    expect([verdicts(again), again.state.reminders]).toEqual([['same', 'same', 'same'], []]);
  });

  test('new labels are created once, and a column of one name leaves the other labels alone', async () => {
    const file = 'hostname,ip,env,tags\na,192.0.2.1,prod,"team=web, pci"\nb,192.0.2.2,PROD,\nc,not valid,lost,';
    const session = await place.preview('assets', file, { asCore });
    expect(session.rows[0].plan.notes).toContain('Creates the label env:prod');
    await run(session);
    expect(await labelsByHost()).toEqual({ a: ['env:prod', 'tag:pci', 'team:web'], b: ['env:prod'] });
    expect(await list('labels')).toHaveLength(3);
    expect(verdicts(await place.preview('assets', file, { asCore })).slice(0, 2)).toEqual(['same', 'same']);

    const change = 'hostname,env\na,test\nb,';
    expect(verdicts(await place.preview('assets', change, { asCore }))).toEqual([
      { hostname: expect.stringContaining('differs in: Labels') },
      'same',
    ]);
    await run(await place.preview('assets', change, { asCore, mode: 'update', clearsBlanks: true }));
    expect(await labelsByHost()).toEqual({ a: ['env:test', 'tag:pci', 'team:web'], b: ['env:prod'] });
  });
});

test('groups become nodes, also where a node of that name lies elsewhere', async () => {
  await place.api.post('/assets/nodes/', { full_value: 'elsewhere/first' });
  expect(await run(await place.preview('assets', ANSIBLE_INI))).toMatchObject({ counts: { saved: 16, error: 0 } });
  const paths = new Map<string, string[]>((await list('assets')).map((each) => [each.hostname, each.nodes_display]));
  const under = (...names: string[]) => names.map((name) => `/${place.name}${name}`);
  expect(paths.get('both').sort()).toEqual(under('/eu/web', '/prod/db', '/prod/web'));
  expect(paths.get('chosen').sort()).toEqual(under('/first', '/second'));
  expect(paths.get('2001:db8::7')).toEqual(under(''));
  expect(new Set(verdicts(await place.preview('assets', ANSIBLE_INI)))).toEqual(new Set(['same']));
});

test('a domain that is in use gets no gateway, and an interrupted import makes no second one', async () => {
  const { id } = await place.api.post('/assets/domains/', { name: 'gate' });
  await place.api.post('/assets/assets/', { hostname: 'z', ip: '192.0.2.9', platform: 'Linux', domain: id });
  const session = await place.preview('assets', CONFIG);
  let isLost = false;
  tapRequests((request, send) => {
    if (request.method !== 'POST' || !request.url.endsWith('/domains/') || isLost) return undefined;
    isLost = true;
    return send(request).then(() => Promise.reject(new TypeError('Failed to fetch')));
  });
  expect(await run(session)).toMatchObject({ task: 'stopped', counts: { saved: 0 } });
  expect(await run(session)).toMatchObject({ task: 'done', counts: { saved: 3 } });
  expect(await list('domains')).toMatchObject([
    { name: 'gate', gateway_count: 0, asset_count: 1 },
    { name: 'gate-2', gateway_count: 1, asset_count: 2 },
  ]);
});

test('a host is not imported without the way to it', async () => {
  const session = await place.preview('assets', `${CONFIG}\nHost c\n  ProxyCommand corkscrew proxy 8080 %h %p`);
  tapRequests(({ method, url }) =>
    method === 'POST' && url.endsWith('/gateways/')
      ? Promise.resolve(Response.json({ error: 'No more gateways' }, { status: 400 }))
      : undefined,
  );
  await run(session);
  expect(verdicts(session)).toEqual([
    'create',
    { domain: 'No more gateways' },
    { domain: 'No more gateways' },
    { domain: expect.stringContaining('empty the cell to connect directly') },
  ]);
  session.edit(session.rows[3], session.table.titles.indexOf('domain'), '');
  await run(session);
  expect((await list('assets')).map(({ hostname }) => hostname)).toEqual(['c', 'gate']);
});

test('a hostname and an address are enough, and so is an address', async () => {
  const session = await place.preview('assets', 'hostname,ip\nweb,192.0.2.1');
  expect(session.rows[0].plan.notes).toEqual(['Platform: Linux · Protocols: ssh/22']);
  await run(session);
  for (const file of ['IP地址\n192.0.2.2', 'host,user\ndb.example.test,root']) {
    await run(await place.preview('assets', file));
    expect(verdicts(await place.preview('assets', file))).toEqual(['same']);
  }
  expect(await list('assets')).toMatchObject([
    { hostname: '192.0.2.2', ip: '192.0.2.2' },
    { hostname: 'db.example.test', ip: 'db.example.test', admin_user: null },
    { hostname: 'web', ip: '192.0.2.1', platform: 'Linux', protocols: ['ssh/22'] },
  ]);
});

test.each([
  ['host,address,port,user,os,env', 'hostname ip port labels:user os labels:env'],
  ['主机,IP地址,端口,用户名,操作系统,环境,分组', 'hostname ip port labels:用户名 os labels:环境 nodes'],
  ['Server Name,Private IP,SSH Port,Operating System,Tags,Remarks', 'hostname ip port os labels comment'],
  ['名称,内网IP,外网IP,系统,负责人,密码', 'hostname ip public_ip os labels:负责人 -'],
  ['host,name', 'ip hostname'],
  ['name,hostname,ip', '- hostname ip'],
  ['hostname,host', 'hostname ip'],
])('the titles %s', async (titles, fields) => {
  const { state } = await place.preview('assets', `${titles}\na,b`);
  expect(state.choices.mapping.map((name) => name ?? '-').join(' ')).toBe(fields);
});

test('beside a host, a hostname that holds addresses is the address', async () => {
  expect(await valuesOf('Host,HostName\nweb,192.0.2.1')).toMatchObject([{ hostname: 'web', ip: '192.0.2.1' }]);
});

test('the system finds the platform, and with the port the protocol', async () => {
  const cases = [
    ['Ubuntu 22.04', '', 'Linux', 'ssh/22'],
    ['CentOS', '2201', 'Linux', 'ssh/2201'],
    ['银河麒麟 V10', '23', 'Linux', 'telnet/23'],
    ['Windows Server 2019', '', 'Windows', 'rdp/3389'],
    ['Win10', '3390', 'Windows', 'rdp/3390'],
    ['windows2016', '22', 'Windows2016', 'ssh/22'],
    ['Darwin', '', 'MacOS', 'ssh/22'],
    ['FreeBSD 14', '', 'BSD', 'ssh/22'],
    ['AIX 7.2', '', 'Unix', 'ssh/22'],
    ['Cisco IOS', '', 'Other', 'ssh/22'],
    ['', '3389', 'Windows', 'rdp/3389'],
  ];
  const lines = cases.map(([os, port], at) => `h${at},192.0.2.1,${os},${port}`);
  expect(await valuesOf(['host,ip,os,port', ...lines].join('\n'))).toMatchObject(
    cases.map(([os, , platform, entry]) => ({ ...(os && { os }), platform, protocols: [entry] })),
  );
  const session = await place.preview('assets', 'host,ip,platform\na,192.0.2.1,Debian 12\nb,192.0.2.1,Linx');
  expect(session.rows[0].plan.values.platform).toBe('Linux');
  expect(verdicts(session)[1]).toEqual({ platform: '"Linx" was not found here.' });
});
