import type { Readable } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';

/** With this much in hand, the stream is paused, and its channel's window closes. */
const MOST_UNREAD = 256 * 1024;

/** In milliseconds. What has arrived may be a hundred thousand lines or requests, and others wait meanwhile. */
const LONGEST_TURN = 10;

/** Reads a stream in the pieces that arrived, without copying them, and never closes it. One reader at a time. */
export class Inlet {
  /** Sees each piece as it arrives, and takes nothing away. */
  observer: ((piece: Buffer) => void) | undefined;
  private readonly pieces: Buffer[] = [];
  private unread = 0;
  private turnStart = performance.now();
  private hasEnded: boolean;
  private wake: (() => void) | undefined;

  /** Once `closed` aborts, it reads as ended. */
  constructor(
    private readonly stream: Readable,
    private readonly closed: AbortSignal,
  ) {
    const end = (): void => this.end();
    this.hasEnded = stream.readableEnded;
    closed.addEventListener('abort', end);
    stream.once('end', end).on('data', (piece: Buffer) => {
      if (closed.aborted) return;
      this.observer?.(piece);
      this.pieces.push(piece);
      this.unread += piece.length;
      if (this.unread > MOST_UNREAD) stream.pause();
      this.wake?.();
    });
    stream.resume();
  }

  /** Undefined at the end. */
  async next(most = Infinity): Promise<Buffer | undefined> {
    if (this.pieces.length > 0 && performance.now() - this.turnStart > LONGEST_TURN) {
      await nextTurn();
      this.turnStart = performance.now();
    }
    while (this.pieces.length === 0 && !this.hasEnded && !this.closed.aborted) {
      this.stream.resume();
      await new Promise<void>((resolve) => (this.wake = resolve));
    }
    const piece = this.closed.aborted ? undefined : this.pieces.shift();
    if (!piece) return undefined;
    this.unread -= piece.length;
    if (piece.length <= most) return piece;
    this.putBack(piece.subarray(most));
    return piece.subarray(0, most);
  }

  /** Undefined where the stream ends first. */
  async take(length: number): Promise<Buffer[] | undefined> {
    const taken: Buffer[] = [];
    for (let missing = length; missing > 0;) {
      const piece = await this.next(missing);
      if (!piece) return undefined;
      taken.push(piece);
      missing -= piece.length;
    }
    return taken;
  }

  /** The next bytes, which stay to be read. Undefined where the stream ends first. */
  async peek(length: number): Promise<Buffer | undefined> {
    const seen: Buffer[] = [];
    for (let missing = length; missing > 0;) {
      const piece = await this.next();
      if (!piece) return undefined;
      seen.push(piece);
      missing -= piece.length;
    }
    for (const piece of seen.toReversed()) this.putBack(piece);
    return Buffer.concat(seen, length);
  }

  /** Up to and with the next `byte`. It lacks that where the stream ends, or `most` bytes have come, first. */
  async until(byte: number, most: number): Promise<Buffer> {
    const taken: Buffer[] = [];
    for (let length = 0; length < most;) {
      const piece = await this.next(most - length);
      if (!piece) break;
      const end = piece.indexOf(byte) + 1;
      if (end > 0 && end < piece.length) this.putBack(piece.subarray(end));
      taken.push(end > 0 ? piece.subarray(0, end) : piece);
      if (end > 0) break;
      length += piece.length;
    }
    return Buffer.concat(taken);
  }

  /** Hands over each piece until the end, and waits for each to be dealt with. */
  async each(deal: (piece: Buffer) => unknown): Promise<void> {
    for (let piece = await this.next(); piece; piece = await this.next()) await deal(piece);
  }

  /** From now on it reads as ended, once what has arrived is read. */
  end(): void {
    this.hasEnded = true;
    this.wake?.();
  }

  putBack(piece: Buffer): void {
    this.pieces.unshift(piece);
    this.unread += piece.length;
  }
}
