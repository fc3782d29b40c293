import { Worker } from 'node:worker_threads';
import { type Database, type StoredRow } from './database';
import type { Answer, Order } from './readerThread';
import type { Sql } from './sql';

/** More than a small machine's cores, so that a quick read seldom queues behind slow ones. */
const MOST_THREADS = 4;
const IDLE_TIME = 60_000;

/** Each long result has a thread of its own, for as long as its taker needs. */
export const MOST_STREAMS = 8;

export class TooManyStreams extends Error {}

/** A thread keeps one batch at most, so a small heap spares the process's memory. */
const HEAP = { maxYoungGenerationSizeMb: 4 };

class Thread {
  readonly ended: Promise<void>;
  hasEnded = false;
  idleTimer?: NodeJS.Timeout;
  private readonly worker: Worker;
  private readonly listeners: ((answer: Answer) => void)[] = [];

  constructor(script: string, file: string) {
    this.worker = new Worker(script, { workerData: file, resourceLimits: HEAP });
    let cause = 'The reader thread has ended';
    this.worker.on('message', (answer: Answer) => this.listeners.shift()?.(answer));
    this.worker.on('error', (error) => (cause = String(error)));
    this.ended = new Promise((resolve) =>
      this.worker.on('exit', () => {
        this.hasEnded = true;
        for (const listener of this.listeners.splice(0)) listener({ failure: cause });
        resolve();
      }),
    );
  }

  /** Never rejects, so an answer can be asked for before anybody waits for it. */
  ask(order: Order): Promise<Answer> {
    if (this.hasEnded) return Promise.resolve({ failure: 'The reader thread has ended' });
    this.worker.postMessage(order);
    return new Promise((resolve) => this.listeners.push(resolve));
  }

  end(): Promise<void> {
    clearTimeout(this.idleTimer);
    this.worker.postMessage({ kind: 'end' } satisfies Order);
    return this.ended;
  }
}

function rowsOf(answer: Answer): StoredRow[] {
  if ('failure' in answer) throw new Error(answer.failure);
  return answer.rows.map((values) => {
    const row: StoredRow = {};
    answer.columns.forEach((name, index) => (row[name] = values[index] ?? null));
    return row;
  });
}

/**
 * SQLite calls block, so reads that may take long run in threads. A thread sees only what has been committed.
 * Without `script`, the built readerThread.ts, the same reads run on the calling thread.
 */
export class Readers {
  private readonly threads = new Set<Thread>();
  private readonly idle: Thread[] = [];
  private readonly queue: (() => void)[] = [];
  private busy = 0;
  private streams = 0;

  constructor(
    private readonly database: Database,
    private readonly script?: string,
  ) {}

  async all(query: Sql): Promise<StoredRow[]> {
    if (!this.script) return this.database.all(query);
    const order: Order = { kind: 'read', text: query.text, parameters: query.parameters };
    // Whoever finishes hands their place straight to the next in line.
    if (this.busy < MOST_THREADS) this.busy += 1;
    else await new Promise<void>((resolve) => this.queue.push(resolve));
    let thread: Thread | undefined;
    try {
      thread = this.idle.pop() ?? this.start(this.script);
      clearTimeout(thread.idleTimer);
      return rowsOf(await thread.ask(order));
    } finally {
      if (thread && !thread.hasEnded) this.rest(thread);
      const next = this.queue.shift();
      if (next) next();
      else this.busy -= 1;
    }
  }

  /** Reads a result of any size from one view of the data. A slow taker holds up nobody else. */
  async *batches(query: Sql, size: number): AsyncGenerator<StoredRow[]> {
    if (this.streams >= MOST_STREAMS) throw new TooManyStreams();
    this.streams += 1;
    try {
      yield* this.script ? this.batchesInThread(this.script, query, size) : this.batchesInPlace(query, size);
    } finally {
      this.streams -= 1;
    }
  }

  async close(): Promise<void> {
    await Promise.all([...this.threads].map((thread) => thread.end()));
  }

  private *batchesInPlace(query: Sql, size: number): Generator<StoredRow[]> {
    const snapshot = this.database.snapshot();
    try {
      yield* snapshot.batches(query, size);
    } finally {
      snapshot.close();
    }
  }

  private async *batchesInThread(script: string, query: Sql, size: number): AsyncGenerator<StoredRow[]> {
    const thread = this.start(script);
    try {
      let coming = thread.ask({ kind: 'read', text: query.text, parameters: query.parameters, size });
      for (let rows = rowsOf(await coming); rows.length > 0; rows = rowsOf(await coming)) {
        // The thread reads the next batch while this one is used.
        coming = thread.ask({ kind: 'more' });
        yield rows;
      }
    } finally {
      void thread.end();
    }
  }

  private start(script: string): Thread {
    const thread = new Thread(script, this.database.file);
    this.threads.add(thread);
    void thread.ended.then(() => {
      this.threads.delete(thread);
      this.dismiss(thread);
    });
    return thread;
  }

  /** The last thread stays, since starting one takes longer than most reads. */
  private rest(thread: Thread): void {
    this.idle.push(thread);
    thread.idleTimer = setTimeout(() => {
      if (this.idle.length < 2) return;
      this.dismiss(thread);
      void thread.end();
    }, IDLE_TIME).unref();
  }

  private dismiss(thread: Thread): void {
    if (this.idle.includes(thread)) this.idle.splice(this.idle.indexOf(thread), 1);
  }
}
