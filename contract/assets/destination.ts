import { isHostName, isIpAddress, normaliseAddress } from '../access/addresses';
import { HIGHEST_PORT, HOST_PROTOCOL_PORTS } from './protocols';

/** Where an SSH client would go. */
export interface Destination {
  host: string;
  port: number;
  username?: string;
}

export type DestinationFault = 'host' | 'port' | 'scheme' | 'password' | 'jump';

type Parts = Partial<Record<'target' | 'port' | 'username', string>> & { isJumping?: boolean };

/** Of OpenSSH's options, those that are followed by a value. */
const OPTION_WITH_VALUE = /^-[46AaCfGgKkMNnqsTtVvXxYy]*([BbcDEeFIiJLlmOoPpQRSWw])(.*)$/s;

const LETTERS_OF_SETTINGS = new Map([
  ['port', 'p'],
  ['user', 'l'],
  ['proxyjump', 'J'],
  ['proxycommand', 'J'],
]);

function wordsOf(text: string): string[] {
  const words = text.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [];
  return words.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'));
}

/** As with `ssh`, the first value of an option counts. */
function noteOption(parts: Parts, letter: string | undefined, value: string): void {
  if (letter === 'p') parts.port ??= value;
  if (letter === 'l') parts.username ??= value;
  if (letter === 'J') parts.isJumping = true;
  if (letter !== 'o') return;
  const [name = '', setting = ''] = value.split(/[=\s]+/);
  noteOption(parts, LETTERS_OF_SETTINGS.get(name.toLowerCase()), setting);
}

/** Undefined for several words that are no command. */
function readWords(words: string[]): Parts | undefined {
  const isCommand = words.length > 1 && /^ssh(\.exe)?$/i.test(words[0] ?? '');
  const rest = words.slice(isCommand ? 1 : 0);
  const parts: Parts = {};
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    const [, letter, attached] = OPTION_WITH_VALUE.exec(word) ?? [];
    if (letter) noteOption(parts, letter, attached || (rest.shift() ?? ''));
    else if (word.startsWith('-')) continue;
    else if (parts.target === undefined) parts.target = word;
    // What follows is the command for the host.
    else return isCommand ? parts : undefined;
  }
  return parts;
}

function splitPort(place: string): [host: string, port?: string] {
  if (isIpAddress(place)) return [place];
  const [, bracketed, plain, port] = /^(?:\[(.*)\]|([^:]*))(?::([^:]*))?$/.exec(place) ?? [];
  return [bracketed ?? plain ?? '', port];
}

/** Reads `host`, `user@host:port`, `ssh://user@host:port` or a whole `ssh` command, also as a Chinese keyboard types it. */
export function readDestination(text: string): Destination | DestinationFault {
  const line = text
    .normalize('NFKC')
    .replaceAll('。', '.')
    .replace(/\p{Cf}/gu, '');
  const parts = readWords(wordsOf(line.replace(/^\s*[$#%>]\s/, '')));
  if (!parts?.target) return 'host';
  if (parts.isJumping) return 'jump';
  const target = parts.target.replace(/^ssh:\/\/(.*?)\/?$/i, '$1');
  if (/^[a-z][\w+-]*:\/\//i.test(target)) return 'scheme';
  const at = target.lastIndexOf('@');
  const named = target.slice(0, Math.max(at, 0));
  if (named.includes(':')) return 'password';
  const [host, ownPort] = splitPort(target.slice(at + 1));
  if (!isIpAddress(host) && !isHostName(host)) return 'host';
  const port = parts.port ?? ownPort ?? String(HOST_PROTOCOL_PORTS.ssh);
  if (!/^\d+$/.test(port) || Number(port) < 1 || Number(port) > HIGHEST_PORT) return 'port';
  const username = parts.username ?? named;
  return { host: normaliseAddress(host).toLowerCase(), port: Number(port), ...(username && { username }) };
}
