import iconv from 'iconv-lite';
import type { ServerFrame, TerminalSize } from '@contract/sessions/terminal';

import type { Services } from '../../engine/requests/context';
import type { Connection } from '../../engine/requests/route';
import type { Stored } from '../../engine/models/tables';
import { untilStored } from '../../engine/work/untilStored';
import { isDiskFull } from '../../storage/disk';
import type { Ruling } from '../sessions/outcome';
import { type EndReason, terminationEvent } from '../sessions/sessions';
import { ownTerminal } from '../sessions/terminals';
import { lapseOf, loggedPass, type Pass, REVIEW_INTERVAL, sendFrame } from './admission';
import { CommandGate, type GateSession } from './commandGate';
import { CommandLine } from './commandLine';
import { CommandLog } from './commandLog';
import { LARGEST_RECORDING, Recording } from './recording';
import { Screen } from './screen';
import { addSession, finishSession } from './sessionRecords';
import type { Shell } from './shell';

/** How far the host may run ahead of the browser. It keeps Ctrl+C quick, and memory small. */
const MOST_UNDRAWN = 256 * 1024;
/** What somebody who starts watching is shown of the past. */
const RECENT_OUTPUT = 128 * 1024;
const MOST_UNSENT = 8 * 1024 * 1024;

const COLOURS = { refusal: 31, notice: 33 };

const live = new WeakMap<Services, Map<string, LiveSession>>();

export function liveSessions(services: Services): Map<string, LiveSession> {
  const sessions = live.get(services) ?? new Map<string, LiveSession>();
  live.set(services, sessions);
  return sessions;
}

/** Joins a browser to a shell, and records what passes between them. */
export class LiveSession implements GateSession {
  private readonly ending = new AbortController();
  private readonly watchers = new Set<Connection>();
  private readonly screen: Screen;
  private readonly line: CommandLine;
  private readonly gate: CommandGate;
  private readonly commands: CommandLog;
  private readonly charset: string;
  private recording: Recording | undefined;
  private recent = '';
  private undrawn = 0;
  private lastActive: number;
  private resumeTimer: NodeJS.Timeout | undefined;

  static async open(pass: Pass, connection: Connection, shell: Shell, size: TerminalSize): Promise<LiveSession> {
    const { context } = pass;
    const hasReplay = context.lookup('replayStorages', ownTerminal(context).replay_storage)?.type !== 'null';
    const record = await addSession(context, { ...loggedPass(pass), has_replay: hasReplay });
    return new LiveSession(pass, record, connection, shell, size);
  }

  private constructor(
    readonly pass: Pass,
    readonly record: Stored<'sessions'>,
    private readonly connection: Connection,
    private readonly shell: Shell,
    private size: TerminalSize,
  ) {
    const { context, asset } = pass;
    const keepsCommands = context.lookup('commandStorages', ownTerminal(context).command_storage)?.type !== 'null';
    this.charset = context.lookup('platforms', asset.platform)?.charset ?? 'utf8';
    this.screen = new Screen(size);
    this.line = new CommandLine(this.screen, shell.latency);
    this.gate = new CommandGate(this, this.line);
    this.commands = new CommandLog(context, this.record, keepsCommands);
    this.lastActive = this.record.date_start;
  }

  get ended(): AbortSignal {
    return this.ending.signal;
  }

  /** Resolves, once the session is over and stored as such, with what to tell the user. */
  async run(givenUp: AbortSignal): Promise<string> {
    const { record, pass, shell } = this;
    const { services, t } = pass.context;
    const decoder = new TextDecoder(this.charset);
    const onTerminated = (name: string): void => this.end('terminated', t('ended.terminated', { name }));
    const onGivenUp = (): void => this.end(services.background.signal.aborted ? 'interrupted' : 'left');
    const timer = setInterval(() => this.guarded(() => this.review()), REVIEW_INTERVAL);
    liveSessions(services).set(record.id, this);
    services.events.on(terminationEvent(record.id), onTerminated);
    givenUp.addEventListener('abort', onGivenUp);
    this.guarded(() => (this.recording = record.has_replay ? new Recording(services, record, this.size) : undefined));
    sendFrame(this.connection, { type: 'ready', id: record.id });
    shell.channel
      .on('data', (chunk: Buffer) => this.guarded(() => this.receive(decoder.decode(chunk, { stream: true }))))
      .once('close', () => this.end('closed'))
      .resume();
    if (givenUp.aborted) onGivenUp();

    if (!this.ended.aborted) await new Promise((resolve) => this.ended.addEventListener('abort', resolve));
    const { reason, message } = this.ended.reason as { reason: EndReason; message: string };
    clearInterval(timer);
    clearTimeout(this.resumeTimer);
    liveSessions(services).delete(record.id);
    services.events.off(terminationEvent(record.id), onTerminated);
    for (const watcher of this.watchers) {
      sendFrame(watcher, { type: 'ended', message });
      watcher.close();
    }
    this.recording?.close();
    const ending = { end_reason: reason, date_end: this.now(), has_replay: this.recording !== undefined };
    const store = (): Promise<unknown> =>
      Promise.all([this.commands.saveOutput(), finishSession(pass.context, { session: record, ...ending })]);
    await store().catch((error: unknown) => {
      if (!isDiskFull(error)) throw error;
      // The user is told now, and does not wait for room.
      services.background.run(() => untilStored(services, store));
    });
    return message;
  }

