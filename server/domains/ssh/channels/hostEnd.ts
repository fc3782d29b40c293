import type { SessionKind } from '@contract/sessions/sessions';
import { Outlet, sendSignal } from '../../../adapters/sshChannels';
import { untilAborted } from '../../hosts/failure';
import { clearCommand } from '../../terminal/clearance';
import { type Ending, endingFor } from '../../terminal/ending';
import type { Exit, HostChannel } from '../../terminal/hostChannels';
import type { HostLink } from '../../terminal/hostLink';
import type { OpenSession } from '../../terminal/openSession';
import { Inlet } from './inlet';
import type { Stay } from './stay';
import type { UserChannel } from './userChannel';

/** One channel's work. */
export interface Job {
  user: UserChannel;
  stay: Stay;
  session: OpenSession;
}

/** The host's end of a channel without a terminal. */
export interface HostEnd {
  input: Outlet;
  output: Inlet;
  errors: Inlet;
  exit: HostChannel['exit'];
}

/** As a shell reports a command that it may not run. */
export const REFUSED: Exit = { code: 126 };

/** The user's channel stops with the session. Where the host hung up, what it had sent is still passed on. */
export function jobOf(user: UserChannel, stay: Stay, session: OpenSession): Job {
  const follow = (): void => {
    if ((session.ended.reason as Ending).reason !== 'closed') user.stop(session.ended.reason);
  };
  session.ended.addEventListener('abort', follow, { signal: user.stopped });
  if (session.ended.aborted) follow();
  return { user, stay, session };
}

/** Judges and logs a command, and waits for any reviewer. Gives the words of a refusal. */
export async function judge(
  { user, session }: Job,
  entry: { text: string; isHidden?: boolean },
): Promise<string | undefined> {
  const { isBusy } = session;
  const say = (message: string): void => {
    session.isBusy = (): boolean => true;
    user.say(message);
    user.heedInterrupts(true);
  };
  try {
    return await clearCommand(session, entry, { say, withdrawn: user.stopped });
  } finally {
    session.isBusy = isBusy;
    user.heedInterrupts(false);
  }
}

/** The channel on the host closes once the user's stops. */
export async function startOnHost(
  { user, stay }: Pick<Job, 'user' | 'stay'>,
  kind: SessionKind,
  open: (link: HostLink) => Promise<HostChannel>,
): Promise<HostChannel> {
  user.stopped.throwIfAborted();
  const started = await stay.links.start(kind, open);
  const { channel } = started;
  const close = (): void => {
    channel.resume().close();
    channel.stderr.resume();
  };
  if (user.stopped.aborted) close();
  user.stopped.throwIfAborted();
  user.stopped.addEventListener('abort', close);
  user.onSignal = (name): void => sendSignal(channel, name);
  return started;
}

export function hostEndOf({ user: { stopped } }: Job, { channel, exit }: HostChannel): HostEnd {
  return {
    input: new Outlet(channel, stopped),
    output: new Inlet(channel, stopped),
    errors: new Inlet(channel.stderr, stopped),
    exit,
  };
}

/** Each reads its stream to the end. One that is left out passes the bytes on as they are. */
export interface Streams {
  input?: (() => Promise<void>) | 'none';
  output?: () => Promise<void>;
  errors?: () => Promise<void>;
}

/** Carries the three streams until the host's program has ended and all of its output is on its way. */
export async function carry({ user, session }: Job, host: HostEnd, streams: Streams = {}): Promise<Exit> {
  const {
    input = (): Promise<void> => user.input.each((piece) => host.input.write(piece)),
    output = (): Promise<void> => host.output.each((piece) => user.output.write(piece)),
    errors = (): Promise<void> => host.errors.each((piece) => user.output.writeError(piece)),
  } = streams;
  user.input.observer = host.output.observer = host.errors.observer = (): void => session.touch();
  // The program may end before the input does, so only a failure of that counts.
  if (input !== 'none')
    input().then(
      () => host.input.end(),
      (error: unknown) => user.stop(error),
    );
  const [exit] = await untilAborted(Promise.all([host.exit, output(), errors()]), user.stopped);
  user.stopped.throwIfAborted();
  if (!exit) throw endingFor(session.pass.context, 'closed');
  return exit;
}
