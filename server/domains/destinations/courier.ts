import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Stored } from '../../engine/models/tables';
import type { Context, Services } from '../../engine/requests/context';
import { asSystem } from '../../engine/work/system';
import { lastPosition } from '../trail/events';
import { backlogOf } from './backlog';
import { sendNextToChat } from './chats';
import { CHAT_SERVICES, isChat } from './chatServices';
import { noteDelivery, noteFailure } from './outcomes';
import { sendToSyslog } from './syslog';
import { sendToWebhook } from './webhook';

const INTERVAL = 1000;
const LONGEST_PAUSE = 30_000;

/** How many events may go unconfirmed. It starts low again after a failure, so that a slow receiver gets on too. */
const FIRST_WINDOW = 10;
const WIDEST_WINDOW = 10_000;

type Destination = Stored<'destinations'>;

/** How sending to one destination is going. A restart may forget it. */
interface Pace {
  stopper: AbortController;
  failures: number;
  window: number;
  notBefore: number;
}

/** By destination, for each running server that has one. */
const paces = new WeakMap<Services, Map<string, Pace>>();

/** Leaves what comes meanwhile to the next round, so that a busy server does not make a request for each event. */
async function catchUp(context: Context, destination: Destination, pace: Pace): Promise<void> {
  const { signal } = pace.stopper;
  const send = destination.type === 'syslog' ? sendToSyslog : sendToWebhook;
  const goal = lastPosition(context);
  let { position } = destination;
  while (position < goal) {
    position = await send(context, { ...destination, position }, pace.window, signal);
    context.transaction((now) => noteDelivery(now, destination, position));
    pace.failures = 0;
    pace.window = Math.min(pace.window * 10, WIDEST_WINDOW);
    await nextTurn(undefined, { signal });
  }
}

async function deliver(context: Context, id: string, pace: Pace): Promise<void> {
  const { services } = context;
  const { signal } = pace.stopper;
  const destination = context.records('destinations').find(id);
  if (!destination || signal.aborted) return;
  const { type } = destination;
  try {
    if (!isChat(type)) return await catchUp(context, destination, pace);
    await sendNextToChat(context, destination, type, signal);
    pace.failures = 0;
  } catch (error) {
    if (signal.aborted) return;
    pace.notBefore = services.clock() + Math.min(INTERVAL * 2 ** pace.failures, LONGEST_PAUSE);
    pace.failures += 1;
    pace.window = FIRST_WINDOW;
    context.transaction((now) => noteFailure(now, destination, error));
  } finally {
    if (isChat(type)) pace.notBefore = Math.max(pace.notBefore, services.clock() + CHAT_SERVICES[type].pause);
  }
}

/** Each destination has its own pace, so one that is down holds up no other. */
export function sendWhatIsDue(context: Context): void {
  const { services } = context;
  const known = paces.get(services);
  if (!known || services.background.signal.aborted) return;
  for (const destination of context.records('destinations').all({ is_active: true })) {
    const { id } = destination;
    const pace = known.get(id) ?? { stopper: new AbortController(), failures: 0, window: FIRST_WINDOW, notBefore: 0 };
    known.set(id, pace);
    if (pace.notBefore > context.request.time || backlogOf(destination, context).count === 0) continue;
    context.afterCommit(() => services.background.alone(`destination/${id}`, () => deliver(context, id, pace)));
  }
}

/** A server without a destination needs no timer. */
export function startSending(context: Context): void {
  const { services } = context;
  const { background } = services;
  if (paces.has(services) || background.signal.aborted || context.records('destinations').count() === 0) return;
  const known = new Map<string, Pace>();
  paces.set(services, known);
  const timer = setInterval(() => background.run(() => asSystem(services, sendWhatIsDue)), INTERVAL);
  background.signal.addEventListener('abort', () => {
    clearInterval(timer);
    for (const { stopper } of known.values()) stopper.abort();
  });
}

/** After a change: breaks off what is being sent by the old settings, and waits out no pause. */
export function startOver(context: Context, id: string): void {
  context.afterCommit(() => {
    const known = paces.get(context.services);
    known?.get(id)?.stopper.abort();
    known?.delete(id);
    startSending(context);
  });
}
