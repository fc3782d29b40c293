import { isIpAddress } from '@contract/access/addresses';
import { MOST_ROWS } from '../limits';
import { addTo } from '../names';
import { FileProblem } from '../problems';
import type { Host, LeftOut, Route } from './inventory';
import { type Destination, hopsOf, withTokens } from './jumps';
import { type Block, type Criterion, readBlocks, type Settings } from './sshBlocks';

const SSH_PORT = '22';

const isPattern = (word: string): boolean => /^!|[*?]/.test(word);

/** `*` and `?`, with no backtracking beyond the last star, so that no pattern takes long. */
function fits(pattern: string, text: string): boolean {
  let at = 0;
  let next = 0;
  let star: { at: number; next: number } | undefined;
  while (at < text.length) {
    if (pattern[next] === '*') {
      next += 1;
      star = { at, next };
    } else if (pattern[next] === '?' || pattern[next] === text[at]) {
      at += 1;
      next += 1;
    } else if (star) {
      star.at += 1;
      ({ at, next } = star);
    } else return false;
  }
  return /^\**$/.test(pattern.slice(next));
}

function fitsList(patterns: readonly string[], text: string): boolean {
  const isExcluded = patterns.some((pattern) => pattern.startsWith('!') && fits(pattern.slice(1), text));
  return !isExcluded && patterns.some((pattern) => fits(pattern, text));
}

function addressOf(alias: string, { hostname }: Settings): string {
  const address = hostname === undefined ? alias : withTokens(hostname, { h: alias });
  return isIpAddress(address) ? address : address.toLowerCase();
}

/** Undefined where the answer depends on a command, or on the computer on which ssh runs. */
function holds({ name, patterns }: Criterion, alias: string, found: Settings, isFinal: boolean): boolean | undefined {
  const lowered = patterns.map((pattern) => pattern.toLowerCase());
  if (name === 'all') return true;
  if (name === 'final' || name === 'canonical') return isFinal;
  if (name === 'host') return fitsList(lowered, addressOf(alias, found).toLowerCase());
  if (name === 'originalhost') return fitsList(lowered, alias.toLowerCase());
  return name === 'user' && found.user !== undefined ? fitsList(patterns, found.user) : undefined;
}

/** Answers as `ssh -G` does, but runs nothing and looks up no name. */
class Config {
  /** So that a long file is not gone through for each of its hosts. */
  private readonly byAlias = new Map<string, Block[]>();
  private readonly general: Block[] = [];
  private readonly hasFinalPass: boolean;

  constructor(
    blocks: readonly Block[],
    private readonly leftOut: LeftOut,
  ) {
    for (const block of blocks) {
      if (!block.patterns || block.patterns.some(isPattern)) this.general.push(block);
      else for (const alias of block.patterns) addTo(this.byAlias, alias, block);
    }
    this.hasFinalPass = blocks.some(({ criteria }) => criteria?.some(({ name }) => name === 'final'));
  }

  private isMet({ line, criteria = [] }: Block, alias: string, found: Settings, isFinal: boolean): boolean {
    const answers = criteria.map((criterion) => {
      const answer = holds(criterion, alias, found, isFinal);
      return answer === undefined ? undefined : answer !== criterion.isNegated;
    });
    if (answers.includes(undefined)) this.leftOut.add('match', line);
    return answers.every(Boolean);
  }

  private apply(name: string, alias: string, found: Settings, isFinal: boolean): void {
    const blocks = [...this.general, ...(this.byAlias.get(name) ?? [])].sort((left, right) => left.line - right.line);
    for (const block of blocks) {
      if (!(block.patterns ? fitsList(block.patterns, name) : this.isMet(block, alias, found, isFinal))) continue;
      found.hostname ??= block.settings.hostname;
      found.port ??= block.settings.port;
      found.user ??= block.settings.user;
      found.proxy ??= block.settings.proxy;
    }
  }

  resolve({ host, user, port }: Destination): Settings & { address: string; port: string } {
    const found: Settings = { user, port };
    this.apply(host, host, found, false);
    const address = addressOf(host, found);
    if (this.hasFinalPass) {
      found.hostname = address;
      this.apply(address, host, found, true);
    }
    return { ...found, address, port: found.port ?? SSH_PORT };
  }

  host(name: string): Host {
    const { address, port, user, proxy } = this.resolve({ host: name });
    const host: Host = { name, address, protocol: 'ssh', port, user };
    const hops = proxy ? hopsOf(proxy) : [];
    return { ...host, route: hops ? this.routeThrough(hops, host) : 'command' };
  }

  /** A gateway is one hop, so it is the last: the one that can reach the host. */
  private routeThrough(hops: readonly Destination[], host: Host): Route | undefined {
    const last = hops.at(-1);
    if (!last) return undefined;
    const tokens = { h: host.address, n: host.name, p: host.port, r: host.user };
    const name = withTokens(last.host, tokens);
    const login = last.user && withTokens(last.user, tokens);
    const { address, port, user, proxy } = this.resolve({ ...last, host: name, user: login });
    // `Host *` names the jump host for the jump host too.
    if (hops.length === 1 && address === host.address && port === host.port) return undefined;
    const ownHops = proxy ? hopsOf(proxy) : [];
    if (hops.length > 1 || !ownHops || ownHops.some((hop) => hop.host !== name)) this.leftOut.add('hops', name);
    return { name, address, port: Number(port), user: user === '%r' ? undefined : user };
  }
}

export function readSshConfig(text: string, leftOut: LeftOut): Host[] {
  const blocks = readBlocks(text, leftOut);
  const config = new Config(blocks, leftOut);
  const seen = new Set<string>();
  const hosts: Host[] = [];
  for (const { patterns = [] } of blocks) {
    // Names on one line that lead to the same place are one machine.
    const places = new Set<string>();
    for (const alias of patterns) {
      if (isPattern(alias)) leftOut.add('patterns', alias);
      if (isPattern(alias) || seen.has(alias)) continue;
      seen.add(alias);
      if (seen.size > MOST_ROWS) throw new FileProblem('rows', { max: MOST_ROWS });
      const host = config.host(alias);
      const place = JSON.stringify([host.address, host.port, host.route]);
      if (host.user === 'git') leftOut.add('git', alias);
      else if (places.has(place)) leftOut.add('aliases', alias);
      else {
        places.add(place);
        hosts.push(host);
      }
    }
  }
  return hosts;
}
