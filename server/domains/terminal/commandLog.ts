import { withoutEscapes } from '@contract/sessions/terminalText';
import type { Context } from '../../engine/requests/context';
import type { Stored } from '../../engine/models/tables';
import { commandValues, LONGEST_OUTPUT } from '../sessions/commands';
import type { Ruling } from '../sessions/outcome';

/** Colours and cursor moves take up much of the raw output. */
const RAW_OUTPUT = 8 * LONGEST_OUTPUT;
const SAVE_DELAY = 500;

/** SQLite would cut the text at a NUL. */
const storable = (text: string): string => text.replace(/[^\P{Cc}\n\t]|\p{Cs}/gu, '');

/** The start of a command's output as plain text, without the prompt that follows it. */
function excerptOf(raw: string): string {
  const lines = storable(withoutEscapes(raw)).split('\n');
  const isWhole = raw.length < RAW_OUTPUT;
  return storable(
    (isWhole ? lines.slice(0, -1) : lines).join('\n').replace(/^\n+/, '').slice(0, LONGEST_OUTPUT),
  ).trimEnd();
}

/** Stores one session's commands. Each is committed before it runs, and gets its output afterwards. */
export class CommandLog {
  private latest: { command: Stored<'commands'>; raw: string } | undefined;
  private timer: NodeJS.Timeout | undefined;
  private count = 0;

  constructor(
    private readonly context: Context,
    private readonly session: Stored<'sessions'>,
    private readonly isKept: boolean,
  ) {}

  /** `answer` stands in for the output of a command that did not run. */
  add(input: string, ruling: Ruling, answer?: string): void {
    this.saveOutput();
    this.latest = undefined;
    if (!this.isKept) return;
    const { session } = this;
    const command = this.context.transaction((now) => {
      now.records('sessions').set(session, { command_amount: (this.count += 1) });
      return now
        .records('commands')
        .insert({ ...commandValues(session, ruling), input: storable(input), output: answer });
    });
    if (answer === undefined) this.latest = { command, raw: '' };
  }

  noteOutput(data: string): void {
    if (!this.latest || this.latest.raw.length >= RAW_OUTPUT) return;
    this.latest.raw += data;
    this.timer ??= setTimeout(() => this.context.services.background.run(() => this.saveOutput()), SAVE_DELAY);
  }

  saveOutput(): void {
    const { latest, timer } = this;
    clearTimeout(timer);
    this.timer = undefined;
    if (latest && timer)
      this.context.transaction((now) => now.records('commands').set(latest.command, { output: excerptOf(latest.raw) }));
  }
}
