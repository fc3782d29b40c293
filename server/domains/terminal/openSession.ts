import { maskCredentials } from '@contract/sessions/maskCredentials';
import { hasScreen, type SessionKind } from '@contract/sessions/sessions';
import type { TerminalSize } from '@contract/sessions/terminal';
import type { Services } from '../../engine/requests/context';
import type { Stored } from '../../engine/models/tables';
import { untilStored } from '../../engine/work/untilStored';
import { isDiskFull } from '../../storage/disk';
import { HostFailure } from '../hosts/failure';
import type { Ruling } from '../sessions/outcome';
import type { EndReason } from '../sessions/sessions';
import { ownTerminal } from '../sessions/terminals';
import { lapseOf, loggedPass, type Pass, REVIEW_INTERVAL } from './admission';
import { Audience } from './audience';
import type { JudgedSession } from './clearance';
import { CommandLog } from './commandLog';
import { Ending, endingFor, endingOf, whenAborted } from './ending';
import { LARGEST_RECORDING, Recording } from './recording';
import { addSession, finishSession } from './sessionRecords';

/** What the output of commands without a terminal is replayed on. */
const PLAIN_SIZE: TerminalSize = { columns: 120, rows: 40 };

const open = new WeakMap<Services, Map<string, OpenSession>>();

/** This thread's, by id. */
export function openSessions(services: Services): Map<string, OpenSession> {
  const sessions = open.get(services) ?? new Map<string, OpenSession>();
  open.set(services, sessions);
  return sessions;
}

/** A host that turns the work away leaves a failed session behind. */
export async function noteFailure(pass: Pass, kind: SessionKind, error: unknown): Promise<void> {
  const { context, from } = pass;
  const failed = { is_success: false, is_finished: true, end_reason: 'failed' } as const;
  const values = { ...loggedPass(pass), ...failed, kind, login_from: from, date_end: context.services.clock() };
  if (error instanceof HostFailure) await addSession(context, { values, tickets: pass.tickets });
}

export async function notingFailure<Result>(pass: Pass, kind: SessionKind, work: Promise<Result>): Promise<Result> {
  return work.catch(async (error: unknown) => {
    await noteFailure(pass, kind, error);
    throw error;
  });
}

/** A session of any kind, for as long as it is under Live: its record, commands, recording and watchers. */
export class OpenSession implements JudgedSession {
  readonly commands: CommandLog;
  readonly audience: Audience;
  /** Resolves once the session is over and stored as such. */
  readonly finished: Promise<Ending>;
  /** Whether it waits for something other than its user, and so is not idle. */
  isBusy = (): boolean => false;
  private recording: Recording | undefined;
  private lastActive: number;

  /** The signal ends it. */
  static async open(pass: Pass, kind: SessionKind, signal: AbortSignal, size = PLAIN_SIZE): Promise<OpenSession> {
    const { context, from } = pass;
    const keepsReplays = context.lookup('replayStorages', ownTerminal(context).replay_storage)?.type !== 'null';
    const values = { kind, login_from: from, has_replay: keepsReplays && hasScreen(kind) };
    // It listens first, as the row can be terminated as soon as it is there.
    const ending = endingOf(pass, signal);
    try {
      return new OpenSession(
        pass,
        await addSession(context, { values: { ...loggedPass(pass), ...values }, tickets: pass.tickets }),
        ending,
        size,
      );
    } catch (error) {
      ending.abort();
      throw error;
    }
  }

  private constructor(
    readonly pass: Pass,
    readonly record: Stored<'sessions'>,
    private readonly ending: AbortController,
    size: TerminalSize,
  ) {
    const { context } = pass;
    const { services } = context;
    const keepsCommands = context.lookup('commandStorages', ownTerminal(context).command_storage)?.type !== 'null';
    this.commands = new CommandLog(context, record, keepsCommands);
    this.audience = new Audience(record.id, size);
    this.lastActive = record.date_start;
    this.guarded(() => (this.recording = record.has_replay ? new Recording(services, record, size) : undefined));
    this.finished = this.last();
    services.background.run(() => this.finished);
  }

  /** Its reason is an `Ending`. */
  get ended(): AbortSignal {
    return this.ending.signal;
  }

  /** Notes that it is not idle. */
  touch(): void {
    this.lastActive = this.now();
  }

  review(): void {
    if (this.isBusy()) this.touch();
    const lapse = lapseOf(this.pass, this.lastActive);
    if (lapse) this.end(lapse);
  }

  /** Records what the user is shown, and passes it on to those who watch. */
  show(text: string): void {
    this.guarded(() => {
      this.recording?.add(this.now(), 'o', text);
      this.audience.show(text);
      if ((this.recording?.size ?? 0) > LARGEST_RECORDING)
        this.end('failed', this.pass.context.t('ended.tooLarge', { megabytes: LARGEST_RECORDING / 1024 / 1024 }));
    });
  }

  resize(size: TerminalSize): void {
    this.guarded(() => {
      this.recording?.add(this.now(), 'r', `${size.columns}x${size.rows}`);
      this.audience.resize(size);
    });
  }

  async logCommand(input: string, ruling: Ruling, answer?: string): Promise<void> {
    this.touch();
    await this.commands.add(input, ruling, answer);
    if (!this.ended.aborted) this.recording?.add(this.now(), 'm', maskCredentials(input));
  }

  end(reason: EndReason, message?: string): void {
    this.ending.abort(message === undefined ? endingFor(this.pass.context, reason) : new Ending(reason, message));
  }

  /** A session that cannot be recorded or judged must not go on. */
  fail(error: unknown): void {
    this.end(isDiskFull(error) ? 'disk_full' : 'failed');
    this.pass.context.services.background.onFailure(error);
  }

  guarded(work: () => unknown): void {
    try {
      if (!this.ended.aborted) work();
    } catch (error) {
      this.fail(error);
    }
  }

  private now(): number {
    return this.pass.context.services.clock();
  }

  private async last(): Promise<Ending> {
    const { record } = this;
    const { context } = this.pass;
    const { services } = context;
    const timer = setInterval(() => this.guarded(() => this.review()), REVIEW_INTERVAL);
    openSessions(services).set(record.id, this);
    await whenAborted(this.ended);
    const ending = this.ended.reason as Ending;
    clearInterval(timer);
    openSessions(services).delete(record.id);
    this.audience.dismiss(ending.message);
    this.recording?.close();
    const values = { end_reason: ending.reason, date_end: this.now(), has_replay: this.recording !== undefined };
    const store = (): Promise<unknown> =>
      Promise.all([
        this.commands.saveOutput(),
        finishSession(context, { session: record, recording: this.recording?.written, ...values }),
      ]);
    await store().catch((error: unknown) => {
      // The user is told now, and does not wait for room.
      if (isDiskFull(error)) services.background.run(() => untilStored(services, store));
      else services.background.onFailure(error);
    });
    return ending;
  }
}
