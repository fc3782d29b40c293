import { split } from 'shlex';

/** Undefined where a quotation mark is not closed. Nothing is expanded. */
export function wordsOf(text: string): string[] | undefined {
  try {
    return split(text);
  } catch {
    return undefined;
  }
}

const QUOTED_OR_HASH = /\\.|'[^']*'|"(?:[^"\\]|\\.)*"|#/g;

/** For ssh a comment begins with a word. For Ansible it may begin in the middle of one. */
export function withoutComment(line: string, begins: 'word' | 'anywhere'): string {
  for (const { 0: found, index } of line.matchAll(QUOTED_OR_HASH)) {
    if (found === '#' && (begins === 'anywhere' || /\s/.test(line[index - 1] ?? ' '))) return line.slice(0, index);
  }
  return line;
}

/** `Keyword value` or `Keyword=value`, as a line of an ssh config and `-o` have it. */
export function splitSetting(text: string): { keyword: string; value: string } {
  const [start = '', keyword = ''] = /^\s*([^\s=]*)\s*=?\s*/.exec(text) ?? [];
  return { keyword, value: text.slice(start.length).trimEnd() };
}
