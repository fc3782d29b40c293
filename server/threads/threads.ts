import type { Services } from '../engine/requests/context';
import type { Route } from '../engine/requests/route';
import type { Answer, RequestOrder } from './orders';
import { answerRequest } from './work';

/** The server as the main thread sees it. */
export interface Threads {
  /** The main thread's own. Its database can only read. */
  services: Services;
  read(order: RequestOrder): Promise<Answer | undefined>;
  write(order: RequestOrder): Promise<Answer | undefined>;
  /** Ends the background work of every thread. */
  stop(): Promise<void>;
}

export function threadOf(route: Route): NonNullable<Route['thread']> {
  const { thread, method, changesState, isPage } = route;
  if (thread) return thread;
  if (route.open) return 'main';
  // A page's slow part may spend something that works only once, such as a sign-in's code, so it is never run twice.
  const mayWrite = changesState || (isPage && route.prepare !== undefined);
  return (method === 'GET' || method === 'OPTIONS') && !mayWrite ? 'reader' : 'writer';
}

/** A read that turns out to write, such as one that is logged, starts again in the writer thread. */
export async function dispatch(threads: Threads, route: Route, order: RequestOrder): Promise<Answer> {
  const thread = threadOf(route);
  const answer =
    thread === 'main'
      ? await answerRequest(route, threads.services, order)
      : ((thread === 'reader' ? await threads.read(order) : undefined) ?? (await threads.write(order)));
  if (!answer) throw new Error(`${route.method} ${route.path} writes on the main thread`);
  return answer;
}
