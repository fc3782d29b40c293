import { SyslogConnection } from '../../adapters/syslog';
import type { Stored } from '../../engine/models/tables';
import type { Context } from '../../engine/requests/context';
import { type OutgoingEvent, readEvents } from './eventFormat';
import { syslogMessages } from './syslogFormat';

const PAGE = 100;

/** In milliseconds. What a connection has carried is confirmed only when it ends. */
const LONGEST_CONNECTION = 10_000;

type Destination = Stored<'destinations'>;

function open({ services }: Context, destination: Destination, signal: AbortSignal): Promise<SyslogConnection> {
  const { host, port, use_tls, ca_certificate } = destination;
  const tls = use_tls ? { ca: ca_certificate || undefined } : undefined;
  return SyslogConnection.open({ host, port, tls }, services.dialOnly, signal);
}

/** Sends for as long as events keep coming, up to `most` of them. Resolves with the position that is confirmed. */
export async function sendToSyslog(
  context: Context,
  destination: Destination,
  most: number,
  signal: AbortSignal,
): Promise<number> {
  const connection = await open(context, destination, signal);
  const deadline = performance.now() + LONGEST_CONNECTION;
  let { position } = destination;
  let isWatched = false;
  try {
    for (;;) {
      const room = performance.now() < deadline ? destination.position + most - position : 0;
      const page = readEvents(context, position, Math.max(0, Math.min(PAGE, room)));
      const isIdle = page.position === position;
      if (isIdle && isWatched) break;
      await (isIdle ? connection.watch() : connection.write(page.events.flatMap(syslogMessages)));
      isWatched = isIdle;
      position = page.position;
    }
    await connection.confirm();
    return position;
  } finally {
    connection.destroy();
  }
}

export async function testSyslog(context: Context, destination: Destination, event: OutgoingEvent): Promise<void> {
  const connection = await open(context, destination, context.services.background.signal);
  try {
    await connection.write(syslogMessages(event));
    await connection.watch();
    await connection.confirm();
  } finally {
    connection.destroy();
  }
}
