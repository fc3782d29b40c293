import fastify, { type FastifyInstance } from 'fastify';
import { LARGEST_BODY } from './limits';
import { LOGGER } from './logging';

/** A download that nobody takes would keep its view of the database, and so the journal's growth, for ever. */
const LONGEST_SILENCE = 15 * 60_000;

/** Both in PEM form. */
export interface Certificate {
  cert: string;
  key: string;
}

/** A forwarded address or host counts only when it comes from one of `trustedProxies`. */
export function createHttpServer(trustedProxies: readonly string[] = [], certificate?: Certificate): FastifyInstance {
  return fastify({
    https: certificate ?? null,
    bodyLimit: LARGEST_BODY,
    connectionTimeout: LONGEST_SILENCE,
    trustProxy: trustedProxies.length > 0 && [...trustedProxies],
    routerOptions: { ignoreTrailingSlash: true },
    logger: LOGGER,
  });
}
