import { ANSIBLE_INI, ANSIBLE_YAML, hostsOf, SSH_CONFIG, tableOf } from '@testing/inventories';

const leftOutOf = async (file: string) => (await tableOf(file)).inventory.leftOut;
const problemOf = (file: string, name?: string) =>
  tableOf(file, name).then(
    () => 'read',
    ({ kind, details }) => ({ kind, ...details }),
  );
const ssh = (ip: string, port: string, user?: string, others = {}) => ({ ip, protocol: 'ssh', port, user, ...others });

describe('an ssh config', () => {
  test('gives each host what ssh would', async () => {
    const bastion = { name: 'bastion', address: '192.0.2.1', port: 2200, user: 'ops' };
    expect(await hostsOf(SSH_CONFIG, 'config')).toEqual({
      bastion: ssh('192.0.2.1', '2200', 'ops'),
      'web-01': ssh('192.0.2.11', '22', 'fallback', { route: bastion }),
      'db-01': ssh('db-01.example.test', '22', 'data base', { route: { ...bastion, port: 2201, user: 'jane' } }),
      app1: ssh('app1.example.test', '2022', 'fallback'),
      app2: ssh('app2.example.test', '2023', 'matched'),
      app10: ssh('app10.example.test', '2023', 'matched'),
      old: ssh('old', '22', 'fallback', { route: bastion }),
      older: ssh('older', '22', 'fallback', {
        route: { name: '192.0.2.2', address: '192.0.2.2', port: 2202, user: 'nat' },
      }),
      deep: ssh('2001:db8::5', '22', 'fallback', {
        route: { name: '2001:db8::1', address: '2001:db8::1', port: 2203, user: 'kim' },
      }),
      Mixed: ssh('mixed', '22'),
      mixed: ssh('mixed', '1', 'fallback'),
    });
    expect(await leftOutOf(SSH_CONFIG)).toMatchObject({
      aliases: ['www'],
      hops: ['2001:db8::1'],
      patterns: ['app?', '!app2', '*', '!Mixed'],
      settings: ['ServerAliveInterval'],
    });
  });

  test('lists what it would have to run or open, and shows none of it', async () => {
    const file = `Include conf.d/hunter2
Match exec "true hunter2"
  HostName 192.0.2.66
Match !exec false
  Port 66
Host a
  IdentityFile ~/.ssh/hunter2
  SetEnv TOKEN=hunter2
  CanonicalizeHostname yes
Host b
  ProxyCommand sshpass -p hunter2 ssh -W %h:%p jump
Host c
  ProxyJump kim:hunter2@jump
Host d
  ProxyCommand ssh -W elsewhere:22 jump
Host github.com
  User git`;
    expect(await hostsOf(file)).toEqual({
      a: ssh('a', '22'),
      b: ssh('b', '22', undefined, { route: 'command' }),
      c: ssh('c', '22', undefined, { route: { name: 'jump', address: 'jump', port: 22, user: 'kim' } }),
      d: ssh('d', '22', undefined, { route: 'command' }),
    });
    expect(await leftOutOf(file)).toEqual({
      include: ['1'],
      match: ['2', '4'],
      command: ['b', 'd'],
      git: ['github.com'],
      keyFiles: ['IdentityFile'],
      settings: ['SetEnv', 'CanonicalizeHostname'],
    });
    expect(JSON.stringify(await tableOf(file))).not.toContain('hunter2');
  });

  test('a jump host for every host is none for itself, and one behind another is told of', async () => {
    const file = 'Host gate\nHost a\nHost *\n ProxyJump gate';
    expect(await hostsOf(file)).toEqual({
      gate: ssh('gate', '22'),
      a: ssh('a', '22', undefined, { route: { name: 'gate', address: 'gate', port: 22 } }),
    });
    expect((await leftOutOf(file)).hops).toBeUndefined();
    expect((await leftOutOf('Host a\n ProxyJump b\nHost b\n ProxyJump c')).hops).toEqual(['b']);
  });
});

describe.each([
  ['INI', ANSIBLE_INI],
  ['YAML', ANSIBLE_YAML],
])('an Ansible inventory in %s', (_, file) => {
  test('gives each host its variables and its nodes', async () => {
    const web = { nodes: '/eu/web, /prod/web' };
    const each = (names: string[], host: (name: string) => object) =>
      Object.fromEntries(names.map((name) => [name, host(name)]));
    expect(await hostsOf(file, 'hosts')).toEqual({
      'lone.example.test': ssh('lone.example.test', '2222', 'nobody'),
      '2001:db8::7': ssh('2001:db8::7', '2500', 'nobody'),
      '2001:db8::8': ssh('2001:db8::8', '2200', 'nobody'),
      both: ssh('both', '2022', 'www', { nodes: '/eu/web, /prod/db, /prod/web' }),
      ...each(['web08.example.test', 'web09.example.test', 'web10.example.test'], (ip) => ssh(ip, '2400', 'www', web)),
      ...each(['edge-a', 'edge-c', 'edge-e'], () => ssh('192.0.2.3', '2400', 'two words', web)),
      ...each(['db1-1', 'db1-5', 'db2-1', 'db2-5'], (ip) => ssh(ip, '2201', 'dba', { nodes: '/prod/db' })),
      legacy: ssh('192.0.2.4', '2202', 'old', { nodes: '/prod/db' }),
      chosen: ssh('chosen', '2500', 'first', { nodes: '/first, /second' }),
    });
  });
});

