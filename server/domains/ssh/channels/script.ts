import { charsetOf } from '../../hosts/charset';
import { isContinued } from '../../terminal/reading/script';
import { type HostEnd, type Job, judge } from './hostEnd';

const NEWLINE = 0x0a;
const LONGEST_COMMAND = 1024 * 1024;

/** Quoted text and arithmetic come first, so that a `<<` in them is passed over. */
const HERE_DOCUMENT = /\\.|'[^']*'|"[^"]*"|\(\(.*?\)\)|<<<|\s#.*|<<-?\s*\\?(['"]?)([A-Za-z_][\w.-]*)\1/g;

/** With any of these it might be the end of a quotation that an earlier line began, and have a command after it. */
const COMMENT = /^\s*(?:#[^'"`)}\\\n]*)?\s*$/;

/** A line with those that continue it and with its here-documents, so that a refusal never leaves half a file. */
async function nextCommand({ user }: Job, decode: (bytes: Buffer) => string): Promise<Buffer> {
  const lines: Buffer[] = [];
  const awaited: string[] = [];
  for (let length = 0; ;) {
    const bytes = await user.input.until(NEWLINE, LONGEST_COMMAND + 1 - length);
    const line = decode(bytes);
    lines.push(bytes);
    length += bytes.length;
    const isInDocument = awaited.length > 0;
    if (isInDocument && line.trim() === awaited[0]) awaited.shift();
    if (!isInDocument && line.includes('<<') && !line.trimStart().startsWith('#'))
      awaited.push(...[...line.matchAll(HERE_DOCUMENT)].flatMap((found) => found[2] ?? []));
    const goesOn = line.endsWith('\n') && isContinued(line.slice(0, -1));
    const isWhole = awaited.length === 0 && !goesOn;
    if (isWhole || bytes.at(-1) !== NEWLINE || length > LONGEST_COMMAND) return Buffer.concat(lines);
  }
}

/**
 * Judges and logs each command before the shell gets it. After a refusal the shell gets nothing more, as the rest
 * counted on that command. Gives the words of that refusal.
 */
export async function feedScript(job: Job, host: HostEnd, startsWithPassword: boolean): Promise<string | undefined> {
  const { session } = job;
  const { context, asset } = session.pass;
  const decoder = new TextDecoder(charsetOf(asset, context));
  // A shell drops NUL bytes, even in the middle of a word.
  const decode = (bytes: Buffer): string => decoder.decode(bytes).replaceAll('\0', '');
  for (let isHidden = startsWithPassword; ; isHidden = false) {
    const bytes = await nextCommand(job, decode);
    if (bytes.length === 0 || job.user.stopped.aborted) return undefined;
    if (bytes.length > LONGEST_COMMAND) return context.t('channel.commandTooLong');
    const text = decode(bytes).trim();
    if (!COMMENT.test(text)) {
      const refusal = await judge(job, { text, isHidden });
      if (refusal) return refusal;
      // Where `sudo` asks for no password, the line runs, so the log says that there was one.
      if (isHidden) await session.logCommand(context.t('terminal.hiddenInput'), { outcome: 'ran' });
      else showCommand(job, text);
    }
    await host.input.write(bytes);
  }
}

/** Without a terminal nothing echoes it, and a replay would show answers to no question. */
export function showCommand({ session }: Job, command: string): void {
  session.show(`\x1b[1m$ ${command.replace(/[^\P{Cc}\n\t]/gu, ' ').replaceAll('\n', '\r\n')}\x1b[0m\r\n`);
}
