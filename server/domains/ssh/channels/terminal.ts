import { StringDecoder } from 'node:string_decoder';
import { setTimeout as pause } from 'node:timers/promises';
import { HostFailure } from '../../hosts/failure';
import { Ending } from '../../terminal/ending';
import type { ChannelRequest, Exit, HostChannel } from '../../terminal/hostChannels';
import { LiveSession, type Viewer } from '../../terminal/liveSession';
import { charsetOf } from '../../hosts/charset';
import { type Job, judge, REFUSED, startOnHost } from './hostEnd';
import type { Stay } from './stay';
import type { UserChannel } from './userChannel';

type Pty = NonNullable<ChannelRequest['pty']>;

/** How far a file that is piped in may run ahead of the judge and the host. */
const MOST_AHEAD = 128 * 1024;

/** Keys are not waited for one by one, as Ctrl C has to overtake a line that waits. A terminal has no end of input. */
async function passKeys(user: UserChannel, live: LiveSession, { channel }: HostChannel): Promise<void> {
  const decoder = new StringDecoder();
  let typing: Promise<unknown>[] = [];
  let ahead = 0;
  await user.input.each(async (keys) => {
    const typed = live.type(decoder.write(keys));
    const batch = typing;
    ahead += keys.length;
    if (batch.push(typed) === 1) {
      void typed.then(() => {
        typing = [];
        ahead = 0;
      });
    }
    if (ahead > MOST_AHEAD) await Promise.all(batch);
    while (channel.writableLength > MOST_AHEAD && !user.stopped.aborted) await pause(10);
  });
}

async function run(job: Job, pty: Pty, command: string | undefined): Promise<Exit> {
  const { user, session } = job;
  const { context, asset } = session.pass;
  const refusal = command === undefined ? undefined : await judge(job, { text: command });
  if (refusal) {
    session.show(`${refusal}\r\n`);
    user.say(refusal);
    return REFUSED;
  }
  // The screen is read in the platform's own character set, which the client's locale would contradict.
  const isUnicode = charsetOf(asset, context) === 'utf8';
  const size = { columns: pty.columns, rows: pty.rows };
  const request = { command, pty: { term: pty.term, ...size }, env: isUnicode ? user.wishes.env : {} };
  const host = await startOnHost(job, 'shell', (link) => link.start(request));
  const viewer: Viewer = {
    show: (text) => void user.output.write(Buffer.from(text)),
    get backlog() {
      return user.output.backlog;
    },
  };
  const live = new LiveSession(session, { ...host, command }, viewer, size);
  const resize = (): void => live.resize({ columns: pty.columns, rows: pty.rows });
  user.resizeListeners.add(resize);
  // The window may have changed while the host was starting.
  if (pty.columns !== size.columns || pty.rows !== size.rows) resize();
  const running = live.run();
  context.services.background.run(() => passKeys(user, live, host));
  const { reason, message, exit } = await running;
  if (exit) return exit;
  viewer.show('\r\n');
  throw new Ending(reason, message);
}

/** A shell or a command on a terminal: a session of its own, judged and recorded as one in the browser is. */
export async function serveTerminal(user: UserChannel, stay: Stay, pty: Pty, command?: string): Promise<Exit> {
  const session = await stay.link.openSession('shell', user.stopped, { columns: pty.columns, rows: pty.rows });
  try {
    return await run({ user, stay, session }, pty, command);
  } catch (error) {
    if (error instanceof HostFailure) session.end('failed', error.message);
    throw error;
  }
}
