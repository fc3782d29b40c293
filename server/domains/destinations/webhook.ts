import { createHmac } from 'node:crypto';
import type { Stored } from '../../engine/models/tables';
import type { Context } from '../../engine/requests/context';
import { type OutgoingEvent, readEvents } from './eventFormat';
import { Refused } from './outcomes';
import { post } from './post';

const MOST_EVENTS = 100;

/** In bytes, and under the 100 kB at which common frameworks refuse a body. One event alone may be larger. */
const LARGEST_BODY = 90_000;

type Destination = Stored<'destinations'>;

export async function postEvents(
  context: Context,
  destination: Destination,
  events: readonly OutgoingEvent[],
  signal: AbortSignal,
): Promise<void> {
  const body = JSON.stringify({ events });
  const timestamp = String(Math.floor(context.services.clock() / 1000));
  const signature = createHmac('sha256', destination.secret?.reveal() ?? '')
    .update(`${timestamp}.${body}`)
    .digest('hex');
  const headers = { 'gatehouse-timestamp': timestamp, 'gatehouse-signature': `sha256=${signature}` };
  const { ok, status } = await post(
    context,
    destination,
    { url: destination.url?.reveal() ?? '', body, headers },
    signal,
  );
  // The answer's text stays out of the error, since an error page often quotes the URL.
  if (!ok) throw new Refused('destination.status', { status });
}

/** Makes one request of up to `most` events. Resolves with the position that the receiver has taken. */
export async function sendToWebhook(
  context: Context,
  destination: Destination,
  most: number,
  signal: AbortSignal,
): Promise<number> {
  const { events, position } = readEvents(context, destination.position, Math.min(most, MOST_EVENTS));
  const fitting: OutgoingEvent[] = [];
  let size = 0;
  for (const event of events) {
    size += Buffer.byteLength(JSON.stringify(event));
    if (fitting.length > 0 && size > LARGEST_BODY) break;
    fitting.push(event);
  }
  if (fitting.length > 0) await postEvents(context, destination, fitting, signal);
  return fitting.length === events.length ? position : Number(fitting.at(-1)?.position);
}
