import { withoutEscapes } from '@contract/sessions/terminalText';
import type { Context } from '../../engine/requests/context';
import { type Stored, type Values } from '../../engine/models/tables';
import { defineWrite } from '../../engine/work/writes';
import { commandValues, LONGEST_OUTPUT } from '../sessions/commands';
import type { Ruling } from '../sessions/outcome';

/** Colours and cursor moves take up much of the raw output. */
const RAW_OUTPUT = 8 * LONGEST_OUTPUT;
const SAVE_DELAY = 500;

/** SQLite would cut the text at a NUL. */
const storable = (text: string): string => text.replace(/[^\P{Cc}\n\t]|\p{Cs}/gu, '');

/** The start of a command's output as plain text, without the prompt that follows it on a terminal. */
function excerptOf(raw: string, hasPrompt: boolean): string {
  const lines = storable(withoutEscapes(raw)).split('\n');
  const isWhole = raw.length < RAW_OUTPUT;
  return storable(
    (isWhole && hasPrompt ? lines.slice(0, -1) : lines).join('\n').replace(/^\n+/, '').slice(0, LONGEST_OUTPUT),
  ).trimEnd();
}

interface NewCommand {
  session: Stored<'sessions'>;
  /** How many the session has had, with this one. */
  count: number;
  values: Values<'commands'>;
}

export const addCommand = defineWrite('addCommand', (context, { session, count, values }: NewCommand) => {
  context.records('sessions').set(session, { command_amount: count });
  return context.records('commands').insert(values);
});

export const storeOutput = defineWrite(
  'storeOutput',
  (context, { command, output }: { command: Stored<'commands'>; output: string }) =>
    context.records('commands').set(command, { output }),
);

/** Stores one session's commands. Each is committed before it runs, and gets its output afterwards. */
export class CommandLog {
  private latest: { command: Stored<'commands'>; raw: string; saved: number } | undefined;
  private timer: NodeJS.Timeout | undefined;
  private count = 0;

  constructor(
    private readonly context: Context,
    private readonly session: Stored<'sessions'>,
    private readonly isKept: boolean,
  ) {}

  /** `answer` stands in for the output of a command that did not run. */
  async add(input: string, ruling: Ruling, answer?: string): Promise<void> {
    if (!this.isKept) return;
    const { session } = this;
    const saved = this.saveOutput();
    this.latest = undefined;
    this.count += 1;
    const values = { ...commandValues(session, ruling), input: storable(input), output: answer };
    const [command] = await Promise.all([addCommand(this.context, { session, count: this.count, values }), saved]);
    if (answer === undefined) this.latest = { command, raw: '', saved: 0 };
  }

  noteOutput(data: string): void {
    if (!this.latest || this.latest.raw.length >= RAW_OUTPUT) return;
    this.latest.raw += data;
    this.timer ??= setTimeout(() => this.context.services.background.run(() => this.saveOutput()), SAVE_DELAY);
  }

  async saveOutput(): Promise<void> {
    const { latest } = this;
    clearTimeout(this.timer);
    this.timer = undefined;
    if (!latest || latest.saved === latest.raw.length) return;
    const { command, raw } = latest;
    await storeOutput(this.context, { command, output: excerptOf(raw, this.session.kind === 'shell') });
    latest.saved = raw.length;
  }
}
