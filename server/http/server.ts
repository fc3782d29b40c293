import fastify, { type FastifyInstance } from 'fastify';
import { LARGEST_BODY } from './api';

/** Forwarded headers count only when they come from one of `trustedProxies`. */
export function createHttpServer(trustedProxies: readonly string[] = []): FastifyInstance {
  return fastify({
    bodyLimit: LARGEST_BODY,
    trustProxy: trustedProxies.length > 0 && [...trustedProxies],
    routerOptions: { ignoreTrailingSlash: true },
    logger: { level: 'warn', stream: process.stderr },
  });
}
