import type { Translate } from '../../engine/requests/texts';
import { JobFailure } from '../../engine/work/jobFailure';

/** How long a host has to answer, and then again to finish signing us in. */
export const CONNECT_SECONDS = 10;

export type Cause =
  | 'refused'
  | 'unreachable'
  | 'silent'
  | 'notSsh'
  | 'signIn'
  | 'asks'
  | 'unanswered'
  | 'wrongAnswer'
  | 'oldAlgorithms'
  | 'noAlgorithm'
  | 'keyChanged'
  | 'certificateChanged'
  | 'notVouched'
  | 'tlsDropped'
  | 'noTls'
  | 'lost'
  | 'turnedAway'
  | 'gateway'
  | 'noForwarding'
  | 'noSecret'
  | 'noAdminUser'
  | 'needsCore'
  | 'expired'
  | 'accountExpired'
  | 'noSwitch'
  | 'noSwitchPassword'
  | 'noSftpServer'
  | 'noSftp'
  | 'noRoot'
  | 'noTerminal'
  | 'noCommands'
  | 'noChannel'
  | 'slow'
  | 'killed'
  | 'accountName'
  | 'password'
  | 'protected'
  | 'foreign'
  | 'withheld'
  | 'command';

/** Why a host or a database could not be used. The message is worded for the reader, and holds no secret. */
export class HostFailure extends JobFailure {
  constructor(
    t: Translate,
    readonly kind: Cause,
    readonly values: Record<string, string | number> = {},
  ) {
    super(t(`host.${kind}`, { seconds: CONNECT_SECONDS, ...values }));
  }
}

/** The host was reached, and would not let the account in. */
export const REFUSALS: readonly Cause[] = ['signIn', 'expired', 'accountExpired', 'noSwitch', 'noSwitchPassword'];

/** Tries every name, so that one person's trouble does not keep the others out. */
export async function forEachName(names: readonly string[], work: (name: string) => Promise<void>): Promise<void> {
  const failures: HostFailure[] = [];
  for (const name of names) {
    await work(name).catch((error: unknown) => {
      if (!(error instanceof HostFailure)) throw error;
      if (![...REFUSALS, 'command', 'accountName', 'protected', 'foreign'].includes(error.kind)) throw error;
      failures.push(error);
    });
  }
  const [first] = failures;
  if (first) throw Object.assign(first, { message: failures.map(({ message }) => message).join(' ') });
}

export interface HostKey {
  type: string;
  fingerprint: string;
}

export interface Endpoint {
  host: string;
  port: number;
  /** The domain whose gateways lead to it. */
  domain: string | null;
  /** Whether its platform allows old SSH algorithms. A gateway has no platform. */
  allowsOld?: boolean;
  /** Judges its key in place of the pins, for a host that is not stored yet. */
  trusts?: (key: HostKey) => boolean;
}

export const addressOf = ({ host, port }: Endpoint): string => `${host.includes(':') ? `[${host}]` : host}:${port}`;

/** Settles as the promise does, unless the signal aborts first. */
export function untilAborted<Result>(promise: Promise<Result>, signal: AbortSignal): Promise<Result> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason as Error);
    signal.addEventListener('abort', abort);
    if (signal.aborted) abort();
    void promise.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}

/** The same, unless the time is up first. */
export function within<Result>(
  promise: Promise<Result>,
  signal: AbortSignal,
  seconds: number,
  tooSlow: () => Error,
): Promise<Result> {
  const limited = new Promise<Result>((resolve, reject) => {
    const timer = setTimeout(() => reject(tooSlow()), seconds * 1000).unref();
    void promise.then(resolve, reject).finally(() => clearTimeout(timer));
  });
  return untilAborted(limited, signal);
}
