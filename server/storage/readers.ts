import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Database, StoredRow } from './database';
import type { Sql } from './sql';

/** Each long result has a connection of its own, for as long as its taker needs. */
export const MOST_STREAMS = 8;

export class TooManyStreams extends Error {}

/** Reads results that are too long to hold. `streamCount` is shared by all threads. */
export class Readers {
  constructor(
    private readonly database: Database,
    private readonly streamCount: Int32Array = new Int32Array(1),
  ) {}

  /** Reads a result of any size from one view of the data. Other requests have their turn between its batches. */
  async *batches(query: Sql, size: number): AsyncGenerator<StoredRow[]> {
    let snapshot: Database | undefined;
    try {
      if (Atomics.add(this.streamCount, 0, 1) >= MOST_STREAMS) throw new TooManyStreams();
      snapshot = this.database.snapshot();
      for (const batch of snapshot.batches(query, size)) {
        yield batch;
        await nextTurn();
      }
    } finally {
      snapshot?.close();
      Atomics.sub(this.streamCount, 0, 1);
    }
  }
}
