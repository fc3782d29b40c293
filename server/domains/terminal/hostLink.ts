import { setMaxListeners } from 'node:events';
import type { Client, ClientChannel } from 'ssh2';
import type { SessionKind } from '@contract/sessions/sessions';
import type { TerminalSize } from '@contract/sessions/terminal';
import { connectToAsset } from '../hosts/connect';
import { lapseOf, type Pass, REVIEW_INTERVAL } from './admission';
import { type Ending, endingFor, endingOf } from './ending';
import { removeLeftoversOver } from './files/drafts';
import { askHost, type ChannelRequest, type HostChannel, HostChannels } from './hostChannels';
import { notingFailure, OpenSession } from './openSession';

/** One admitted connection to a host, which carries any number of channels and sessions. */
export class HostLink {
  /** Whether it carries channels for the sessions of another link, and so is not idle. */
  isBusy = (): boolean => false;
  private readonly channels: HostChannels;
  private sessions = 0;
  private lastActive: number;

  /** The signal closes it. Where the host cannot be signed in to, a failed session of that kind is stored. */
  static async open(pass: Pass, kind: SessionKind, signal: AbortSignal): Promise<HostLink> {
    const { context, asset, login } = pass;
    const ending = endingOf(pass, signal);
    const line = new AbortController();
    setMaxListeners(0, line.signal);
    let link: HostLink | undefined;
    ending.signal.addEventListener('abort', () => {
      const { isExpulsion } = ending.signal.reason as Ending;
      const drop = (): void => line.abort(ending.signal.reason);
      const channels = isExpulsion ? link?.channels : undefined;
      if (channels?.hasCommands) context.services.background.run(() => channels.stopCommands().finally(drop));
      else drop();
    });
    try {
      ending.signal.throwIfAborted();
      const client = await notingFailure(pass, kind, connectToAsset(context, asset, login, line.signal));
      link = new HostLink(pass, client, ending, line.signal);
      context.services.background.run(() => removeLeftoversOver(client, pass, ending.signal));
      return link;
    } catch (error) {
      ending.abort(endingFor(context, 'failed'));
      throw error;
    }
  }

  private constructor(
    readonly pass: Pass,
    readonly client: Client,
    private readonly ending: AbortController,
    dropped: AbortSignal,
  ) {
    const { context } = pass;
    const timer = setInterval(() => context.services.background.run(() => this.review()), REVIEW_INTERVAL);
    this.channels = new HostChannels(client, pass, dropped);
    this.lastActive = context.services.clock();
    this.closed.addEventListener('abort', () => clearInterval(timer));
    client.setMaxListeners(0).once('close', () => ending.abort(endingFor(context, 'closed')));
  }

  /** Its reason is an `Ending`. */
  get closed(): AbortSignal {
    return this.ending.signal;
  }

  /** It ends with the signal or with the link. A session that loses its grant takes the link with it. */
  async openSession(kind: SessionKind, signal: AbortSignal, size?: TerminalSize): Promise<OpenSession> {
    this.review(true);
    this.closed.throwIfAborted();
    const session = await OpenSession.open(this.pass, kind, signal, size);
    const follow = (): void => {
      const { reason, message } = this.closed.reason as Ending;
      // A shell first shows the host's last words, and ends with its channel.
      if (kind !== 'shell' || reason !== 'closed') session.end(reason, message);
    };
    this.sessions += 1;
    this.closed.addEventListener('abort', follow);
    if (this.closed.aborted) follow();
    session.ended.addEventListener('abort', () => {
      const { reason } = session.ended.reason as Ending;
      if (reason === 'revoked' || reason === 'deactivated') this.ending.abort(session.ended.reason);
    });
    void session.finished.then(() => {
      this.sessions -= 1;
      this.lastActive = this.pass.context.services.clock();
      this.closed.removeEventListener('abort', follow);
    });
    return session;
  }

  /** Starts a shell or a command as the system user, after a switch where that needs one. */
  async start(request: ChannelRequest): Promise<HostChannel> {
    this.closed.throwIfAborted();
    return this.channels.start(request);
  }

  /** The channel carries SFTP's own bytes. */
  async startSftp(): Promise<HostChannel> {
    this.closed.throwIfAborted();
    return this.channels.startSftp();
  }

  /** A connection that the host makes. Whether it may is the caller's to decide. */
  async forward(host: string, port: number): Promise<ClientChannel> {
    this.closed.throwIfAborted();
    return askHost<ClientChannel>(this.client, this.pass, this.closed, (done) =>
      this.client.forwardOut('127.0.0.1', 0, host, port, done),
    );
  }

  /** While it has sessions, they look after the grant and the idle time. */
  private review(isWanted = false): void {
    if (isWanted || this.isBusy()) this.lastActive = this.pass.context.services.clock();
    const lapse = isWanted || this.sessions === 0 ? lapseOf(this.pass, this.lastActive) : undefined;
    if (lapse) this.ending.abort(endingFor(this.pass.context, lapse));
  }
}
