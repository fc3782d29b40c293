const LONGEST_LATENCY = 5000;
/** Output that comes this much later than expected answers an earlier key than the last. */
const JITTER = 30;
const TICK = 15;

/** Learns how long the host takes to show a key, and waits for it. All times are in milliseconds. */
export class Pace {
  private lastKey = 0;
  private lastOutput = 0;
  private firstUnanswered: number | undefined;
  private wake: (() => void) | undefined;

  constructor(public latency: number) {}

  get isAnswered(): boolean {
    return this.lastOutput > this.lastKey;
  }

  hasOutputSince(time: number): boolean {
    return this.lastOutput > time;
  }

  /** Only keys that a host normally shows say something about its speed. */
  noteKeys(isEchoExpected: boolean): void {
    this.lastKey = performance.now();
    if (isEchoExpected) this.firstUnanswered ??= this.lastKey;
  }

  /** What comes next is a command's output, which may take any time. */
  noteEnter(): void {
    this.firstUnanswered = undefined;
  }

  noteOutput(): void {
    const now = performance.now();
    this.lastOutput = now;
    if (this.firstUnanswered === undefined) return;
    const sinceLast = now - this.lastKey;
    const sample = sinceLast < this.latency + JITTER ? sinceLast : now - this.firstUnanswered;
    this.latency = Math.min(Math.max(sample, this.latency * 0.7), LONGEST_LATENCY);
    this.firstUnanswered = undefined;
  }

  noteDrawn(): void {
    this.wake?.();
  }

  /** Whether the last key could have been answered that long ago. */
  isOverdue(time: number, since = this.lastKey): boolean {
    return performance.now() - since > this.latency + time;
  }

  isQuiet(time: number): boolean {
    return this.isOverdue(time) && performance.now() - this.lastOutput > time;
  }

  /**
   * Says whether the condition came true in time. Time is up only when it is so twice in a row: after a stall of this
   * process, the host's answer may be waiting unread.
   */
  async until(isDone: () => boolean, isTimeUp: () => boolean, givenUp: () => boolean): Promise<boolean> {
    for (let late = 0; !isDone();) {
      late = isTimeUp() ? late + 1 : 0;
      if (late > 1 || givenUp()) return false;
      await new Promise<void>((resolve) => {
        const timer = setTimeout(() => setImmediate(resolve), late ? 1 : TICK);
        this.wake = (): void => {
          clearTimeout(timer);
          resolve();
        };
      });
    }
    return true;
  }
}
