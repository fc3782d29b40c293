import { isHostName, isIpAddress } from '@contract/access/addresses';
import { type JsonObject, membersIn, valueText } from '@contract/api/json';
import { HOST_PROTOCOL_PORTS, type HostProtocol } from '@contract/assets/protocols';
import type { NameIndex } from '../names';

/** The built-in platforms, by the systems that belong to them. The first that fits counts. */
const SYSTEMS: readonly [platform: string, pattern: RegExp][] = [
  ['Windows', /windows|^win(?![a-z])|^win ?(server|srv|xp)|^w2k/],
  ['MacOS', /^mac(?![a-z])|mac ?os|\bos ?x\b|darwin/],
  ['BSD', /bsd|pfsense|opnsense/],
  ['Linux', /linux|ubuntu|debian|cent ?os|rhel|red ?hat|fedora|rocky|alma|suse|sles|alpine|gentoo|raspb|kali|mint/],
  ['Linux', /^arch\b|^(amzn|al2|oel)|coreos|flatcar|photon|nixos|proxmox|euler|kylin|anolis|tencentos|opencloudos/],
  ['Linux', /^uos|deepin|麒麟|统信|欧拉|龙蜥/],
  ['Unix', /unix|\baix|solaris|sunos|hp-?ux|illumos/],
];

const PROTOCOL_AT: Readonly<Record<string, HostProtocol>> = {
  22: 'ssh',
  2222: 'ssh',
  23: 'telnet',
  3389: 'rdp',
  5900: 'vnc',
  5901: 'vnc',
};

/** The built-in platform of a system such as `Ubuntu 22.04`. */
export function platformOfSystem(system: string): string | undefined {
  const text = system.normalize('NFKC').toLowerCase();
  return SYSTEMS.find(([, pattern]) => pattern.test(text))?.[0];
}

function platformFor(values: JsonObject, platforms: NameIndex): string {
  const system = valueText(values.os);
  if (system) return valueText(platforms.find(system)[0]?.name) || (platformOfSystem(system) ?? 'Other');
  const [entry = ''] = membersIn(values, 'protocols');
  const protocol = values.protocol ?? (entry.split('/')[0] || PROTOCOL_AT[valueText(values.port)]);
  return protocol === 'rdp' ? 'Windows' : 'Linux';
}

/** What a new asset gets where its row does not say. `columns` are the fields that the file has a column for. */
export function assetDefaults(values: JsonObject, columns: readonly string[], platforms: NameIndex): JsonObject {
  const defaults: Record<string, string | string[]> = {};
  const name = valueText(values.hostname);
  if (!columns.includes('ip') && (isIpAddress(name) || (name.includes('.') && isHostName(name)))) defaults.ip = name;
  const platform = valueText(values.platform) || platformFor(values, platforms);
  if (!values.platform) defaults.platform = platform;
  if (!values.protocols && !values.protocol) {
    const isWindows = (platforms.find(platform)[0]?.base ?? platform) === 'Windows';
    const port = valueText(values.port);
    const protocol = PROTOCOL_AT[port] ?? (isWindows ? 'rdp' : 'ssh');
    defaults.protocols = [`${protocol}/${port || HOST_PROTOCOL_PORTS[protocol]}`];
  }
  return defaults;
}
