import { once } from 'node:events';
import { isIP, type Socket } from 'node:net';
import { addAbortSignal } from 'node:stream';
import { finished } from 'node:stream/promises';
import { setImmediate as nextTurn, setTimeout as pause } from 'node:timers/promises';
import { connect } from 'node:tls';
import { dial } from './dialling';

const TIMEOUT = 30_000;

/** How long a receiver has to outlive the last message, in milliseconds. */
const WATCH = 1000;

export interface SyslogReceiver {
  host: string;
  port: number;
  /** Absent for plain TCP. Without `ca`, the usual authorities count. */
  tls?: { ca?: string };
}

export class SyslogError extends Error {
  constructor(readonly kind: 'hungUp' | 'silent') {
    super(kind);
  }
}

/**
 * Syslog has no acknowledgements, and a write to a dead receiver succeeds. So messages count as received only when
 * `confirm` has resolved; after any failure, all of the connection's have to be sent again.
 */
export class SyslogConnection {
  private isEnding = false;
  private readonly closed: Promise<void>;

  private constructor(
    private readonly socket: Socket,
    private readonly reopen: () => Promise<SyslogConnection>,
  ) {
    socket.setTimeout(TIMEOUT, () => socket.destroy(new SyslogError('silent')));
    socket.prependListener('end', () => this.isEnding || socket.destroy(new SyslogError('hungUp')));
    this.closed = finished(socket.resume());
    this.closed.catch(() => undefined);
  }

  static async open(
    receiver: SyslogReceiver,
    allowed: readonly string[],
    signal: AbortSignal,
  ): Promise<SyslogConnection> {
    const { host, port, tls } = receiver;
    const plain = await dial(host, port, allowed, signal, TIMEOUT);
    const socket = tls
      ? connect({ socket: plain, host, servername: isIP(host) ? undefined : host, ca: tls.ca })
      : plain;
    const connection = new SyslogConnection(addAbortSignal(signal, socket), () =>
      SyslogConnection.open(receiver, allowed, signal),
    );
    if (tls) await once(socket, 'secureConnect');
    return connection;
  }

  /** Each message goes with its length in front (RFC 5425). It resolves when there is room for more. */
  async write(messages: readonly string[]): Promise<void> {
    const frames = messages.map((message) => `${Buffer.byteLength(message)} ${message}`).join('');
    await new Promise((resolve) => this.socket.write(frames, resolve));
    await this.requireOpen();
  }

  /** Rejects if the receiver hangs up within a while. Call it between the last write and `confirm`. */
  async watch(): Promise<void> {
    await pause(WATCH);
    await this.requireOpen();
  }

  /**
   * A receiver answers our close with its own once it has read everything, and with a reset if it quits before that.
   * One that read everything and then died closes too, but takes no further connection.
   */
  async confirm(): Promise<void> {
    await this.end();
    await (await this.reopen()).end();
  }

  destroy(): void {
    this.socket.destroy();
  }

  private end(): Promise<void> {
    this.isEnding = true;
    this.socket.end();
    return this.closed;
  }

  private async requireOpen(): Promise<void> {
    // Takes in what has arrived while this thread was busy.
    await nextTurn();
    if (this.socket.destroyed) await this.closed;
  }
}