  async type(keys: string): Promise<void> {
    if (this.ended.aborted || this.shell.channel.writableLength > MOST_UNSENT) return;
    this.lastActive = this.now();
    await this.gate.take(keys).catch((error: unknown) => this.fail(error));
  }

  resize(size: TerminalSize): void {
    this.guarded(() => {
      this.size = size;
      this.screen.resize(size);
      this.shell.channel.setWindow(size.rows, size.columns, 0, 0);
      this.recording?.add(this.now(), 'r', `${size.columns}x${size.rows}`);
      this.tellWatchers({ type: 'resize', ...size });
    });
  }

  noteDrawn(length: number): void {
    this.undrawn = Math.max(0, this.undrawn - length);
  }

  addWatcher(watcher: Connection): void {
    sendFrame(watcher, { type: 'ready', id: this.record.id });
    sendFrame(watcher, { type: 'resize', ...this.size });
    sendFrame(watcher, { type: 'output', data: this.recent.slice(-RECENT_OUTPUT) });
    this.watchers.add(watcher);
    watcher.closed.addEventListener('abort', () => this.watchers.delete(watcher));
  }

  review(): void {
    if (this.gate.isWaitingForReview) this.lastActive = this.now();
    const lapse = lapseOf(this.pass, this.lastActive);
    if (lapse) this.end(lapse);
  }

  sendKeys(keys: string): void {
    if (keys && !this.ended.aborted) this.shell.channel.write(iconv.encode(keys, this.charset));
  }

  say(message: string, tone: keyof typeof COLOURS): void {
    // A name in the message must not steer the terminal.
    if (!this.ended.aborted) this.show(`\r\n\x1b[${COLOURS[tone]}m${message.replace(/\p{Cc}/gu, ' ')}\x1b[0m `);
  }

  async logCommand(input: string, ruling: Ruling, answer?: string): Promise<void> {
    await this.commands.add(input, ruling, answer);
    if (!this.ended.aborted) this.recording?.add(this.now(), 'm', input);
  }

  private now(): number {
    return this.pass.context.services.clock();
  }

  private end(reason: EndReason, message?: string): void {
    if (this.ended.aborted) return;
    const text = message ?? this.pass.context.t(`ended.${reason}`);
    this.ending.abort({ reason, message: text });
  }

  /** A session that cannot be recorded or judged must not go on. */
  private fail(error: unknown): void {
    this.end(isDiskFull(error) ? 'disk_full' : 'failed');
    this.pass.context.services.background.onFailure(error);
  }

  private guarded(work: () => unknown): void {
    try {
      if (!this.ended.aborted) work();
    } catch (error) {
      this.fail(error);
    }
  }

  private receive(data: string): void {
    this.lastActive = this.now();
    this.line.noteOutput(data);
    this.commands.noteOutput(data);
    this.show(data);
    if ((this.recording?.size ?? 0) > LARGEST_RECORDING)
      this.end('failed', this.pass.context.t('ended.tooLarge', { megabytes: LARGEST_RECORDING / 1024 / 1024 }));
    this.holdBackHost();
  }

  private show(data: string): void {
    this.recording?.add(this.now(), 'o', data);
    this.screen.write(data);
    this.recent = (this.recent.length > 2 * RECENT_OUTPUT ? this.recent.slice(-RECENT_OUTPUT) : this.recent) + data;
    this.undrawn += data.length;
    sendFrame(this.connection, { type: 'output', data });
    this.tellWatchers({ type: 'output', data });
  }

  /** A watcher who cannot keep up is dropped, and never slows the user. */
  private tellWatchers(frame: ServerFrame): void {
    for (const watcher of this.watchers) {
      if (watcher.backlog > MOST_UNSENT) watcher.close();
      else sendFrame(watcher, frame);
    }
  }

  private holdBackHost(): void {
    const { channel } = this.shell;
    clearTimeout(this.resumeTimer);
    if (Math.max(this.undrawn, this.connection.backlog, this.screen.backlog) < MOST_UNDRAWN)
      return void channel.resume();
    channel.pause();
    this.resumeTimer = setTimeout(() => this.holdBackHost(), 10);
  }
}
