import type { IncomingHttpHeaders } from 'node:http';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { chooseLanguage } from '@contract/text/language';
import { confinedLookup } from '../adapters/dialling';
import { translator } from '../engine/requests/texts';
import { isHttps, originOf } from './scheme';

type Incoming = Pick<FastifyRequest, 'protocol' | 'host' | 'ip' | 'headers'>;

/**
 * The core judges Origin and Referer against its own name, so ours is replaced by it. A foreign origin passes
 * unchanged, for the core to refuse. The client's own forwarding headers are replaced, as they could be forged.
 */
function headersForCore(incoming: Incoming, core: URL): IncomingHttpHeaders {
  const ownOrigin = originOf(incoming);
  const { origin, referer } = incoming.headers;
  return {
    ...(origin ? { origin: origin === ownOrigin ? core.origin : origin } : {}),
    ...(referer
      ? { referer: referer.startsWith(`${ownOrigin}/`) ? core.origin + referer.slice(ownOrigin.length) : referer }
      : {}),
    'x-forwarded-for': incoming.ip,
    'x-real-ip': incoming.ip,
    'x-forwarded-host': core.host,
    'x-forwarded-proto': core.protocol.replace(':', ''),
  };
}

/** A core marks its cookies only when it is set to, and cannot see how the client reached us. */
function markedSecure(cookies: string | string[]): string[] {
  return [cookies].flat().map((cookie) => (/;\s*secure\s*(;|$)/i.test(cookie) ? cookie : `${cookie}; Secure`));
}

/** Sends everything that is not the console to a core, WebSockets too. */
export async function registerCoreProxy(
  server: FastifyInstance,
  core: URL,
  dialOnly: readonly string[],
): Promise<void> {
  const { default: fastifyHttpProxy } = await import('@fastify/http-proxy');
  // The proxy library does not check certificates unless it is told to.
  const connection = { lookup: confinedLookup(core.hostname, dialOnly), rejectUnauthorized: true };
  const socketOptions = {
    ...connection,
    rewriteRequestHeaders(_: unknown, incoming: Incoming): IncomingHttpHeaders {
      const { cookie, authorization } = incoming.headers;
      return {
        ...(cookie ? { cookie } : {}),
        ...(authorization ? { authorization } : {}),
        ...headersForCore(incoming, core),
      };
    },
  };
  await server.register(fastifyHttpProxy, {
    upstream: core.origin,
    websocket: true,
    wsClientOptions: socketOptions,
    undici: { connect: connection },
    destroyAgent: true,
    // Some of the core's GETs change things, so nothing is sent twice.
    retryMethods: [],
    internalRewriteLocationHeader: false,
    replyOptions: {
      rewriteRequestHeaders: (incoming, headers) => ({ ...headers, ...headersForCore(incoming, core) }),
      rewriteHeaders: ({ location, ...headers }, incoming) => ({
        ...headers,
        ...(headers['set-cookie'] && incoming && isHttps(incoming)
          ? { 'set-cookie': markedSecure(headers['set-cookie']) }
          : {}),
        ...(location
          ? {
              location: location.startsWith(`${core.origin}/`)
                ? location.slice(core.origin.length).replace(/^\/+/, '/')
                : location,
            }
          : {}),
      }),
      onError(outgoing, { error }) {
        const { cookie, 'accept-language': accepted } = outgoing.request.headers;
        const t = translator(chooseLanguage([/django_language=([\w-]+)/.exec(cookie ?? '')?.[1], accepted]));
        void outgoing
          .status(502)
          .send({ detail: t('error.coreUnreachable', { cause: error.message }), code: 'core_unreachable' });
      },
    },
  });
}
