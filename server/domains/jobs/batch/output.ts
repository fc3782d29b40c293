import type { JobLog } from '../queue/log';

const PAUSE = 400;
const LONGEST_LINE = 64 * 1024;

/**
 * Writes several hosts' output to one log while it arrives. Each host's lines are gathered for a moment, so a quick
 * command shows as one block, and a host is named again whenever another has spoken in between.
 */
export class SharedOutput {
  private readonly waiting = new Map<string, { text: string; timer: NodeJS.Timeout | undefined }>();
  private speaker: string | undefined;

  constructor(private readonly log: JobLog) {}

  add(hostname: string, text: string): void {
    const entry = this.waiting.get(hostname) ?? { text: '', timer: undefined };
    this.waiting.set(hostname, entry);
    entry.text += text;
    if (entry.text.length > LONGEST_LINE) this.write(hostname, entry.text.lastIndexOf('\n') + 1 || Infinity);
    else entry.timer ??= setTimeout(() => this.write(hostname, entry.text.lastIndexOf('\n') + 1), PAUSE);
  }

  /** The caller goes on to log how the host ended. */
  end(hostname: string): void {
    this.write(hostname, Infinity);
    this.speaker = undefined;
  }

  private write(hostname: string, length: number): void {
    const entry = this.waiting.get(hostname);
    if (!entry) return;
    const text = entry.text.slice(0, length);
    clearTimeout(entry.timer);
    this.waiting.set(hostname, Object.assign(entry, { text: entry.text.slice(text.length), timer: undefined }));
    if (text === '' || this.log.isFull) return;
    if (this.speaker !== hostname) this.log.line(hostname, 'heading');
    this.speaker = hostname;
    this.log.output(text);
  }
}
