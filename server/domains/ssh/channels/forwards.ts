import type { Channel, ServerChannel } from 'ssh2';
import { FORWARDING_FLAG } from '@contract/access/grants';
import { keptToWindow, Outlet } from '../../../adapters/sshChannels';
import type { Stored, Values } from '../../../engine/models/tables';
import { forbidden } from '../../../engine/requests/errors';
import { untilStored } from '../../../engine/work/untilStored';
import { defineWrite } from '../../../engine/work/writes';
import { sshPortOf } from '../../hosts/connect';
import { addressOf, HostFailure } from '../../hosts/failure';
import { loggedPass, type Pass, remainingActions, REVIEW_INTERVAL } from '../../terminal/admission';
import { whenAborted } from '../../terminal/ending';
import type { OpenSession } from '../../terminal/openSession';
import type { Visit } from '../visit';
import { printable } from '../words';
import { Inlet } from './inlet';
import { type Destination, faultOf } from './reading/destinations';
import type { Stays } from './stays';

const SSH_GREETING = /^SSH-(?:2\.0|1\.\d+)-/;

type Outcome = Pick<Stored<'forwardLogs'>, 'bytes_sent' | 'bytes_received' | 'is_success'>;

export const logForward = defineWrite('logForward', (context, values: Values<'forwardLogs'>) =>
  context.records('forwardLogs').insert(values),
);

export const logForwardEnd = defineWrite(
  'logForwardEnd',
  (context, { entry, ...values }: Outcome & { entry: Stored<'forwardLogs'>; date_end: number }) =>
    context.records('forwardLogs').set(entry, values),
);

const mayForward = (pass: Pass): boolean =>
  (pass.context.transaction((now) => remainingActions(pass, now)) & FORWARDING_FLAG) !== 0;

function objectionTo(destination: Destination, pass: Pass): string | undefined {
  const fault = mayForward(pass) ? faultOf(destination, sshPortOf(pass.asset)) : 'notGranted';
  return fault && pass.context.t(`forward.${fault}`);
}

function sideOf(channel: Channel, over: AbortSignal): { inlet: Inlet; outlet: Outlet; closed: Promise<void> } {
  const closing = new AbortController();
  const close = (): void => closing.abort();
  channel.on('error', close).once('close', close);
  over.addEventListener('abort', close);
  return {
    inlet: new Inlet(channel, over),
    outlet: new Outlet(channel, closing.signal),
    closed: whenAborted(closing.signal),
  };
}

/** Either side may finish sending first. It is over once both have, or once all that a closed side sent is passed on. */
async function relay(near: Channel, far: Channel, session: OpenSession, over: AbortController): Promise<Outcome> {
  const outcome = { bytes_sent: 0, bytes_received: 0, is_success: true };
  const user = sideOf(near, over.signal);
  const host = sideOf(far, over.signal);
  const send = (piece: Buffer): Promise<void> => {
    outcome.bytes_sent += piece.length;
    return host.outlet.write(piece);
  };
  const receive = async (piece: Buffer): Promise<void> => {
    // An sshd may listen on more ports than its asset names.
    if (outcome.bytes_received === 0 && SSH_GREETING.test(piece.toString('latin1', 0, 16))) {
      outcome.is_success = false;
      return over.abort();
    }
    outcome.bytes_received += piece.length;
    await user.outlet.write(piece);
  };
  user.inlet.observer = host.inlet.observer = (): void => session.touch();
  const sent = user.inlet.each(send).then(() => host.outlet.end());
  const received = host.inlet.each(receive).then(() => user.outlet.end());
  await Promise.race([Promise.all([sent, received]), sent.then(() => user.closed), received.then(() => host.closed)]);
  return outcome;
}

/** The connections that `ssh -L` and `ssh -D` ask for. */
export class Forwards {
  private readonly open = new Set<AbortController>();
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly visit: Visit,
    private readonly stays: Stays,
  ) {}

  /** Resolves once the connection is over. Where it rejects before it has accepted, the client is to hear why. */
  async serve(destination: Destination, accept: () => ServerChannel): Promise<void> {
    const target = await this.visit.target();
    if (!target) throw forbidden(this.visit.context.t('forward.onlyLoopback'));
    const stay = await this.stays.at(target, 'forward');
    const { pass } = stay;
    const { context } = pass;
    const { services } = context;
    const facts = {
      ...loggedPass(pass),
      destination: printable(addressOf({ ...destination, domain: null })).slice(0, 300),
    };
    const refuse = async (words: string): Promise<never> => {
      await logForward(context, { ...facts, date_end: services.clock() });
      throw forbidden(words);
    };
    const objection = objectionTo(destination, pass);
    if (objection) return refuse(objection);
    const session = await stay.sharedSession('forward');
    const far = await stay.link.forward(destination.host.toLowerCase(), destination.port).catch((error: unknown) => {
      if (error instanceof HostFailure) return refuse(error.message);
      throw error;
    });
    const over = this.watched(pass, session);
    far.on('error', () => over.abort());
    over.signal.addEventListener('abort', () => far.resume().close());
    try {
      const entry = await logForward(context, { ...facts, session_id: session.record.id, is_success: true });
      let outcome = { bytes_sent: 0, bytes_received: 0, is_success: false };
      if (!session.ended.aborted) {
        const near = keptToWindow(accept());
        outcome = await relay(near, far, session, over);
        near.resume().close();
      }
      const date_end = services.clock();
      services.background.run(() =>
        untilStored(services, () => logForwardEnd(context, { entry, ...outcome, date_end })),
      );
      session.ended.throwIfAborted();
    } finally {
      over.abort();
    }
  }

  /** It aborts with the session, and once the grant no longer includes forwarding. */
  private watched(pass: Pass, session: OpenSession): AbortController {
    const over = new AbortController();
    const review = (): void => {
      if (!mayForward(pass)) for (const each of this.open) each.abort();
    };
    this.open.add(over);
    this.timer ??= setInterval(() => pass.context.services.background.run(review), REVIEW_INTERVAL);
    session.ended.addEventListener('abort', () => over.abort(), { signal: over.signal });
    over.signal.addEventListener('abort', () => {
      this.open.delete(over);
      if (this.open.size > 0) return;
      clearInterval(this.timer);
      this.timer = undefined;
    });
    return over;
  }
}
