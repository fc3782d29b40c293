import { invocationsOf, simpleCommandsOf, type Word } from './words';

const SHELLS = /^(?:(?:a|r?ba|da|m?k|z|t?c|fi|ya)?sh(?:-?[\d.]+|-static)?|pwsh|(?:powershell|cmd)(?:\.exe)?)$/;
/** It may stand for a shell, or for a line that was read. */
const VARIABLE = /^\$\{?\w+(?::-\w*)?\}?$/;
const STANDARD_INPUT = /^(?:-|\/dev\/stdin|\/dev\/fd\/0|\/proc\/self\/fd\/0)$/;
const TAKES_VALUE = /^(?:[-+][a-z]*o|[-+]O|--rcfile|--init-file)$/;
/** A command that is made of the input, as in `eval "$(cat)"`. */
const FROM_INPUT = /(?:\$\(|`)\s*(?:cat(?:\s+(?:-|\/dev\/stdin))?|<\s*\/dev\/stdin)\s*[)`]/;
const DEEPEST = 6;

/** Whether a program takes commands from its input when it is given these arguments. */
type Reader = (given: readonly string[], runsInput: (script: string) => boolean) => boolean;

const shell: Reader = (given, runsInput) => {
  const first = given.findIndex((word, place) => !/^[-+]./.test(word) && !TAKES_VALUE.test(given[place - 1] ?? ''));
  const operand = given[first];
  if (operand === undefined) return true;
  const letters = given.slice(0, first).filter((word) => /^-\w+$/.test(word));
  const has = (letter: string): boolean => letters.some((word) => word.includes(letter));
  return has('s') || STANDARD_INPUT.test(operand) || (has('c') && runsInput(operand));
};

/** These start a shell, unless `-c` gives them a command. */
const switcher: Reader = (given, runsInput) => {
  const place = given.findIndex((word) => /^(?:-\w*c|--command)$/.test(word));
  return place < 0 ? !given.includes('-u') : runsInput(given[place + 1] ?? '');
};

/** `sudo -i` and `sudo -s` start a shell, which reads its input unless a command follows. */
const sudo: Reader = (given) => {
  const isOption = (word: string, place: number): boolean =>
    word.startsWith('-') || /^(?:-\w*[ugp]|--user|--group)$/.test(given[place - 1] ?? '');
  return given.every(isOption) && given.some((word) => /^(?:-[A-Za-z]*[is]\w*|--login|--shell)$/.test(word));
};

const READERS: [programs: RegExp, reads: Reader][] = [
  [SHELLS, shell],
  [VARIABLE, shell],
  [/^(?:su|runuser|script|newgrp|sg)$/, switcher],
  [/^(?:sudo|doas)$/, sudo],
  [/^(?:\.|source)$/, ([file = '-']) => STANDARD_INPUT.test(file)],
  [/^eval$/, (given, runsInput) => runsInput(given.join(' '))],
  [/^xargs$/, (given) => given.some((word) => SHELLS.test(word))],
  [/^(?:at|batch)$/, () => true],
];

const argumentsOf = (words: readonly Word[], programs: RegExp): string[][] =>
  invocationsOf(words, programs).map((invocation) => invocation.slice(1).map(({ text }) => text));

/**
 * Whether a command starts a shell that takes its commands from the input, as `bash`, `sudo -i` and `cat | sh` do.
 * The input of anything else is data, which may hold any word.
 */
export function readsCommands(line: string): boolean {
  const seen = new Set<string>();
  const reads = (script: string, depth: number): boolean => {
    if (seen.has(script)) return false;
    seen.add(script);
    const runsInput = (inner: string): boolean =>
      depth === DEEPEST || FROM_INPUT.test(inner) || reads(inner, depth + 1);
    return simpleCommandsOf(script).some((words) =>
      READERS.some(([programs, reader]) => argumentsOf(words, programs).some((given) => reader(given, runsInput))),
    );
  };
  return reads(line, 0);
}

/** Whether the first line of the input is likely a password. */
export const readsPassword = (line: string): boolean =>
  simpleCommandsOf(line).some((words) =>
    argumentsOf(words, /^sudo$/).some((given) => given.some((word) => /^(?:-\w*S\w*|--stdin)$/.test(word))),
  );
