/** One command of a pipeline. Quotes are still in its words. */
export interface Stage {
  words: string[];
  redirections: { operator: string; target: string }[];
}

const WORD = /(?:'[^']*'|"(?:\\.|[^"\\])*"|\\.|[^\s'"\\;&|<>()`])+/;
const REDIRECTION = /\d?(?:<<[-<]?|>>|[<>]&?)|&>>?/;
const TOKEN = new RegExp(`(${REDIRECTION.source})|#.*|(${WORD.source})|&&|\\|\\||\\S`, 'g');
const LONGEST_LINE = 4096;

export const unquoted = (word: string): string => word.replace(/\\(.)|['"]/g, '$1');

/** The pipelines of a plain line of shell. Undefined for anything else: brackets, an open quote, a missing part. */
export function pipelinesOf(line: string): Stage[][] | undefined {
  if (line.length > LONGEST_LINE || line.includes('\n')) return undefined;
  const pipelines: Stage[][] = [];
  let stage: Stage | undefined;
  let joint = ';';
  let operator: string | undefined;
  for (const [token, redirection, word] of line.matchAll(TOKEN)) {
    if (token.startsWith('#')) break;
    if (!redirection && !word) {
      if (!stage || operator || !['|', ';', '&&', '||'].includes(token)) return undefined;
      stage = undefined;
      joint = token;
      continue;
    }
    if (!stage) {
      stage = { words: [], redirections: [] };
      if (joint === '|') pipelines.at(-1)?.push(stage);
      else pipelines.push([stage]);
    }
    if (redirection && operator) return undefined;
    if (word && operator) stage.redirections.push({ operator, target: word });
    else if (word) stage.words.push(word);
    operator = redirection;
  }
  return operator || (!stage && joint !== ';') ? undefined : pipelines;
}

/** The program that a stage starts and its arguments, past assignments and `sudo`. */
export function programOf({ words }: Stage): { name: string; rest: string[] } {
  const plain = words.map(unquoted);
  let index = 0;
  while (/^\w+=/.test(plain[index] ?? '')) index += 1;
  if (plain[index] === 'sudo') {
    index += 1;
    while (/^-[EHknug]$/.test(plain[index] ?? '')) index += /[ug]/.test(plain[index] ?? '') ? 2 : 1;
  }
  return { name: (plain[index] ?? '').replace(/^(?:\/usr)?\/bin\//, ''), rest: plain.slice(index + 1) };
}
