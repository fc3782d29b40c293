import { setMaxListeners } from 'node:events';

/** Under the ten seconds that the HTTP server allows a closing hook. */
const OVERTIME = 5000;

/** Work that outlives the request that began it. Stopping the server tells it to end, and waits for it. */
export class Background {
  private readonly running = new Set<Promise<void>>();
  private readonly busy = new Set<string>();
  private hold: Promise<unknown> = Promise.resolve();
  private readonly stopper = new AbortController();
  private readonly lateStopper = new AbortController();

  constructor(public onFailure: (error: unknown) => void = console.error) {
    // Every open session listens.
    setMaxListeners(0, this.signal);
  }

  /** Aborts when the server stops. */
  get signal(): AbortSignal {
    return this.stopper.signal;
  }

  /** Aborts a few seconds after `signal`, for short work that would be lost if it were not finished. */
  get lateSignal(): AbortSignal {
    return this.lateStopper.signal;
  }

  run(work: () => unknown): void {
    const done = Promise.resolve()
      .then(work)
      .then(undefined, (error: unknown) => this.signal.aborted || this.onFailure(error))
      .then(() => void this.running.delete(done));
    this.running.add(done);
  }

  /** For repeated work that may outlast its interval: does nothing while the last of its name is still running. */
  async alone(name: string, work: () => Promise<void>): Promise<void> {
    if (this.busy.has(name)) return;
    this.busy.add(name);
    await work().finally(() => this.busy.delete(name));
  }

  /** Work that runs `inTurns` begins no further turn until this has ended. */
  holdTurnsDuring(work: Promise<void>): Promise<void> {
    this.hold = Promise.allSettled([work]);
    return work;
  }

  async mayTakeTurn(): Promise<void> {
    await this.hold;
  }

  /** Resolves once nothing runs, not even what the running work starts. */
  async settled(): Promise<void> {
    while (this.running.size > 0) await Promise.all(this.running);
  }

  async stop(overtime = OVERTIME): Promise<void> {
    this.stopper.abort();
    const timer = setTimeout(() => this.lateStopper.abort(new Error('Gatehouse was stopped first')), overtime);
    await this.settled();
    clearTimeout(timer);
  }
}
