import { FileProblem } from '../problems';
import type { LeftOut } from './inventory';
import type { Proxy } from './jumps';
import { splitSetting, withoutComment, wordsOf } from './words';

/** What a config says about how a host is reached. */
export interface Settings {
  hostname?: string;
  port?: string;
  user?: string;
  proxy?: Proxy;
}

export interface Criterion {
  /** In lower case, without its `!`. */
  name: string;
  isNegated: boolean;
  patterns: string[];
}

/** A `Host` line has patterns, and a `Match` line criteria. What stands above the first has neither. */
export interface Block {
  line: number;
  patterns?: string[];
  criteria?: Criterion[];
  settings: Settings;
}

const WITHOUT_ARGUMENT = ['all', 'canonical', 'final'];
const KEY_FILES = ['identityfile', 'certificatefile'];

/** Unlike a shell, ssh keeps a backslash that escapes nothing, as in `CORP\kim`. */
const withBackslashesKept = (value: string): string =>
  value.replace(/'[^']*'|\\./g, (part) => (/^\\[^\\'" ]/.test(part) ? `\\${part}` : part));

function criteriaOf(words: readonly string[], line: number): Criterion[] {
  const criteria: Criterion[] = [];
  const rest = [...words];
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    const { keyword, value } = splitSetting(word.replace(/^!/, ''));
    const name = keyword.toLowerCase();
    const argument = WITHOUT_ARGUMENT.includes(name) ? '' : value || rest.shift();
    if (argument === undefined) throw new FileProblem('sshLine', { line });
    criteria.push({ name, isNegated: word.startsWith('!'), patterns: argument.split(',') });
  }
  return criteria;
}

/** Only splits the text. No command in it is run, and no path in it is opened. */
export function readBlocks(text: string, leftOut: LeftOut): Block[] {
  let block: Block = { line: 0, settings: {} };
  const blocks = [block];
  const spellings = new Map<string, string>();
  for (const [index, content] of text.split('\n').entries()) {
    const line = index + 1;
    const { keyword: written, value } = splitSetting(content);
    if (!written || written.startsWith('#')) continue;
    const keyword = written.toLowerCase();
    if (!value || !/^[a-z][a-z\d]*$/.test(keyword)) throw new FileProblem('sshLine', { line });
    const words = (): [string, ...string[]] => {
      const [first, ...others] = wordsOf(withBackslashesKept(withoutComment(value, 'word'))) ?? [];
      if (!first) throw new FileProblem('sshLine', { line });
      return [first, ...others];
    };
    if (keyword === 'host' || keyword === 'match') {
      const condition = keyword === 'host' ? { patterns: words() } : { criteria: criteriaOf(words(), line) };
      block = { line, ...condition, settings: {} };
      blocks.push(block);
    } else if (keyword === 'hostname' || keyword === 'port' || keyword === 'user') {
      const [first, surplus] = words();
      if (surplus !== undefined) throw new FileProblem('sshLine', { line });
      block.settings[keyword] ??= first;
    } else if (keyword === 'proxyjump' || keyword === 'proxycommand') block.settings.proxy ??= { keyword, value };
    else if (keyword === 'include') leftOut.add('include', line);
    else if (!spellings.has(keyword)) spellings.set(keyword, written);
  }
  for (const [keyword, written] of spellings)
    leftOut.add(KEY_FILES.includes(keyword) ? 'keyFiles' : 'settings', written);
  return blocks;
}
