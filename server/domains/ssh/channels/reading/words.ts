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

/** Words after which the real command follows, among options of their own. */
const WRAPPERS = new Set(
  `! { if then elif else while until do time exec command builtin env nohup nice ionice setsid stdbuf timeout taskset
  chrt flock sudo doas su runuser chroot nsenter unshare busybox systemd-run docker podman kubectl lxc ssh`.split(
    /\s+/,
  ),
);

export const programOf = (word: string): string => word.slice(word.lastIndexOf('/') + 1);

/** The words from one of some programs on, where the command runs it, directly or as in `sudo -u app rsync`. */
export function invocationOf(words: readonly Word[], programs: RegExp): Word[] | undefined {
  const first = words.findIndex(({ text }) => !/^\w+=/.test(text));
  const found = words.findIndex(({ text }, place) => place >= first && programs.test(programOf(text)));
  const isRun = found === first || WRAPPERS.has(programOf(words[first]?.text ?? ''));
  return first >= 0 && found >= 0 && isRun ? words.slice(found) : undefined;
}
