import { commandsOf } from '@contract/sessions/shellCommands';
import { pipelinesOf, programOf, type Stage } from './shellWords';

/*
 * A host shows the same whether a line goes to `cat`, or waits behind `sleep` for the shell to run it. Only the command
 * that is running tells them apart. These lists never spare a line at a prompt from being judged.
 */

const names = (list: string): Set<string> => new Set(list.split(/\s+/));

/** They read to the end of their input, and run none of it. */
const TEXT_TOOLS = names(`cat tee dd sponge mail grep sed awk jq tr sort uniq wc nl tac rev tail cut paste column fold
  base64 xxd od hexdump gzip md5sum sha1sum sha256sum sha512sum cksum`);
/** The operands that a tool takes before one would name a file to read instead. */
const OPERANDS: Record<string, number> = {
  grep: 1,
  sed: 1,
  awk: 1,
  jq: 1,
  tr: 2,
  tee: Infinity,
  dd: Infinity,
  sponge: 1,
  mail: Infinity,
};
/** They return at once, and read nothing. */
const QUICK = names('cd pwd ls echo printf mkdir touch chmod chown umask export unset true : clear date');
const SHELLS = names('sh bash dash ash ksh zsh fish csh tcsh su ssh eval source . exec xargs');
const EDITORS = names('vi vim nvim view vimdiff nano emacs less more man git crontab visudo sudoedit');
const ASKS_FOR_PASSWORD = /(?:^|[\s;&|(/])(?:sudo|su|doas|ssh|scp|sftp|passwd|kinit|read +-\w*s\w*)(?:\s|$)/;
const LONGEST_START = 1000;

export interface Program {
  /** How many lines it takes as text. */
  textLines: number;
  readsNothing: boolean;
  /** It may well show a prompt that was not seen before. */
  startsShell: boolean;
  /** A shell that reads the terminal through a pipe, and so shows no prompt. */
  isSilentShell: boolean;
  isEditor: boolean;
  mayAskForPassword: boolean;
}

export function isTextTool(stage: Stage): boolean {
  const { name, rest } = programOf(stage);
  if (name === 'dd') return !rest.some((word) => /^(?:if|count)=/.test(word));
  // Other scripts of sed can quit early or run a command, and so can some options of these.
  if (name === 'sed') return rest.some((word) => /^s(\W)(?:(?!\1).)*\1(?:(?!\1).)*\1g?$/.test(word));
  if (name === 'awk') return !rest.some((word) => /system|getline|exit|BEGIN|\||^-f/.test(word));
  if (name === 'grep' && rest.some((word) => /^-(?:-|\w*[qlLmrRfe])/.test(word))) return false;
  if (/^(?:base|gzip|jq)/.test(name) && rest.some((word) => /^-(?:-|\w*[dn])/.test(word))) return false;
  return TEXT_TOOLS.has(name);
}

function textLinesOf([first, ...others]: Stage[]): number {
  if (!first || first.redirections.some(({ operator }) => operator.includes('<'))) return 0;
  const { name, rest } = programOf(first);
  if (name === 'read') return others.length > 0 || rest.some((word) => /^-\w*[tnNdukq]/.test(word)) ? 0 : 1;
  const operands = rest.filter((word) => !word.startsWith('-'));
  const readsTerminal = operands.length <= (OPERANDS[name] ?? 0);
  return readsTerminal && [first, ...others].every(isTextTool) ? Infinity : 0;
}

const isShell = (name: string): boolean => SHELLS.has(name) || /^(?:-|\$)/.test(name);

/** As in `while read line; do echo "$line"; done > file`. */
function isReadingLoop([first = [], ...others]: Stage[][]): boolean {
  const [loop] = first;
  const body = others
    .flat()
    .map(({ words, redirections }) => ({
      name: programOf({ words: words[0] === 'do' ? words.slice(1) : words, redirections }).name,
      hasInput: redirections.some(({ operator }) => operator.includes('<')),
    }));
  if (loop?.words[0] !== 'while' || textLinesOf([{ ...loop, words: loop.words.slice(1) }, ...first.slice(1)]) !== 1)
    return false;
  return (
    body.at(-1)?.name === 'done' &&
    body.every(({ name, hasInput }) => !hasInput && (name === 'done' || QUICK.has(name)))
  );
}

/** The script in `sudo sh -c 'cat > file'`, which is how a file of root's is written. */
function scriptOf([stage, ...others]: Stage[]): string | undefined {
  const { name, rest } =
    stage && others.length === 0 && stage.redirections.length === 0 ? programOf(stage) : { name: '', rest: [] };
  return /^(?:ba|da|z)?sh$/.test(name) && rest.length === 2 && rest[0] === '-c' ? rest[1] : undefined;
}

/** What a command will do with the keys that follow it. */
export function programStartedBy(command: string): Program {
  const pipelines = pipelinesOf(command) ?? [];
  const mayAskForPassword = ASKS_FOR_PASSWORD.test(command.slice(0, LONGEST_START));
  const script = scriptOf(pipelines.flat());
  if (script !== undefined) return { ...programStartedBy(script), mayAskForPassword };
  const namesIn = (stages: Stage[]): string[] => stages.map((stage) => programOf(stage).name);
  const all = namesIn(pipelines.flat());
  const first = pipelines.find((stages) => !namesIn(stages).every((name) => QUICK.has(name))) ?? [];
  const startsShell = all.some(isShell) || /\b(?:PS1|PROMPT)=/.test(command);
  const textLines = isReadingLoop(pipelines) ? Infinity : textLinesOf(first);
  const [, second = ''] = namesIn(first);
  return {
    textLines: startsShell ? 0 : textLines,
    readsNothing: all.length > 0 && all.every((name) => name === 'sleep' || QUICK.has(name)),
    startsShell,
    isSilentShell: textLinesOf(first.slice(0, 1)) > 1 && /^\w*sh$/.test(second),
    isEditor: commandsOf(command.slice(0, LONGEST_START)).some((each) =>
      each.split(' ', 2).some((word) => EDITORS.has(word)),
    ),
    mayAskForPassword,
  };
}
