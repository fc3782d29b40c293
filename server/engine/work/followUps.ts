// A part of a request that would keep other writes waiting. It runs after the commit, and the caller alone waits for it.
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Context, Request, Services } from '../requests/context';

type FollowUp = (services: Services) => Promise<void>;

const followUps = new WeakMap<Request, Map<FollowUp, Promise<void>>>();

/** Resolves with a request's answer once what follows up on it has ended. */
export async function withFollowUps<Answer>(request: Request, run: () => Promise<Answer>): Promise<Answer> {
  const started = new Map<FollowUp, Promise<void>>();
  followUps.set(request, started);
  const answer = await run();
  await Promise.allSettled(started.values());
  return answer;
}

/** False in work that no answer waits for. */
export const canFollowUp = ({ request }: Context): boolean => followUps.has(request);

/**
 * Runs the work once, however often a request asks. The request has succeeded by then, so the schedule has to finish
 * what a failure or a stop leaves of it.
 */
export function followUp({ request, services }: Context, work: FollowUp): void {
  services.database.afterCommit(() => {
    const started = followUps.get(request);
    if (started?.has(work)) return;
    const ended = nextTurn().then(() => work(services));
    started?.set(work, ended);
    services.background.run(() => ended);
  });
}
