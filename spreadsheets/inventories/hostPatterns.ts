import { MOST_ROWS } from '../limits';
import { FileProblem } from '../problems';

const LETTERS = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ';
const LONGEST_PATTERN = 255;

interface Range {
  count: number;
  at: (index: number) => string;
}

/** What stands between the brackets of `[01:20]`, `[a:f]` or `[1:9:2]`. */
function parseRange(text: string): Range | undefined {
  const [, first, last = '', stride = '1'] = /^(\d*|[a-z]):(\d+|[a-z])(?::(\d+))?$/i.exec(text) ?? [];
  if (first === undefined || /[a-z]/i.test(first) !== /[a-z]/i.test(last)) return undefined;
  const isLetters = /[a-z]/i.test(last);
  const start = isLetters ? LETTERS.indexOf(first) : Number(first);
  const end = isLetters ? LETTERS.indexOf(last) : Number(last);
  const step = Number(stride);
  const width = /^0\d/.test(first) ? first.length : 0;
  if (start > end || step === 0 || (width > 0 && last.length !== width)) return undefined;
  return {
    count: Math.floor((end - start) / step) + 1,
    at: (index) =>
      isLetters ? LETTERS.charAt(start + index * step) : String(start + index * step).padStart(width, '0'),
  };
}

/**
 * The hosts that `web[01:20].example.com:2222` stands for. Undefined for what is no host: a setting in the wrong place
 * would otherwise show as one, with its value.
 */
export function expandHosts(pattern: string): { names: string[]; port?: string } | undefined {
  if (pattern.length > LONGEST_PATTERN || !/^[^\s=]+$/.test(pattern) || /[^:]:$/.test(pattern)) return undefined;
  const [, name = pattern, port] =
    /^\[([^[\]]+|[\da-f]*:.+:.+)\]:(\d+)$/i.exec(pattern) ?? /^((?:[^:[\]]|\[[^\]]*\])*):(\d+)$/.exec(pattern) ?? [];
  let names = [''];
  for (const [index, part] of name.split(/\[([^[\]]*)\]/).entries()) {
    const range = index % 2 === 0 ? { count: 1, at: () => part } : parseRange(part);
    if (!range || /[[\]]/.test(part)) throw new FileProblem('range', { pattern });
    if (!(names.length * range.count <= MOST_ROWS)) throw new FileProblem('hugeRange', { pattern, max: MOST_ROWS });
    names = names.flatMap((start) => Array.from({ length: range.count }, (_, at) => start + range.at(at)));
  }
  return { names, port };
}