test('Ansible’s connections, templates and secrets', async () => {
  const file = `here ansible_connection=local
box ansible_connection=community.docker.docker
desk ansible_connection=winrm ansible_port=5986 ansible_password=hunter2
switch ansible_connection=ansible.netcommon.network_cli ansible_become_pass='hunter2 #'
later ansible_host="{{ lookup('pipe', 'hunter2') }}" ansible_port="{{ port }}" api=hunter2
keyed ansible_ssh_private_key_file=/hunter2 ansible_host=kim:hunter2@192.0.2.9
[none]`;
  expect(await hostsOf(file)).toEqual({
    desk: { ip: 'desk', protocol: 'rdp', platform: 'Windows' },
    switch: ssh('switch', '22', undefined, { platform: 'Other' }),
    later: ssh('{{ … }}', '{{ … }}'),
    keyed: ssh('192.0.2.9', '22', 'kim'),
  });
  expect(await leftOutOf(file)).toEqual({
    connection: ['here', 'box'],
    winrm: ['desk'],
    template: ['later'],
    secrets: ['ansible_password', 'ansible_become_pass'],
    keyFiles: ['ansible_ssh_private_key_file'],
    emptyGroups: ['none'],
    settings: ['api'],
  });
  expect(JSON.stringify(await tableOf(file))).not.toContain('hunter2');
});

test('a YAML tag is neither run nor shown', async () => {
  const file = `all:
  hosts:
    a:
      ansible_host: &sealed !vault |
        $ANSIBLE_VAULT;1.1;AES256
        hunter2
    b: { ansible_host: *sealed, ansible_user: !!python/object/apply:os.getenv [hunter2] }
    c: { ansible_host: !unsafe 192.0.2.1, ansible_password: hunter2 }
    010:
    no:`;
  expect(Object.entries(await hostsOf(file)).map(([name, { ip, user }]) => [name, ip, user])).toEqual([
    ['a', '{{ … }}', undefined],
    ['b', '{{ … }}', undefined],
    ['c', '192.0.2.1', undefined],
    ['010', '010', undefined],
    ['no', 'no', undefined],
  ]);
  expect(JSON.stringify(await tableOf(file))).not.toContain('hunter2');
});

const gate = { name: 'gate', address: '192.0.2.1', port: 2200, user: 'ops' };
const other = { name: 'other', address: 'other', port: 22, user: 'kim' };
test.each([
  ["'-J gate'", gate],
  ['-o StrictHostKeyChecking=no -oProxyJump=kim@other', other],
  [`'-o ProxyCommand="ssh -W %h:%p -q kim@other"'`, other],
  [`"-o \\"ProxyCommand ssh -i {{ key }} -o User=kim other -W [%h]:%p\\""`, other],
  ["'-o ProxyJump=none'", undefined],
  ["'-o IdentityFile={{ key }}'", undefined],
  ["'-J {{ hostvars.gate.ansible_host }}'", 'template'],
  ['"{{ jump_args }}"', 'template'],
  [`'-o ProxyCommand="nc -X 5 -x proxy:1080 %h %p"'`, 'command'],
])('ansible_ssh_common_args=%s', async (value, route) => {
  const file = `gate:2200 ansible_host=192.0.2.1 ansible_user=ops\n[a]\nb\n[a:vars]\nansible_ssh_common_args=${value}`;
  expect((await hostsOf(file)).b.route).toEqual(route);
});

