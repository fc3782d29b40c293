import { splitSetting, withoutComment, wordsOf } from './words';

/** Where ssh is told to go, before any config has been applied to it. */
export interface Destination {
  host: string;
  user?: string;
  port?: string;
}

/** A `ProxyJump` or a `ProxyCommand`, of which ssh takes whichever comes first. */
export interface Proxy {
  keyword: 'proxyjump' | 'proxycommand';
  value: string;
}

/** The letters of ssh's options that take a value. */
const OPTION_WITH_VALUE = /^-[^BbcDEeFIiJLlmOoPpQRSWw]*([BbcDEeFIiJLlmOoPpQRSWw])(.*)$/s;
const KEYWORDS: Readonly<Record<string, string>> = { J: 'proxyjump', l: 'user', p: 'port' };

/** `[ssh://][user@]host[:port]`. A password after the user's name is dropped. */
export function parseDestination(text: string): Destination {
  const plain = text.replace(/^ssh:\/\/(.*?)\/?$/, '$1');
  const at = plain.lastIndexOf('@');
  const user = at > 0 ? plain.slice(0, at).split(':')[0] : undefined;
  const place = plain.slice(at + 1);
  const [, host = place, port] = /^\[(.+)\](?::(\d+))?$/.exec(place) ?? /^([^:]+):(\d+)$/.exec(place) ?? [];
  return { host, user, port };
}

export interface Arguments {
  /** By the keyword that a config has for each, in lower case, or else as `-W`. The first value wins. */
  settings: Map<string, string>;
  proxy?: Proxy;
  /** The destination, and then the remote command. */
  operands: string[];
}

/** Reads what follows `ssh` on a command line. */
export function readArguments(words: readonly string[]): Arguments {
  const read: Arguments = { settings: new Map(), operands: [] };
  const rest = [...words];
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    if (!word.startsWith('-') || read.operands.length > 1) {
      read.operands.push(word);
      continue;
    }
    const [, letter, attached] = OPTION_WITH_VALUE.exec(word) ?? [];
    if (!letter) continue;
    const given = attached || (rest.shift() ?? '');
    const option = letter === 'o' ? splitSetting(given) : undefined;
    const keyword = option?.keyword.toLowerCase() ?? KEYWORDS[letter] ?? `-${letter}`;
    const value = option?.value ?? given;
    if (keyword === 'proxyjump' || keyword === 'proxycommand') read.proxy ??= { keyword, value };
    else if (!read.settings.has(keyword)) read.settings.set(keyword, value);
  }
  return read;
}

/** The two commands that are no more than a jump: `ssh -W %h:%p jump` and `ssh jump nc %h %p`. */
function hopsOfCommand(command: string): Destination[] | undefined {
  const [program = '', ...words] = wordsOf(command.replace(/^exec\s+/, '').replace(/\s2>\s*\/dev\/null$/, '')) ?? [];
  if (!/^(.*\/)?ssh$|ssh\.exe$/i.test(program)) return undefined;
  const { settings, proxy, operands } = readArguments(words);
  const [destination, ...remote] = operands;
  const isForwarding = /^(%h|\[%h\]):%p$/.test(settings.get('-W') ?? '') && remote.length === 0;
  const isNetcat = /^(exec )?(\S*\/)?(nc|ncat|netcat)( -[qw] ?\d+| -[46N])* %h %p$/.test(remote.join(' '));
  const before = proxy ? hopsOf(proxy) : [];
  if (!destination || !before || !(isForwarding || isNetcat)) return undefined;
  const { host, user, port } = parseDestination(destination);
  return [...before, { host, user: settings.get('user') ?? user, port: settings.get('port') ?? port }];
}

/** The jump hosts in their order. Undefined for a command that does anything else, which only running it would tell. */
export function hopsOf({ keyword, value }: Proxy): Destination[] | undefined {
  const text = withoutComment(value, 'word').trim();
  if (text.toLowerCase() === 'none') return [];
  if (keyword === 'proxycommand') return hopsOfCommand(text);
  return wordsOf(text)
    ?.join('')
    .split(',')
    .map((hop) => parseDestination(hop));
}

/** Fills in `%h` and its kin. One that is not given stays, and so fails the check of an address. */
export function withTokens(text: string, tokens: Readonly<Record<string, string | undefined>>): string {
  return text.replace(/%(.)/g, (token, letter: string) => (letter === '%' ? '%' : (tokens[letter] ?? token)));
}
