import { Worker } from 'node:worker_threads';
import type { Services } from '../engine/requests/context';
import { servicesOf } from '../installation';
import { joinStorage } from '../storage/dataFolder';
import { openChannel } from './channel';
import { unpackFailure } from './failures';
import type { Order } from './orders';
import { ReaderPool, type ReaderThread } from './readerPool';
import type { Threads } from './threads';

/** What a thread is started with. */
export interface ThreadData extends Pick<Services, 'folder' | 'edition' | 'dialOnly' | 'backups'> {
  isWriter: boolean;
  givenKey: string | undefined;
  /** How many long results are being read, in all threads. */
  streamCount: Int32Array;
}

/** In megabytes, for a thread's newest objects. A bulk write makes many, and others wait for it. */
const YOUNG_HEAP = { reader: 6, writer: 12 };

interface Started extends ReaderThread {
  stop(): Promise<unknown>;
}

export interface RunningThreads extends Threads {
  /** Sets up a new database and starts the schedule. Resolves with the lines that tell how to sign in. */
  start(demo: boolean): Promise<string[]>;
  close(): Promise<void>;
}

/**
 * `script` is the built thread.ts, and the database must be of the present format. An error that ends a thread is
 * raised on the main one, and so ends the process.
 */
export function startThreads(script: string, given: Omit<ThreadData, 'isWriter' | 'streamCount'>): RunningThreads {
  const streamCount = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  const started = new Set<Started>();
  const services = servicesOf(joinStorage(given.folder, given.givenKey, { readonly: true }), {
    edition: given.edition,
    dialOnly: given.dialOnly,
    backups: given.backups,
    askWriter: (order) => writer(order),
  });

  function hear(order: Order): unknown {
    if (order.kind === 'event') services.events.emit(order.name, ...order.values);
    if (order.kind === 'failure') services.background.onFailure(unpackFailure(order.failure));
    return order.kind === 'write' ? writer(order) : undefined;
  }

  function startThread(isWriter: boolean): Started {
    const workerData: ThreadData = { ...given, isWriter, streamCount };
    const worker = new Worker(script, {
      workerData,
      resourceLimits: { maxYoungGenerationSizeMb: YOUNG_HEAP[isWriter ? 'writer' : 'reader'] },
    });
    const ask = openChannel(worker, hear);
    let ended: Promise<void> | undefined;
    const end = async (): Promise<void> => {
      await ask({ kind: 'close' });
      await worker.terminate();
      started.delete(thread);
    };
    // A thread that is ending would never answer.
    const thread: Started = { ask, stop: () => ended ?? ask({ kind: 'stop' }), end: () => (ended ??= end()) };
    started.add(thread);
    return thread;
  }

  const writer = startThread(true).ask;
  const readers = new ReaderPool(() => startThread(false));
  const firstReader = readers.add();
  return {
    services,
    read: (order) => readers.answer(order),
    write: writer,
    async start(demo) {
      const notes = await writer({ kind: 'start', demo });
      await firstReader;
      return notes;
    },
    async stop() {
      await Promise.all([services.background.stop(), ...[...started].map((thread) => thread.stop())]);
    },
    async close() {
      readers.close();
      await services.background.stop();
      services.database.close();
      // The writer goes last: the others may still need it, and the last connection folds the journal into the file.
      for (const thread of [...started].toReversed()) await thread.end();
    },
  };
}
