// What ssh2's channels lack.
import type { Duplex } from 'node:stream';
import type { Channel } from 'ssh2';

interface Protocol {
  exitStatus(channel: number, code: number): void;
  exitSignal(channel: number, signal: string, hasDumped: boolean, words: string): void;
  signal(channel: number, signal: string): void;
}

interface Inner {
  _client: { _protocol: Protocol; _sock: Duplex };
  outgoing: { id: number; state: string };
  incoming: { window: number };
  _chunk: unknown;
  _chunkcb: unknown;
  _chunkErr: unknown;
  _chunkcbErr: unknown;
}

const inside = (channel: object): Inner => channel as Inner;

/** Those that SSH has a name for. */
const SIGNALS = /^(?:SIG)?(ABRT|ALRM|FPE|HUP|ILL|INT|KILL|PIPE|QUIT|SEGV|TERM|USR1|USR2)$/;

/** How much may wait in a connection's socket. PuTTY offers a window of 2 GB, so the window alone bounds nothing. */
const MOST_UNSENT = 512 * 1024;

const BULK = 8 * 1024;

const isOpen = (channel: Channel): boolean => ['open', 'eof'].includes(inside(channel).outgoing.state);

/** The library would keep all that a client sends beyond the window. This drops its connection instead. */
export function keptToWindow<Kind extends Channel>(channel: Kind): Kind {
  const { incoming, _client } = inside(channel);
  const push = channel.push.bind(channel);
  channel.push = (piece: Buffer | null): boolean => {
    if (incoming.window >= 0 || piece === null) return push(piece);
    _client._sock.destroy();
    return false;
  };
  return channel;
}

/** Also after the end of the input, when the library would drop it. */
export function sendSignal(channel: Channel, signal: string): void {
  const { _client, outgoing } = inside(channel);
  if (isOpen(channel) && SIGNALS.test(signal)) _client._protocol.signal(outgoing.id, signal);
}

/** Also after the end of the output. */
export function sendExit(channel: Channel, exit: { code: number } | { signal: string }): void {
  const { _client, outgoing } = inside(channel);
  if (!isOpen(channel)) return;
  if ('code' in exit) _client._protocol.exitStatus(outgoing.id, exit.code);
  else if (SIGNALS.test(exit.signal)) _client._protocol.exitSignal(outgoing.id, exit.signal, false, '');
}

/** Under a jump, a connection's socket is a channel of another connection. */
function socketsUnder(channel: object): Duplex[] {
  const socket = inside(channel)._client._sock;
  return '_client' in socket ? [socket, ...socketsUnder(socket)] : [socket];
}

const isFull = (socket: Duplex): boolean => socket.writableLength > MOST_UNSENT && socket.writableNeedDrain;

/** The packets of one turn leave in one system call. A key's echo is small, and is not held back. */
function gather(socket: Duplex | undefined, piece: Buffer): void {
  if (!socket || piece.length < BULK || socket.writableCorked > 0) return;
  socket.cork();
  setImmediate(() => socket.uncork());
}

const draining = new WeakMap<Duplex, Promise<void>>();

/** All of a socket's channels share one listener. */
function drainOf(socket: Duplex): Promise<void> {
  const drained =
    draining.get(socket) ??
    new Promise((resolve) =>
      socket.once('drain', () => {
        draining.delete(socket);
        resolve();
      }),
    );
  draining.set(socket, drained);
  return drained;
}

/**
 * Writes to a channel in order, one piece at a time. The library keeps a piece that had to wait for the window even
 * after it was sent, and would send it again when standard error has to wait.
 */
export class Outlet {
  /** Bytes that are not sent yet. */
  backlog = 0;
  private readonly sockets: Duplex[];
  private last = Promise.resolve();
  private stopWaiting: (() => void) | undefined;

  /** Once `closed` aborts, whatever is written is dropped. */
  constructor(
    private readonly channel: Channel,
    private readonly closed: AbortSignal,
  ) {
    this.sockets = socketsUnder(channel);
    closed.addEventListener('abort', () => this.stopWaiting?.());
  }

  /** Resolves once there is room for more. Nothing comes between the pieces of one call. */
  write(...pieces: Buffer[]): Promise<void> {
    return this.enqueue(this.channel, pieces);
  }

  writeError(piece: Buffer): Promise<void> {
    return this.enqueue(this.channel.stderr as Duplex, [piece]);
  }

  /** Says that nothing more follows, after all that was written. The other direction stays open. */
  end(): Promise<void> {
    return (this.last = this.last.then(() => this.channel.eof()));
  }

  private enqueue(stream: Duplex, pieces: Buffer[]): Promise<void> {
    for (const piece of pieces) this.backlog += piece.length;
    return (this.last = this.last.then(async () => {
      for (const piece of pieces) {
        await this.send(stream, piece);
        this.backlog -= piece.length;
      }
    }));
  }

  private async send(stream: Duplex, piece: Buffer): Promise<void> {
    const inner = inside(this.channel);
    if (this.closed.aborted || inner.outgoing.state !== 'open' || !stream.writable) return;
    gather(this.sockets.at(-1), piece);
    await new Promise<void>((resolve) => {
      this.stopWaiting = resolve;
      stream.write(piece, () => resolve());
    });
    inner._chunk = inner._chunkcb = inner._chunkErr = inner._chunkcbErr = undefined;
    const socket = this.sockets.find(isFull);
    if (!socket || this.closed.aborted) return;
    await new Promise<void>((resolve) => {
      this.stopWaiting = resolve;
      void drainOf(socket).then(resolve);
    });
  }
}
