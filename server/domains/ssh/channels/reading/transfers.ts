import { invocationsOf, programOf, simpleCommandsOf, type Word } from './words';

export type Direction = 'Upload' | 'Download';

export interface ScpCommand {
  tool: 'scp';
  direction: Direction;
  paths: string[];
}

export interface RsyncCommand {
  tool: 'rsync';
  /** Those after `--server`. */
  words: string[];
  /** The place in the line where options of ours can go. */
  optionsAt: number;
}

export interface DdCommand {
  tool: 'dd';
  direction: Direction;
  path: string;
}

/** `unclear` stands for what moves files in a way that cannot be followed. */
export type TransferCommand = ScpCommand | RsyncCommand | DdCommand | { tool: 'sftp' } | { tool: 'unclear' };

const UNCLEAR = { tool: 'unclear' } as const;

/** rsync's client always sends its abilities as a value of `-e`, whatever `--rsync-path` calls the program. */
const RSYNC_OPTIONS = /^-\w*e\d*\.\w*$/;

/** As Ansible words it, with no quotes round the path. */
const PIPED_COPY = /^dd (if|of)=([^\n;&|<>`$=]+) bs=\d+(?: count=0)?$/;

function scpOf(words: readonly Word[]): TransferCommand | undefined {
  const given = invocationsOf(words, /^scp$/)
    .at(-1)
    ?.map(({ text }) => text);
  if (!given) return undefined;
  const end = given.includes('--') ? given.indexOf('--') : given.length;
  const isOption = (word: string, place: number): boolean => place < end && /^-./.test(word);
  const options = given.filter(isOption);
  const has = (letter: string): boolean => options.some((word) => /^-\w+$/.test(word) && word.includes(letter));
  // Without either, it is a copy that the host makes by itself.
  if (!has('t') && !has('f')) return undefined;
  if ((has('t') && has('f')) || options.some((word) => !/^-[dfpqrtv]+$/.test(word))) return UNCLEAR;
  const paths = given.filter((word, place) => place > 0 && place !== end && !isOption(word, place));
  return { tool: 'scp', direction: has('t') ? 'Upload' : 'Download', paths };
}

function rsyncOf(words: readonly Word[]): TransferCommand | undefined {
  const place = words.findIndex(({ text }) => text === '--server');
  const server = words[place];
  if (!server) return undefined;
  const rest = words.slice(place + 1).map(({ text }) => text);
  const isRsync =
    invocationsOf(words, /^rsync$/).length > 0 || rest.slice(0, 2).some((word) => RSYNC_OPTIONS.test(word));
  if (!isRsync) return undefined;
  // An option before `--server` could turn the direction.
  const before = words.slice(0, place).map(({ text }) => text);
  const program = before.findLastIndex((word) => programOf(word) === 'rsync');
  if (before.includes('--sender') || (program >= 0 && program < place - 1)) return UNCLEAR;
  return { tool: 'rsync', words: rest, optionsAt: server.end };
}

/** The far end of a file transfer that a command starts, if it starts one. */
export function transferOf(line: string): TransferCommand | undefined {
  const [, operand, path] = PIPED_COPY.exec(line) ?? [];
  if (path) return { tool: 'dd', direction: operand === 'of' ? 'Upload' : 'Download', path };
  const [found, second] = simpleCommandsOf(line).flatMap((words): TransferCommand | [] => {
    if (invocationsOf(words, /^(?:sftp-server|internal-sftp)$/).length > 0) return { tool: 'sftp' };
    return scpOf(words) ?? rsyncOf(words) ?? [];
  });
  return second ? UNCLEAR : found;
}

export interface RsyncRequest {
  direction: Direction;
  paths: string[];
  removesSources: boolean;
}

const shortOptionsOf = (words: readonly string[]): string =>
  words.flatMap((word) => /^-([^-e]*)/.exec(word)?.[1] ?? []).join('');

const optionsOf = (words: readonly string[]): readonly string[] =>
  words.includes('.') ? words.slice(0, words.indexOf('.')) : words;

/** With `-s`, the other arguments are the first thing in the input. */
export const hasSecludedArguments = (words: readonly string[]): boolean =>
  shortOptionsOf(optionsOf(words)).includes('s') || words.some((word) => /^--(?:secluded|protect)-args$/.test(word));

/** Undefined for anything that rsync's client would not ask, or that would keep the files from the log. */
export function rsyncRequestOf(words: readonly string[]): RsyncRequest | undefined {
  const isSender = words[0] === '--sender';
  const isOdd = (word: string): boolean => /^--(?:sender$|daemon$|log-file)/.test(word);
  if (!words.includes('.') || words.slice(isSender ? 1 : 0).some(isOdd)) return undefined;
  const paths = words.slice(words.indexOf('.') + 1).filter((word, place) => place > 0 || word !== '--');
  return {
    direction: isSender ? 'Download' : 'Upload',
    paths: paths.length > 0 ? paths : ['.'],
    removesSources: isSender && words.some((word) => /^--remove-(?:source|sent)-files$/.test(word)),
  };
}
