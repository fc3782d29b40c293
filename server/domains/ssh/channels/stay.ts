import type { SessionKind } from '@contract/sessions/sessions';
import type { Pass } from '../../terminal/admission';
import type { HostLink } from '../../terminal/hostLink';
import type { OpenSession } from '../../terminal/openSession';
import { Links } from './links';

/** What the channels of one SSH connection share on one host: the admission, the sign-in and the sessions. */
export class Stay {
  readonly pass: Pass;
  readonly links: Links;
  private readonly shared = new Map<SessionKind, Promise<OpenSession>>();
  private readonly resting: OpenSession[] = [];

  constructor(readonly link: HostLink) {
    this.pass = link.pass;
    this.links = new Links(link);
  }

  /** All transfers of a connection are one session, and so are all its forwards. */
  sharedSession(kind: 'files' | 'forward'): Promise<OpenSession> {
    const known = this.shared.get(kind);
    if (known) return known;
    const opening = this.link.openSession(kind, this.link.closed);
    const forget = (): void => void this.shared.delete(kind);
    this.shared.set(kind, opening);
    opening.then(({ ended }) => (ended.aborted ? forget() : ended.addEventListener('abort', forget)), forget);
    return opening;
  }

  /** Commands that follow each other are one session. One that runs beside another gets its own, with its own output. */
  async inCommandSession<Result>(work: (session: OpenSession) => Promise<Result>): Promise<Result> {
    const rested = this.resting.pop();
    const session =
      rested && !rested.ended.aborted ? rested : await this.link.openSession('commands', this.link.closed);
    try {
      return await work(session);
    } finally {
      session.isBusy = (): boolean => false;
      session.touch();
      this.resting.push(session);
    }
  }
}
