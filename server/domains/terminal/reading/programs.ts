import { commandsOf } from '@contract/sessions/shellCommands';
import { pipelinesOf, programOf, type Stage } from './shellWords';

/*
 * A host shows the same whether a line goes to `cat`, or waits behind `sleep` for the shell to run it. Only the command
 * that is running tells them apart. These lists never spare a line at a prompt from being judged.
 */

const names = (list: string): Set<string> => new Set(list.split(/\s+/));

/** They read to the end of their input, and run none of it. With each, the operands that it takes before any file. */
const TEXT_TOOLS = new Map<string, number>([
  ...[...names('cat sort uniq wc nl tac rev tail cut column fold expand base64 base32 xxd od hexdump gzip')]
    .concat([...names('md5sum sha1sum sha256sum sha512sum cksum')])
    .map((name): [string, number] => [name, 0]),
  ['grep', 1],
  ['jq', 1],
  ['sed', 1],
  ['tr', 2],
  ...['tee', 'dd', 'sponge', 'mail'].map((name): [string, number] => [name, Infinity]),
]);
/** They return at once, and read nothing. */
const QUICK = names('cd pwd ls echo printf mkdir touch chmod chown umask export unset true : clear date');
const SHELLS = names('sh bash dash ash ksh zsh fish csh tcsh su ssh eval source . exec xargs');
const EDITORS = names('vi vim nvim view vimdiff nano emacs less more man git crontab visudo sudoedit');
const ASKS_FOR_PASSWORD = /(?:^|[\s;&|(/])(?:sudo|su|doas|ssh|scp|sftp|passwd|kinit|read +-\w*s\w*)(?:\s|$)/;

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
  if (name === 'grep' && rest.some((word) => /^-(?:-|\w*[qlLmrRfe])/.test(word))) return false;
  if (/^(?:base|gzip|jq)/.test(name) && rest.some((word) => /^-(?:-|\w*[dn])/.test(word))) return false;
  return TEXT_TOOLS.has(name);
}

function textLinesOf([first, ...others]: Stage[]): number {
  if (!first || first.redirections.some(({ operator }) => operator.includes('<'))) return 0;
  const { name, rest } = programOf(first);
  if (name === 'read') return others.length > 0 || rest.some((word) => /^-\w*[tnNdukq]/.test(word)) ? 0 : 1;
  const operands = rest.filter((word) => !word.startsWith('-'));
  const readsTerminal = operands.length <= (TEXT_TOOLS.get(name) ?? 0);
  return readsTerminal && [first, ...others].every(isTextTool) ? Infinity : 0;
}

const isShell = (name: string): boolean => SHELLS.has(name) || /^(?:-|\$)/.test(name);

/** What a command will do with the keys that follow it. */
export function programStartedBy(command: string): Program {
  const pipelines = pipelinesOf(command) ?? [];
  const namesIn = (stages: Stage[]): string[] => stages.map((stage) => programOf(stage).name);
  const all = namesIn(pipelines.flat());
  const first = pipelines.find((stages) => !namesIn(stages).every((name) => QUICK.has(name))) ?? [];
  const startsShell = all.some(isShell) || /\b(?:PS1|PROMPT)=/.test(command);
  const [, second = ''] = namesIn(first);
  return {
    textLines: startsShell ? 0 : textLinesOf(first),
    readsNothing: all.length > 0 && all.every((name) => name === 'sleep' || QUICK.has(name)),
    startsShell,
    isSilentShell: textLinesOf(first.slice(0, 1)) > 1 && /^\w*sh$/.test(second),
    isEditor: commandsOf(command.slice(0, 1000)).some((each) => each.split(' ', 2).some((word) => EDITORS.has(word))),
    mayAskForPassword: ASKS_FOR_PASSWORD.test(command),
  };
}
