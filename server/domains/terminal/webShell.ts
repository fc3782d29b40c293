import { isObject, type Json, valueText } from '@contract/api/json';
import { RESUME_SECONDS, type TerminalSize } from '@contract/sessions/terminal';
import type { Context, Services } from '../../engine/requests/context';
import { parseFields } from '../../engine/records/input';
import type { Connection } from '../../engine/requests/route';
import { REVIEW_INTERVAL, SIZE_FIELDS } from './admission';
import { sendFrame } from './audience';
import type { HostChannel } from './hostChannels';
import { KeptOutput } from './keptOutput';
import { LiveSession, type Viewer } from './liveSession';
import type { OpenSession } from './openSession';

const resumable = new WeakMap<Services, Map<string, WebShell>>();

function webShells(services: Services): Map<string, WebShell> {
  const shells = resumable.get(services) ?? new Map<string, WebShell>();
  resumable.set(services, shells);
  return shells;
}

/** Only the sign-in that opened a shell gets it back. To anybody else it is as absent as one that has ended. */
export function ownShell({ services, caller }: Context, id: string): WebShell | undefined {
  const shell = webShells(services).get(id);
  const owner = shell?.session.pass.context.caller;
  return owner?.id === caller.id && owner.signIn?.id === caller.signIn?.id ? shell : undefined;
}

export function sizeIn(frame: Json, context: Context): TerminalSize {
  const { columns = 80, rows = 24 } = parseFields(SIZE_FIELDS, frame, context);
  return { columns, rows };
}

/** A shell in a browser. It waits for a page that has lost its socket, and ends with one that closes it. */
export class WebShell implements Viewer {
  private readonly output = new KeptOutput();
  private readonly live: LiveSession;
  private connection: Connection | undefined;
  private awayTimer: NodeJS.Timeout | undefined;

  constructor(
    readonly session: OpenSession,
    host: HostChannel,
    size: TerminalSize,
  ) {
    this.live = new LiveSession(session, host, this, size);
  }

  get backlog(): number {
    return Math.max(this.output.undrawn, this.connection?.backlog ?? 0);
  }

  show(data: string): void {
    this.output.add(data);
    if (this.connection) sendFrame(this.connection, { type: 'output', data });
  }

  /** Resolves, once the session is over, with what to tell the user. */
  async run(connection: Connection): Promise<string> {
    const { id } = this.session.record;
    const shells = webShells(this.session.pass.context.services).set(id, this);
    this.attach(connection, 0);
    const { reason, message } = await this.live.run();
    clearInterval(this.awayTimer);
    // A page that is away, noticed or not, may still come for the last output, and for the reason.
    if (reason === 'left') shells.delete(id);
    else setTimeout(() => shells.delete(id), RESUME_SECONDS * 1000).unref();
    return message;
  }

  /** `received` is how much output the page has. It takes over from a socket whose loss nobody has noticed yet. */
  attach(connection: Connection, received: number): void {
    const { session, connection: former } = this;
    const { context } = session.pass;
    this.connection = connection;
    clearInterval(this.awayTimer);
    if (former) {
      sendFrame(former, { type: 'ended', message: context.t('ended.moved') });
      former.close();
    }
    const { old, position, fresh } = this.output.since(received);
    sendFrame(connection, { type: 'ready', id: session.record.id });
    if (position !== received) sendFrame(connection, { type: 'restored', data: old, position });
    if (fresh) sendFrame(connection, { type: 'output', data: fresh });
    connection.onMessage((frame) => (this.connection === connection ? this.take(frame) : undefined));
    connection.closed.addEventListener('abort', () => this.detach(connection));
    if (connection.closed.aborted) this.detach(connection);
  }

  private take(frame: Json): unknown {
    if (!isObject(frame)) return undefined;
    if (frame.type === 'resize') this.live.resize(sizeIn(frame, this.session.pass.context));
    if (frame.type === 'drawn' && typeof frame.length === 'number') this.output.noteDrawn(frame.length);
    return frame.type === 'input' ? this.live.type(valueText(frame.data)) : undefined;
  }

  private detach(connection: Connection): void {
    const { session } = this;
    if (this.connection !== connection) return;
    if (!connection.wasLost) return session.end('left');
    this.connection = undefined;
    if (session.ended.aborted) return;
    const { context } = session.pass;
    const { signIn } = context.caller;
    const deadline = context.services.clock() + RESUME_SECONDS * 1000;
    const isGone = (now: Context): boolean =>
      now.request.time > deadline || (signIn !== undefined && !now.lookup('signIns', signIn.id));
    const look = (): unknown => context.transaction(isGone) && session.end('left');
    this.awayTimer = setInterval(() => session.guarded(look), REVIEW_INTERVAL);
  }
}
