import iconv from 'iconv-lite';
import type { TerminalSize } from '@contract/sessions/terminal';
import type { Stored } from '../../engine/models/tables';
import type { Ruling } from '../sessions/outcome';
import type { EndReason } from '../sessions/sessions';
import { charsetOf } from '../hosts/charset';
import type { Pass } from './admission';
import { CommandGate, type GateSession } from './commandGate';
import { whenAborted } from './ending';
import type { Exit, HostChannel } from './hostChannels';
import type { OpenSession } from './openSession';
import { CANCEL_ZMODEM, ZmodemWatch } from './zmodem';

/** How far the host may run ahead of the user's screen. It keeps Ctrl+C quick, and memory small. */
const MOST_UNDRAWN = 256 * 1024;
const MOST_UNSENT = 8 * 1024 * 1024;

const COLOURS = { refusal: 31, notice: 33 };

/** The user's own terminal, in a browser or behind an SSH client. */
export interface Viewer {
  show(text: string): void;
  /** How much of what it was given it has not taken yet. */
  readonly backlog: number;
}

/** Joins a user's terminal to one on a host, and judges and records what passes between them. */
export class LiveSession implements GateSession {
  readonly pass: Pass;
  readonly record: Stored<'sessions'>;
  readonly ended: AbortSignal;
  private readonly gate: CommandGate;
  private readonly zmodem = new ZmodemWatch();
  private readonly charset: string;
  private resumeTimer: NodeJS.Timeout | undefined;

  constructor(
    private readonly session: OpenSession,
    private readonly host: HostChannel & { command?: string },
    private readonly viewer: Viewer,
    size: TerminalSize,
  ) {
    const { context, asset } = session.pass;
    this.pass = session.pass;
    this.record = session.record;
    this.ended = session.ended;
    this.charset = charsetOf(asset, context);
    this.gate = new CommandGate(this, size, host);
    session.isBusy = (): boolean => this.gate.isWaitingForReview;
  }

  /** Resolves once the session is over and stored as such. `exit` is there where the host's program ended it. */
  async run(): Promise<{ reason: EndReason; message: string; exit?: Exit }> {
    const { session } = this;
    const { channel } = this.host;
    const decoder = new TextDecoder(this.charset);
    let exit: Exit | undefined;
    void this.host.exit.then((status) => (exit = status));
    channel
      .on('data', (chunk: Buffer) => session.guarded(() => this.receive(decoder.decode(chunk, { stream: true }))))
      .once('close', () => session.end('closed'))
      .resume();
    channel.stderr.resume();
    await whenAborted(this.ended);
    clearTimeout(this.resumeTimer);
    channel.resume().close();
    const { reason, message } = await session.finished;
    return { reason, message, exit: reason === 'closed' ? exit : undefined };
  }

  async type(keys: string): Promise<void> {
    if (this.ended.aborted || this.host.channel.writableLength > MOST_UNSENT) return;
    this.session.touch();
    await this.gate.take(keys).catch((error: unknown) => this.session.fail(error));
  }

  resize(size: TerminalSize): void {
    this.session.guarded(() => {
      this.gate.line.screen.resize(size);
      this.host.channel.setWindow(size.rows, size.columns, 0, 0);
      this.session.resize(size);
    });
  }

  review(): void {
    this.session.review();
  }

  fail(error: unknown): void {
    this.session.fail(error);
  }

  sendKeys(keys: string): void {
    if (keys && !this.ended.aborted) this.host.channel.write(iconv.encode(keys, this.charset));
  }

  say(message: string, tone: keyof typeof COLOURS): void {
    // A name in the message must not steer the terminal.
    if (!this.ended.aborted) this.show(`\r\n\x1b[${COLOURS[tone]}m${message.replace(/\p{Cc}/gu, ' ')}\x1b[0m `);
  }

  logCommand(input: string, ruling: Ruling, answer?: string): Promise<void> {
    return this.session.logCommand(input, ruling, answer);
  }

  private receive(output: string): void {
    const { text: data, isOffered } = this.zmodem.read(output);
    this.session.touch();
    this.session.commands.noteOutput(this.gate.line.noteOutput(data));
    this.show(data);
    if (isOffered) this.refuseZmodem();
    this.holdBackHost();
  }

  private refuseZmodem(): void {
    this.sendKeys(CANCEL_ZMODEM);
    this.say(this.pass.context.t('terminal.noZmodem'), 'refusal');
    this.show('\r\n');
  }

  private show(data: string): void {
    this.session.show(data);
    // What could not be recorded is not shown.
    if (!this.ended.aborted) this.viewer.show(data);
  }

  private holdBackHost(): void {
    const { channel } = this.host;
    clearTimeout(this.resumeTimer);
    if (Math.max(this.viewer.backlog, this.gate.line.screen.backlog) < MOST_UNDRAWN) return void channel.resume();
    channel.pause();
    this.resumeTimer = setTimeout(() => this.holdBackHost(), 10);
  }
}
