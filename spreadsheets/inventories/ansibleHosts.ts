import type { Groups, Member, Variables } from './groups';
import { type Host, type LeftOut, type Route, UNKNOWN } from './inventory';
import { type Arguments, hopsOf, parseDestination, readArguments, withTokens } from './jumps';
import { wordsOf } from './words';

const SSH_PORT = '22';

/** In the order in which Ansible hands them to ssh. */
const SSH_ARGUMENTS = ['ansible_ssh_args', 'ansible_ssh_common_args', 'ansible_ssh_extra_args'];

const USED = /^ansible_((ssh_)?(host|port|user)|winrm_host|psrp_host|connection|shell_type|group_priority)$/;
const KEY_FILE = /private_key_file$|key_pem$/;
const SECRET = /pass(word|wd|phrase)?($|_)|pwd|secret|token|private_key/i;

const OVER_SSH = ['ssh', 'smart', 'paramiko', 'paramiko_ssh', 'libssh', 'network_cli'];
const OVER_WINRM = ['winrm', 'psrp'];

const TEMPLATE = /\{\{.*?\}\}|\{%.*%\}/gs;
/** Stands for a template while a line is split into words. */
const MARK = '\uFFFC';

/** The first of these variables that is set. */
function valueOf(variables: Variables, ...names: string[]): string | undefined {
  const value = names.map((name) => variables.get(name)?.trim()).find(Boolean);
  return value && /\{[{%]/.test(value) ? UNKNOWN : value;
}

/** Where both names are set, the old one wins, as it is the connection's own. */
const setting = (variables: Variables, name: 'host' | 'port' | 'user', plugin = 'ssh'): string | undefined =>
  valueOf(variables, `ansible_${plugin}_${name}`, `ansible_${name}`);

function sshArguments(variables: Variables): Arguments | undefined {
  const words = wordsOf(SSH_ARGUMENTS.map((name) => variables.get(name)?.replace(TEMPLATE, MARK) ?? '').join(' '));
  return words && readArguments(words);
}

function hostOf({ name, variables, paths }: Member, leftOut: LeftOut): Host | undefined {
  const connection = (valueOf(variables, 'ansible_connection') ?? 'ssh').replace(/^\w+\.\w+\./, '');
  const isWinRm = OVER_WINRM.includes(connection);
  if (connection === UNKNOWN) leftOut.add('template', name);
  else if (!isWinRm && !OVER_SSH.includes(connection)) {
    leftOut.add('connection', name);
    return undefined;
  }
  const written = setting(variables, 'host', isWinRm ? connection : 'ssh') ?? name;
  const destination = parseDestination(written);
  const host = { name, address: destination.host, nodes: paths };
  if (isWinRm) {
    leftOut.add('winrm', name);
    return { ...host, protocol: 'rdp', platform: 'Windows', user: setting(variables, 'user') };
  }
  const given = (keyword: string): string | undefined => {
    const value = sshArguments(variables)?.settings.get(keyword);
    return value?.includes(MARK) ? UNKNOWN : value;
  };
  const isWindows = ['cmd', 'powershell'].includes(valueOf(variables, 'ansible_shell_type') ?? '');
  return {
    ...host,
    protocol: 'ssh',
    port: setting(variables, 'port') ?? given('port') ?? destination.port ?? SSH_PORT,
    user: setting(variables, 'user') ?? given('user') ?? destination.user,
    platform: connection === 'network_cli' ? 'Other' : isWindows ? 'Windows' : undefined,
  };
}

function routeOf(
  host: Host,
  variables: Variables,
  hosts: ReadonlyMap<string, Host>,
  leftOut: LeftOut,
): Route | undefined {
  const given = sshArguments(variables);
  if (!given) return 'command';
  // A template in place of an option may hold a jump.
  if (!given.proxy)
    return [...given.operands, ...given.settings.keys()].some((word) => word.includes(MARK)) ? 'template' : undefined;
  const hops = hopsOf(given.proxy);
  if (!hops) return 'command';
  const last = hops.at(-1);
  if (!last) return undefined;
  const name = withTokens(last.host, { h: host.address });
  // ssh would look the name up elsewhere, but a host of that name here is the same machine.
  const listed = hosts.get(name);
  const address = listed?.address ?? name;
  const port = last.port ?? listed?.port ?? SSH_PORT;
  if ([address, port].some((text) => text === UNKNOWN || text.includes(MARK))) return 'template';
  if (hops.length === 1 && address === host.address && port === host.port) return undefined;
  if (hops.length > 1) leftOut.add('hops', name);
  const user = last.user === '%r' ? host.user : (last.user ?? listed?.user);
  return { name, address, port: Number(port), user: user === UNKNOWN || user?.includes(MARK) ? undefined : user };
}

export function ansibleHosts(groups: Groups, leftOut: LeftOut): Host[] {
  const { members, empty } = groups.resolve();
  for (const name of empty) leftOut.add('emptyGroups', name);
  const names = new Set<string>();
  const hosts = new Map<string, Host>();
  for (const member of members) {
    for (const name of member.variables.keys()) names.add(name);
    const host = hostOf(member, leftOut);
    if (host) hosts.set(host.name, host);
  }
  for (const name of names) {
    if (!USED.test(name) && !SSH_ARGUMENTS.includes(name))
      leftOut.add(KEY_FILE.test(name) ? 'keyFiles' : SECRET.test(name) ? 'secrets' : 'settings', name);
  }
  return members.flatMap(({ name, variables }) => {
    const host = hosts.get(name);
    if (host?.protocol !== 'ssh') return host ?? [];
    for (const option of sshArguments(variables)?.settings.keys() ?? []) {
      if (/^(?!port$|user$)[a-z]+$/.test(option)) leftOut.add('settings', `-o ${option}`);
      if (option === '-F' || option === '-i') leftOut.add('keyFiles', `ssh ${option}`);
    }
    return { ...host, route: routeOf(host, variables, hosts, leftOut) };
  });
}
