import { invocationOf, simpleCommandsOf, type Word } from './words';

const SHELLS =
  /^(?:(?:a|ba|rba|da|k|mk|z|c|tc|fi|ya)?sh|pwsh|powershell(?:\.exe)?|cmd(?:\.exe)?|\$\{?(?:SHELL|BASH|0)\}?)$/;
const STANDARD_INPUT = /^(?:-|\/dev\/stdin|\/dev\/fd\/0|\/proc\/self\/fd\/0)$/;
const TAKES_VALUE = /^(?:[-+][a-z]*o|[-+]O|--rcfile|--init-file)$/;
/** A command that is made of the input, as in `eval "$(cat)"`. */
const FROM_INPUT = /(?:\$\(|`)\s*(?:cat(?:\s+(?:-|\/dev\/stdin))?|<\s*\/dev\/stdin)\s*[)`]/;
const DEEPEST = 8;

const argumentsOf = (words: readonly Word[], programs: RegExp): string[] | undefined =>
  invocationOf(words, programs)
    ?.slice(1)
    .map(({ text }) => text);

function shellReads(given: readonly string[], depth: number): boolean {
  const first = given.findIndex((word, place) => !/^[-+]./.test(word) && !TAKES_VALUE.test(given[place - 1] ?? ''));
  const operand = given[first];
  if (operand === undefined) return true;
  const has = (letter: string): boolean =>
    given.slice(0, first).some((word) => /^-\w+$/.test(word) && word.includes(letter));
  if (has('s') || STANDARD_INPUT.test(operand)) return true;
  return has('c') && runsInput(operand, depth);
}

function runsInput(script: string, depth: number): boolean {
  return /^\s*\$/.test(script) || FROM_INPUT.test(script) || readsCommands(script, depth + 1);
}

function suReads(given: readonly string[], depth: number): boolean {
  const place = given.findIndex((word) => /^(?:-\w*c|--command)$/.test(word));
  return place < 0 || runsInput(given[place + 1] ?? '', depth);
}

/** `sudo -i` and `sudo -s` start a shell, which reads its input unless a command follows. */
function sudoReads(given: readonly string[]): boolean {
  const isOption = (word: string, place: number): boolean =>
    word.startsWith('-') || /^(?:-\w*[ugp]|--user|--group)$/.test(given[place - 1] ?? '');
  return given.every(isOption) && given.some((word) => /^(?:-[A-Za-z]*[is]\w*|--login|--shell)$/.test(word));
}

/**
 * Whether a command starts a shell that takes its commands from the input, as `bash`, `sudo -i` and `cat | sh` do.
 * The input of anything else is data, which may hold any word.
 */
export function readsCommands(line: string, depth = 0): boolean {
  if (depth > DEEPEST) return true;
  return simpleCommandsOf(line).some((words) => {
    const su = argumentsOf(words, /^(?:su|runuser)$/);
    if (su && suReads(su, depth)) return true;
    const shell = argumentsOf(words, SHELLS);
    if (shell) return shellReads(shell, depth);
    const sourced = argumentsOf(words, /^(?:\.|source)$/);
    if (sourced) return STANDARD_INPUT.test(sourced[0] ?? '');
    const evaluated = argumentsOf(words, /^eval$/);
    if (evaluated) return runsInput(evaluated.join(' '), depth);
    if (argumentsOf(words, /^xargs$/)?.some((word) => SHELLS.test(word))) return true;
    const sudo = argumentsOf(words, /^(?:sudo|doas)$/);
    return sudo !== undefined && sudoReads(sudo);
  });
}

/** Whether the first line of the input is likely a password. */
export const readsPassword = (line: string): boolean =>
  simpleCommandsOf(line).some((words) =>
    argumentsOf(words, /^sudo$/)?.some((word) => /^(?:-\w*S\w*|--stdin)$/.test(word)),
  );
