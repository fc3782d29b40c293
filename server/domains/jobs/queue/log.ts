import { appendFileSync, mkdirSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Context, Services } from '../../../engine/requests/context';

const LARGEST_LOG = 8 * 1024 * 1024;

const STYLES = { heading: 1, failure: 31, success: 32, warning: 33 };

/** Ids come from stored jobs alone, never from a request. */
export const jobLogFile = ({ folder }: Services, id: string): string => join(folder, 'job-logs', `${id}.log`);

/** Emitted when a job's log grows or its state changes. */
export const jobEvent = (id: string): string => `job:${id}`;

/** Names and messages may be anybody's text, which must not colour the log or forge a line in it. */
const printable = (text: string): string => text.replace(/\p{Cc}+/gu, ' ');

/** Keeps colours and tabs. Any other control sequence could erase or overwrite what the log has said. */
const coloursOnly = (text: string): string =>
  text.replace(/\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*(\x07|\x1b\\)|[^\P{Cc}\t]/gu, (sequence) =>
    /^.\[[\d;]*m$/.test(sequence) ? sequence : '',
  );

/** A job's log: terminal text, in a file of its own, so that a line costs the database nothing. */
export class JobLog {
  private outputSize = 0;

  constructor(
    private readonly context: Context,
    private readonly id: string,
  ) {}

  get isFull(): boolean {
    return this.outputSize > LARGEST_LOG;
  }

  line(text: string, style?: keyof typeof STYLES): void {
    this.append(`${style ? `\x1b[${STYLES[style]}m${printable(text)}\x1b[0m` : printable(text)}\r\n`);
  }

  /** What a host printed, colours included. It is indented, so that it cannot pass for one of the log's own lines. */
  output(text: string): void {
    if (text === '' || this.isFull) return;

    const lines = text
      .replace(/\r?\n$/, '')
      .split(/\r\n|\n|\r/)
      .map(coloursOnly);
    const indented = lines.map((line) => `  ${line}${line.includes('\x1b') ? '\x1b[0m' : ''}\r\n`).join('');
    this.outputSize += Buffer.byteLength(indented);
    this.append(indented);
    if (this.outputSize > LARGEST_LOG)
      this.line(this.context.t('job.logFull', { megabytes: LARGEST_LOG / 1024 / 1024 }), 'warning');
  }

  private append(text: string): void {
    const { services } = this.context;
    const file = jobLogFile(services, this.id);
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    appendFileSync(file, text, { mode: 0o600 });
    services.events.emit(jobEvent(this.id));
  }
}

/** Up to `length` bytes from `position`, less a character that the length cuts in two. Empty at the end. */
export async function readLog(services: Services, id: string, position: number, length: number): Promise<Buffer> {
  const file = await open(jobLogFile(services, id)).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'ENOENT') throw error;
  });
  if (!file) return Buffer.alloc(0);
  try {
    const { buffer, bytesRead } = await file.read(Buffer.alloc(length + 1), 0, length + 1, position);
    let end = Math.min(bytesRead, length);
    while (end < bytesRead && (buffer.readUInt8(end) & 0b1100_0000) === 0b1000_0000) end -= 1;
    return buffer.subarray(0, end);
  } finally {
    await file.close();
  }
}
