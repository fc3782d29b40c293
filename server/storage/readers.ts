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

  /** Takes one of the few places for a long read. Returns what gives it back. */
  reserve(): () => void {
    const release = (): void => void Atomics.sub(this.streamCount, 0, 1);
    if (Atomics.add(this.streamCount, 0, 1) < MOST_STREAMS) return release;
    release();
    throw new TooManyStreams();
  }

  /** Reads a result of any size from one view of the data. Other requests have their turn between its batches. */
  async *batches(query: Sql, size: number): AsyncGenerator<StoredRow[]> {
    const release = this.reserve();
    let snapshot: Database | undefined;
    try {
      snapshot = this.database.snapshot();
      for (const batch of snapshot.batches(query, size)) {
        yield batch;
        await nextTurn();
      }
    } finally {
      snapshot?.close();
      release();
    }
  }
}
