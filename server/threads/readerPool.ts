import type { Answer, Ask, RequestOrder } from './orders';

/** More than a small machine's cores, so that a quick read seldom queues behind slow ones. */
export const MOST_READERS = 4;

/** One for a slow read, and one for everybody else meanwhile. */
const FEWEST_READERS = 2;

/** A further one ends once it has had nothing to do for this long, and gives back its memory. */
export const LONGEST_IDLE = 20_000;

/** Starting a thread takes far longer than most reads, so a short rush starts none. */
const PATIENCE = 100;

export interface ReaderThread {
  ask: Ask;
  end(): Promise<void>;
}

interface Reader extends ReaderThread {
  isLoaded: boolean;
  /** The address that it is answering. */
  busyWith?: string;
  /** The answers that it is still sending, a part at a time. */
  streams: number;
  /** Starts over whenever it has finished something. */
  idleTimer: NodeJS.Timeout;
}

interface Waiting {
  url: string;
  begin(reader: Reader): void;
}

/** Gives each read a thread to itself, and starts more before they are needed. */
export class ReaderPool {
  private readonly readers: Reader[] = [];
  private readonly queue: Waiting[] = [];
  private isClosed = false;
  private shortage: NodeJS.Timeout | undefined;

  constructor(private readonly startThread: () => ReaderThread) {}

  /** Resolves once the new thread takes requests. */
  async add(): Promise<void> {
    const idleTimer = setTimeout(() => this.retire(reader), LONGEST_IDLE).unref();
    const reader: Reader = { ...this.startThread(), isLoaded: false, streams: 0, idleTimer };
    this.readers.push(reader);
    await reader.ask({ kind: 'ping' });
    reader.isLoaded = true;
    this.noteFinished(reader);
  }

  async answer(order: RequestOrder): Promise<Answer | undefined> {
    const reader = await new Promise<Reader>((begin) => {
      this.queue.push({ url: order.request.url, begin });
      this.handOut();
    });
    try {
      const answer = await reader.ask(order);
      if (answer?.stream) {
        reader.streams += 1;
        answer.stream.once('close', () => {
          reader.streams -= 1;
          this.noteFinished(reader);
        });
      }
      return answer;
    } finally {
      reader.busyWith = undefined;
      this.noteFinished(reader);
    }
  }

  /** Starts and ends no further thread. */
  close(): void {
    this.isClosed = true;
    this.watchForShortage();
  }

  private noteFinished(reader: Reader): void {
    reader.idleTimer.refresh();
    this.handOut();
  }

  private retire(reader: Reader): void {
    const spare = this.spareReaders();
    if (this.isClosed || !spare.includes(reader)) return;
    if (spare.length <= FEWEST_READERS) {
      reader.idleTimer.refresh();
      return;
    }
    this.readers.splice(this.readers.indexOf(reader), 1);
    void reader.end();
  }

  private spareReaders(): Reader[] {
    return this.freeReaders().filter(({ streams }) => streams === 0);
  }

  private freeReaders(): Reader[] {
    return this.readers
      .filter(({ isLoaded, busyWith }) => isLoaded && busyWith === undefined)
      .sort((left, right) => left.streams - right.streams);
  }

  private handOut(): void {
    for (let free = this.freeReaders(); free[0]; free = this.freeReaders()) {
      // However many ask the same slow question, they leave the last thread to the others.
      const isLast = free.length === 1;
      const place = this.queue.findIndex(
        ({ url }) => !isLast || this.readers.every(({ busyWith }) => busyWith !== url),
      );
      const [next] = place < 0 ? [] : this.queue.splice(place, 1);
      if (!next) break;
      free[0].busyWith = next.url;
      next.begin(free[0]);
    }
    this.watchForShortage();
  }

  private watchForShortage(): void {
    const { readers } = this;
    // Each takes 30 MB, so the last is for real need.
    const hasSpare =
      readers.length < MOST_READERS - 1 ? this.spareReaders().length >= FEWEST_READERS : this.freeReaders().length > 0;
    if (this.isClosed || hasSpare || readers.length >= MOST_READERS || readers.some(({ isLoaded }) => !isLoaded)) {
      clearTimeout(this.shortage);
      this.shortage = undefined;
      return;
    }
    this.shortage ??= setTimeout(() => {
      this.shortage = undefined;
      void this.add();
    }, PATIENCE).unref();
  }
}
