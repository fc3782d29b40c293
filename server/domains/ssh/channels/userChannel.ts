import { setMaxListeners } from 'node:events';
import type { ServerChannel } from 'ssh2';
import type { TerminalSize } from '@contract/sessions/terminal';
import { Outlet, sendExit } from '../../../adapters/sshChannels';
import type { Exit } from '../../terminal/hostChannels';
import type { PickerScreen } from '../visit';
import { printable } from '../words';
import { Inlet } from './inlet';

const INTERRUPT = 0x03;

/** What the client asked for before it started a shell or a command. */
export interface Wishes {
  pty?: TerminalSize & { term: string };
  env: Record<string, string>;
}

/** The user's end of a shell, a command or a transfer. */
export class UserChannel {
  readonly output: Outlet;
  readonly resizeListeners = new Set<() => void>();
  /** It is told of the signals that the client sends. */
  onSignal: ((name: string) => void) | undefined;
  private readonly stopping = new AbortController();
  private inlet: Inlet | undefined;

  /** `gone` aborts once the client has closed the channel. */
  constructor(
    private readonly channel: ServerChannel,
    readonly wishes: Wishes,
    gone: AbortSignal,
  ) {
    setMaxListeners(0, this.stopped);
    this.output = new Outlet(channel, gone);
    this.stopWith(gone);
  }

  /** Aborts when the work has to stop. Where its reason is an `Ending`, the user is still there to be told. */
  get stopped(): AbortSignal {
    return this.stopping.signal;
  }

  /** Until it is first used, what the client sends stays in the channel, and so does its end. */
  get input(): Inlet {
    return (this.inlet ??= new Inlet(this.channel, this.stopped));
  }

  get screen(): PickerScreen | undefined {
    const { pty } = this.wishes;
    if (!pty) return undefined;
    return {
      stream: this.channel,
      size: () => pty,
      onResize: (listener) => {
        this.resizeListeners.add(listener);
        return () => this.resizeListeners.delete(listener);
      },
    };
  }

  stop(reason?: unknown): void {
    this.stopping.abort(reason);
  }

  stopWith(cause: AbortSignal): void {
    if (cause.aborted) this.stop(cause.reason);
    else cause.addEventListener('abort', () => this.stop(cause.reason), { signal: this.stopped });
  }

  /** With a terminal, Ctrl C arrives as a key. While nothing runs on the host yet, it means giving up. */
  heedInterrupts(isHeeded: boolean): void {
    const look = (keys: Buffer): void => {
      if (keys.includes(INTERRUPT)) this.stop();
    };
    if (this.wishes.pty) this.input.observer = isHeeded ? look : undefined;
  }

  /** Words of ours, on standard error. */
  say(message: string): void {
    const end = this.wishes.pty ? '\r\n' : '\n';
    void this.output.writeError(Buffer.from(message.split('\n').map(printable).join(end) + end));
  }

  /** The exit status follows all that was written. */
  async finish(exit: Exit): Promise<void> {
    this.stop();
    await this.output.end();
    sendExit(this.channel, exit);
    this.channel.resume().close();
  }
}
