export interface Word {
  /** Without its quotes and escapes. Nothing is expanded. */
  text: string;
  /** Where it ends in the line. */
  end: number;
}

const TOKEN = new RegExp(
  [
    /(?<redirection>\d*[<>][<>&|]*|&>+)/,
    /(?<separator>[;&|()`\n])/,
    /(?<space>[ \t]+|\\\n)/,
    /'(?<single>[^']*)'?/,
    /"(?<double>(?:[^"\\]+|\\[^])*)"?/,
    /\\(?<escaped>[^]?)/,
    /[^;&|()`\n<> \t'"\\]+/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gy',
);

/** The words of each simple command in a line of shell, without its redirections. */
export function simpleCommandsOf(line: string): Word[][] {
  const commands: Word[][] = [];
  let words: Word[] = [];
  let word: Word | undefined;
  let isRedirected = false;
  for (const { 0: token, index, groups = {} } of line.matchAll(TOKEN)) {
    const { redirection, separator, space, single, double, escaped } = groups;
    if (space === '\\\n') continue;
    if (redirection || separator || space) {
      word = undefined;
      if (!space) isRedirected = redirection !== undefined;
      if (separator) {
        commands.push(words);
        words = [];
      }
      continue;
    }
    if (!word) {
      word = { text: '', end: 0 };
      if (!isRedirected) words.push(word);
      isRedirected = false;
    }
    word.text += single ?? double?.replace(/\\\n|\\(["\\$`])/g, '$1') ?? escaped ?? token;
    word.end = index + token.length;
  }
  return [...commands, words].filter(({ length }) => length > 0);
}

/** It bounds the work for a line that is made of such words. */
const MOST_READINGS = 4;

const namesIn = (list: string): ReadonlySet<string> => new Set(list.split(/\s+/));

/** The real command follows their options. */
const WRAPPERS = namesIn(`! { if then elif else while until do time exec command builtin env nohup nice ionice setsid
  stdbuf timeout taskset chrt sudo doas runuser nsenter unshare busybox systemd-run strace`);

/** The real command follows any number of other words. */
const CARRIERS = namesIn('chroot flock docker podman kubectl lxc ip ssh');

export const programOf = (word: string): string => word.slice(word.lastIndexOf('/') + 1);

/** Any option may take a value, but for the usual ones of `sudo`. */
const mayTakeValue = (word: string): boolean => word.startsWith('-') && !/^(?:-[nHSEbk]+|--|--.*=.*)$/.test(word);

/** Each word that may be the program, with its arguments. In `sudo -u app rsync -a` that is sudo, app and rsync. */
export function invocationsOf(words: readonly Word[], programs: RegExp): Word[][] {
  const found: Word[][] = [];
  let isCarried = false;
  for (const [place, { text }] of words.entries()) {
    const program = programOf(text);
    if (programs.test(program) && found.length < MOST_READINGS) found.push(words.slice(place));
    isCarried ||= CARRIERS.has(program);
    const isSetting = /^(?:-|\w+=|\d)/.test(text) || mayTakeValue(words[place - 1]?.text ?? '');
    if (!isCarried && !isSetting && !WRAPPERS.has(program)) break;
  }
  return found;
}
