import fastifyRateLimit from '@fastify/rate-limit';
import type { FastifyInstance } from 'fastify';
import { CONSOLE_BASE } from '@contract/api/http';
import { type Refusal, refusal } from '../engine/requests/errors';
import type { Translate } from '../engine/requests/texts';

export const MEGABYTE = 1024 * 1024;
export const LARGEST_BODY = 10 * MEGABYTE;

/** For the routes that anybody may call, and those that the main thread answers itself. */
export const LARGEST_SMALL_BODY = MEGABYTE;

export const REQUESTS_A_MINUTE = 12_000;

/** Checking a password is slow on purpose, so what anybody may send gets only this part of the allowance. */
const PUBLIC_WRITES_SHARE = 1 / 20;

/** Raised before the caller's language is known. */
export class LimitExceeded extends Error {
  constructor(readonly refusalIn: (t: Translate) => Refusal) {
    super('A limit was exceeded');
  }
}

/** Counts by the client's address, and for IPv6 by its /64. The console's own files are free. */
export async function limitRate(server: FastifyInstance, requestsAMinute: number): Promise<void> {
  await server.register(fastifyRateLimit, { global: false });
  const allowance = (share: number): ReturnType<typeof server.createRateLimit> =>
    server.createRateLimit({ max: Math.ceil(requestsAMinute * share), timeWindow: 60_000 });
  const general = allowance(1);
  const publicWrites = allowance(PUBLIC_WRITES_SHARE);
  server.addHook('onRequest', async (incoming, outgoing) => {
    const { url, config } = incoming.routeOptions;
    if (url?.startsWith(CONSOLE_BASE)) return;
    const verdict = await (config.isPublic && incoming.method === 'POST' ? publicWrites : general)(incoming);
    if (verdict.isAllowed || !verdict.isExceeded) return;
    const { max, ttlInSeconds: seconds } = verdict;
    outgoing.header('retry-after', seconds);
    throw new LimitExceeded((t) => refusal(429, 'throttled', t('error.tooFast', { max, seconds })));
  });
}
