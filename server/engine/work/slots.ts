import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Services } from '../requests/context';

/** Lets a fixed number of callers work at once. The rest wait in the order that they came. */
export class Slots {
  private readonly waiting: (() => void)[] = [];

  constructor(private free: number) {}

  /** Rejects with the signal's reason if that aborts before a slot is free. */
  async use<Result>(signal: AbortSignal, work: () => Promise<Result>): Promise<Result> {
    signal.throwIfAborted();
    if (this.free > 0) this.free -= 1;
    else await this.turn(signal);
    try {
      return await work();
    } finally {
      const next = this.waiting.shift();
      if (next) next();
      else this.free += 1;
    }
  }

  private turn(signal: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      const leave = (): void => {
        this.waiting.splice(this.waiting.indexOf(enter), 1);
        reject(signal.reason as Error);
      };
      const enter = (): void => {
        signal.removeEventListener('abort', leave);
        resolve();
      };
      signal.addEventListener('abort', leave, { once: true });
      this.waiting.push(enter);
    });
  }
}

/** The same number of slots for each key. Two servers in one process share none. */
export class SlotsByKey {
  private readonly servers = new WeakMap<Services, Map<string, { slots: Slots; users: number }>>();

  constructor(private readonly width: number) {}

  async use<Result>(
    services: Services,
    key: string,
    signal: AbortSignal,
    work: () => Promise<Result>,
  ): Promise<Result> {
    const held = this.servers.get(services) ?? new Map<string, { slots: Slots; users: number }>();
    const entry = held.get(key) ?? { slots: new Slots(this.width), users: 0 };
    this.servers.set(services, held.set(key, entry));
    entry.users += 1;
    try {
      return await entry.slots.use(signal, work);
    } finally {
      entry.users -= 1;
      if (entry.users === 0) held.delete(key);
    }
  }
}

/** Works through the items, `width` at a time, and takes no further one once the signal aborts. */
export async function inParallel<Item>(
  items: Iterable<Item>,
  width: number,
  signal: AbortSignal,
  work: (item: Item) => Promise<void>,
): Promise<void> {
  const remaining = items[Symbol.iterator]();
  const worker = async (): Promise<void> => {
    for (let next = remaining.next(); !next.done; next = remaining.next()) {
      signal.throwIfAborted();
      await work(next.value);
      // Work that fails at once never waits, and would keep the thread from everybody else.
      await nextTurn();
    }
  };
  // All are waited for even when one fails, so that nothing is still at work when the job is reported over.
  const outcomes = await Promise.allSettled(Array.from({ length: width }, worker));
  for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
  signal.throwIfAborted();
}
