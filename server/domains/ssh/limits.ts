/** docs/ssh.md states them. Times are in milliseconds. */
export const LIMITS = {
  /** Connections that have not signed in yet. Ansible opens one for each of its forks at once. */
  strangers: 500,
  strangersOfAnAddress: 100,
  /** Connections from one address in a minute that tried to sign in and did not. */
  failuresOfAnAddress: 120,
  timeToSignIn: 60_000,
  bytesToSignIn: 256 * 1024,
  unreadBytes: 64 * 1024 * 1024,
  /** Requests of any kind on one connection. An agent offers each of its keys in turn. */
  attempts: 30,
  /** Wrong passwords and codes on one connection. */
  guesses: 3,
  /** Signed in, with those that are opened through a jump. */
  connectionsOfAUser: 500,
  /** How soon a connection notices that its user may no longer be signed in. */
  reviewInterval: 5000,
};

export type Limits = typeof LIMITS;

/** Counts what is open, by whose it is. */
export class Tally {
  total = 0;
  private readonly counts = new Map<string, number>();

  of(key: string): number {
    return this.counts.get(key) ?? 0;
  }

  /** Counts one more, until the signal aborts. */
  add(key: string, until: AbortSignal): void {
    if (until.aborted) return;
    this.change(key, 1);
    until.addEventListener('abort', () => this.change(key, -1));
  }

  private change(key: string, by: number): void {
    const count = this.of(key) + by;
    this.total += by;
    if (count > 0) this.counts.set(key, count);
    else this.counts.delete(key);
  }
}
