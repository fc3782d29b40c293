import type { SessionKind } from '@contract/sessions/sessions';
import { forbidden } from '../../../engine/requests/errors';
import { untilAborted } from '../../hosts/failure';
import { admit, type Visitor } from '../../terminal/admission';
import type { Ending } from '../../terminal/ending';
import { HostLink } from '../../terminal/hostLink';
import type { Target, Visit } from '../visit';
import { askOnTerminal } from './questions';
import { Stay } from './stay';
import type { UserChannel } from './userChannel';

/** The channels that wait for a stay. A forward has nobody to talk to. */
type Waiters = Set<{ user?: UserChannel }>;

interface Arrival {
  stay: Promise<Stay>;
  waiters: Waiters;
  leaving: AbortController;
  isAdmitted: boolean;
}

/** Admits an SSH connection to a host once, however many channels it opens. */
export class Stays {
  private readonly arrivals = new Map<string, Arrival>();
  private expulsion: Ending | undefined;

  /** `onExpelled` hears that an admin has terminated the user's work, or that their access has ended. */
  constructor(
    private readonly visit: Visit,
    private readonly onExpelled: (ending: Ending) => void,
  ) {}

  async at(target: Target, kind: SessionKind, user?: UserChannel): Promise<Stay> {
    if (this.expulsion) throw this.expulsion;
    const key = JSON.stringify([target.assetId, target.systemUserId, target.username]);
    const waiter = { user };
    const arrival = this.arrivals.get(key) ?? this.arrive(key, target, kind, new Set([waiter]));
    arrival.waiters.add(waiter);
    try {
      return await untilAborted(arrival.stay, user?.stopped ?? this.visit.closed);
    } finally {
      arrival.waiters.delete(waiter);
      user?.heedInterrupts(false);
      // That withdraws a request for approval.
      if (!arrival.isAdmitted && arrival.waiters.size === 0) arrival.leaving.abort();
    }
  }

  private arrive(key: string, target: Target, kind: SessionKind, waiters: Waiters): Arrival {
    const { context, closed } = this.visit;
    const leaving = new AbortController();
    const enter = async (): Promise<Stay> => {
      const choice = { asset: target.assetId, systemUser: target.systemUserId, username: target.username };
      const pass = await admit(context, choice, this.visitorFor(waiters), leaving.signal);
      const link = await HostLink.open(pass, kind, leaving.signal);
      arrival.isAdmitted = true;
      link.closed.addEventListener('abort', () => {
        const ending = link.closed.reason as Ending;
        leaving.abort(ending);
        if (!ending.isExpulsion) return;
        this.expulsion = ending;
        this.onExpelled(ending);
      });
      return new Stay(link);
    };
    closed.addEventListener('abort', () => leaving.abort(), { signal: leaving.signal });
    if (closed.aborted) leaving.abort();
    const arrival: Arrival = { stay: enter(), waiters, leaving, isAdmitted: false };
    this.arrivals.set(key, arrival);
    leaving.signal.addEventListener('abort', () => this.arrivals.delete(key));
    return arrival;
  }

  private visitorFor(waiters: Waiters): Visitor {
    const users = (): UserChannel[] => [...waiters].flatMap(({ user }) => user ?? []);
    return {
      from: 'ST',
      waiting(message) {
        for (const user of users()) {
          user.say(message);
          user.heedInterrupts(true);
        }
      },
      ask: async (question) => {
        const user = users().find(({ wishes }) => wishes.pty);
        if (user) return askOnTerminal(user, question);
        throw forbidden(this.visit.context.t('channel.needsTerminal', { question: question.text.trim() }));
      },
    };
  }
}