describe.each([
  ['an ssh config', SSH_CONFIG],
  ['an INI inventory', ANSIBLE_INI],
  ['a YAML inventory', ANSIBLE_YAML],
])('%s reads alike', (_, file) => {
  const wide = (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le');
  test.each([
    ['with a byte-order mark', (text) => `\uFEFF${text}`],
    ['with CRLF', (text) => text.replaceAll('\n', '\r\n')],
    ['as UTF-16', (text) => wide(text.replaceAll('\n', '\r\n'))],
    ['as big-endian UTF-16', (text) => wide(text).swap16()],
    ['with tabs', (text) => text.replace(/^( {2})+/gm, (spaces) => '\t'.repeat(spaces.length / 2))],
    ['with tabs between words', (text) => text.replace(/^(\s*(?:Host|HostName|User|Port)|legacy) /gm, '$1\t')],
    [
      'with comments and blank lines',
      (text) => `# 生产环境, it's [old]\n\n${text.replaceAll('\n', '  \n\n# hosts:\n')}`,
    ],
    ['copied from a chat', (text) => `\`\`\`text\n${text}\`\`\``],
  ])('%s', async (_, vary) => expect(await hostsOf(vary(file), 'saved.txt')).toEqual(await hostsOf(file)));
});

test.each([
  ['Host a', 'sshConfig'],
  ['Host\tserver\n\tHostName\t192.0.2.1', 'sshConfig'],
  ['Host server\nForwardAgent yes', 'sshConfig'],
  ['192.0.2.1\nweb[1:2].example.test', 'ansibleIni'],
  ['[web]\nhost', 'ansibleIni'],
  [`[web]\na cluster='{"hosts": 1}'`, 'ansibleIni'],
  ['Host\tRack\tShelf\nweb\t1\t2', undefined],
  ['{"web":{"hosts":{"a":null}}}', 'ansibleYaml'],
  ['host\tip\nweb\t192.0.2.1', undefined],
  ['Host list\nHost name,IP\nweb,192.0.2.1', undefined],
  ['Hosts:\nhostname,ip,comment\nweb,192.0.2.1,see ansible_host=x', undefined],
  ['#,hostname,ip\n1,web,192.0.2.1', undefined],
  ['ip\n192.0.2.1', undefined],
  ['Host name\nweb.example.test', undefined],
])('%j is taken for %s', async (file, format) => expect((await tableOf(file)).inventory?.format).toBe(format));

const levels = Array.from({ length: 30 }, (_, level) => level);
const bomb = (line: (level: number) => string) => `all:\n vars:\n  l0: &l0 {a: b}\n${levels.map(line).join('\n')}`;
test.each([
  ['Host a\n  HostName\n  User b', { kind: 'sshLine', line: 2 }],
  ['Host a\n  User "hunter2', { kind: 'sshLine', line: 2 }],
  ['Include conf.d/*\nHost *\n  User a', { kind: 'noSshHosts' }],
  ['[a]\nb ansible_password=two words', { kind: 'iniLine', line: 2 }],
  ['[a]\nb\nansible_password=hunter2', { kind: 'iniLine', line: 3 }],
  ['[a]\nb\n[a:var]', { kind: 'iniLine', line: 3 }],
  ['[a]\nb\n[two words]', { kind: 'iniLine', line: 3 }],
  ['[a]\nlocalhost ansible_connection=local', { kind: 'noAnsibleHosts' }],
  ['[a]\nb[01:100]', { kind: 'range', pattern: 'b[01:100]' }],
  ['[a]\nb[9:1]', { kind: 'range', pattern: 'b[9:1]' }],
  ['[a]\nb[1:9:0]', { kind: 'range', pattern: 'b[1:9:0]' }],
  ['[a]\nb[1:99999999999]', { kind: 'hugeRange', pattern: 'b[1:99999999999]', max: 200_000 }],
  ['[a]\n10.[0:255].[0:255].[0:255]', { kind: 'hugeRange', pattern: '10.[0:255].[0:255].[0:255]', max: 200_000 }],
  ['[a:children]\nb\n[b:children]\na\n[b]\nc', { kind: 'groupCycle', name: 'a' }],
  ['a: &a\n  children:\n    b: *a', { kind: 'groupCycle', name: 'b' }],
  ['all:\n  hosts:\n    a:\n   b: hunter2: x', { kind: 'yamlLine', line: 3 }],
  ['all:\n  hosts:\n    a:\n    ansible_password: hunter2', { kind: 'yamlGroup', name: 'all' }],
  ['all:\n  hosts:\n    a ansible_password=hunter2', { kind: 'yamlGroup', name: 'all' }],
  [bomb((at) => `  l${at + 1}: &l${at + 1} [*l${at}, *l${at}, *l${at}]`), { kind: 'yamlAliases' }],
  [bomb((at) => `  l${at + 1}: &l${at + 1} {<<: [*l${at}, *l${at}, *l${at}]}`), { kind: 'yamlAliases' }],
  [
    levels
      .map((at) => `[a${at}:children]\na${at + 1}\nb${at + 1}\n[b${at}:children]\na${at + 1}\nb${at + 1}`)
      .join('\n'),
    { kind: 'groupPaths', name: 'a7' },
  ],
  ['- hosts: all\n  tasks: []', { kind: 'notInventory' }],
  ['plugin: amazon.aws.aws_ec2', { kind: 'notInventory' }],
  ['$ANSIBLE_VAULT;1.1;AES256\n6162', { kind: 'notInventory' }],
  ['#!/bin/sh\necho', { kind: 'notInventory' }],
  ['-----BEGIN OPENSSH PRIVATE KEY-----\nb3Blbn\n-----END OPENSSH PRIVATE KEY-----', { kind: 'hostsType' }],
  ['\n', { kind: 'empty' }],
  ['db_password: hunter2\nother: 1', { kind: 'hostsType' }],
])('bad file %# is refused with its cause', async (file, problem) =>
  expect(await problemOf(file, 'hosts')).toEqual(problem),
);

test('one anchor may serve many hosts', async () => {
  const hosts = Array.from({ length: 300 }, (_, at) => `  h${at}: {<<: *usual}`);
  const file = `all:\n vars: {x: &usual {ansible_port: 2200}}\n hosts:\n${hosts.join('\n')}`;
  expect((await hostsOf(file)).h299.port).toBe('2200');
});
