import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import { ANSIBLE_INI, ANSIBLE_YAML, hostsOf, SSH_CONFIG } from '@testing/inventories';

// Both programs only print what they have read, and connect nowhere.

const folder = mkdtempSync(join(tmpdir(), 'inventories-'));
afterAll(() => rmSync(folder, { recursive: true }));

function saved(name: string, text: string): string {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

const output = (program: string, words: string[]) =>
  execFileSync(program, words, {
    cwd: folder,
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'pipe'],
    env: { PATH: process.env.PATH, HOME: folder, ANSIBLE_HOME: folder, LC_ALL: 'C.UTF-8' },
  });

function askSsh(path: string, ...words: string[]) {
  const lines = output('ssh', ['-G', '-F', path, ...words]).split('\n');
  return Object.fromEntries(lines.map((line) => line.split(/ (.*)/)));
}

const FINAL = `Port 2200
Host short
  HostName long.example.test
Match final host *.example.test
  User second
Host long.example.test
  ProxyJump gate
Host direct
  User CORP\\kim
  ProxyCommand none
  ProxyJump gate
Host a?c*x "quoted" abcdx
  User starred#1
`;

test.each([
  ['patterns, aliases and jumps', SSH_CONFIG, 11],
  ['a final pass', FINAL, 5],
])('an ssh config with %s means what it means to ssh', async (_, text, count) => {
  const path = saved('config', text);
  const hosts = Object.entries(await hostsOf(text));
  expect(hosts).toHaveLength(count);
  const login = (user?: string) => user ?? userInfo().username;
  for (const [name, { ip, port, user, route }] of hosts) {
    const real = askSsh(path, name);
    expect([name, ip, port, login(user)]).toEqual([name, real.hostname, real.port, real.user]);
    expect([name, route !== undefined]).toEqual([name, 'proxyjump' in real || 'proxycommand' in real]);
    if (!route) continue;
    // What ssh would start for the last hop, asked in turn.
    const [, as, host, at] = /(?:(\w+)@)?(\[.*\]|[\w.]+)(?::(\d+))?$/.exec(real.proxyjump ?? 'none');
    const hop = [...(as ? ['-l', as] : []), ...(at ? ['-p', at] : []), host.replace(/[[\]]/g, '')];
    const words = real.proxycommand?.split(' ').slice(1) ?? hop;
    const jump = askSsh(path, ...words.filter((word) => word !== '-W' && word !== '%h:%p'));
    expect([name, route.address, String(route.port), login(route.user)]).toEqual([
      name,
      jump.hostname,
      jump.port,
      jump.user,
    ]);
  }
});

test.each([
  ['hosts', ANSIBLE_INI],
  ['hosts.yml', ANSIBLE_YAML],
])('%s means what it means to Ansible', async (name, text) => {
  const printed = output('ansible-inventory', ['--list', '-i', saved(name, text)]);
  const { _meta: meta, ...groups } = JSON.parse(printed);
  const pathsTo = (host: string, group: string, above: string): string[] => [
    ...(groups[group]?.hosts?.includes(host) && group !== 'ungrouped' ? [above] : []),
    ...(groups[group]?.children ?? []).flatMap((child) => pathsTo(host, child, `${above}/${child}`)),
  ];
  const real = Object.entries<any>(meta.hostvars).map(([host, variables]) => [
    host,
    {
      ip: variables.ansible_ssh_host ?? variables.ansible_host ?? host,
      protocol: 'ssh',
      port: String(variables.ansible_ssh_port ?? variables.ansible_port),
      user: variables.ansible_ssh_user ?? variables.ansible_user,
      nodes: pathsTo(host, 'all', '').sort().join(', ') || undefined,
    },
  ]);
  expect(real).toHaveLength(16);
  expect(await hostsOf(text)).toEqual(Object.fromEntries(real));
  expect(await hostsOf(printed)).toEqual(Object.fromEntries(real));
});
