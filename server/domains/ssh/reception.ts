import type { TcpipRequestInfo } from 'ssh2';
import { rejectChannelSaying } from '../../adapters/sshWords';
import { forbidden } from '../../engine/requests/errors';
import { type ShutOutCause, shutOutEvent } from '../identity/shutOut';
import { serveChannels } from './channels';
import { Tally } from './limits';
import { pickTarget } from './picker/picker';
import { type SignedIn, whySignedOut } from './signIn/standing';
import { isSshPortOf, resolveTarget, type TargetName } from './targets';
import { openTransport, type Transport, type TransportSettings } from './transport';
import type { PickerScreen, Target } from './visit';

/** Looks after the connections of those who have signed in. */
export class Reception {
  private readonly connections = new Tally();

  constructor(private readonly settings: TransportSettings) {}

  /** Why the user cannot have one more connection, if so. */
  refusalOf({ context }: SignedIn): string | undefined {
    const max = this.settings.limits.connectionsOfAUser;
    return this.connections.of(context.caller.id) >= max ? context.t('ssh.tooManyConnections', { max }) : undefined;
  }

  receive(transport: Transport, user: SignedIn, name: TargetName | undefined): void {
    const { closed } = transport;
    this.connections.add(user.context.caller.id, closed);
    const review = (): void => {
      const reason = whySignedOut(user);
      if (reason) transport.end(reason);
    };
    const { background, events } = user.context.services;
    const shutOut = shutOutEvent(user.context.caller.id);
    // Its sessions hear of it first, and so end for the true cause.
    const onShutOut = (cause: ShutOutCause): void =>
      background.run(() =>
        transport.end(user.context.t(cause === 'expired' ? 'login.user_expired' : 'login.user_inactive')),
      );
    events.on(shutOut, onShutOut);
    closed.addEventListener('abort', () => events.off(shutOut, onShutOut));
    const timer = setInterval(() => background.run(review), this.settings.limits.reviewInterval);
    closed.addEventListener('abort', () => clearInterval(timer));
    if (!name) this.answerJumps(transport, user);
    this.serve(transport, user, name);
  }

  private serve({ connection, closed }: Transport, user: SignedIn, name: TargetName | undefined): void {
    const { context } = user;
    const requireStanding = (): void => {
      const reason = whySignedOut(user);
      if (reason) throw forbidden(reason);
    };
    const target = async (screen?: PickerScreen): Promise<Target | undefined> => {
      requireStanding();
      if (name) return context.transaction((now) => resolveTarget(now, name));
      if (!screen) throw forbidden(context.t('ssh.nameAHost', { user: context.caller.username }));
      return pickTarget(context, screen, closed);
    };
    serveChannels(connection, { context, closed, namesHost: name !== undefined, target });
  }

  private refusalOfJump(user: SignedIn, { destIP: host, destPort: port }: TcpipRequestInfo): string | undefined {
    const { context } = user;
    const isSsh = context.transaction((now) => isSshPortOf(now, host, port));
    return isSsh ? this.refusalOf(user) : context.t('ssh.jumpOnly', { user: context.caller.username });
  }

  /** `ssh -J` asks for a tunnel to the host's sshd. It gets one to another SSH server of ours, and nothing is dialled. */
  private answerJumps({ connection, closed }: Transport, user: SignedIn): void {
    connection.on('tcpip', (accept, reject, request) => {
      const refusal = this.refusalOfJump(user, request);
      if (refusal) return rejectChannelSaying(connection, reject, refusal);
      const tunnel = accept();
      const innerClosed = openTransport(
        tunnel,
        this.settings,
        (inner) => {
          let account = '';
          inner.connection
            .on('authentication', (attempt) => {
              account = attempt.username;
              // Nobody else can write to this tunnel, so it needs no proof of its own.
              attempt.accept();
            })
            .once('ready', () => this.serve(inner, user, { account, host: request.destIP }));
        },
        closed,
      );
      this.connections.add(user.context.caller.id, innerClosed);
    });
  }
}
