import fastifyCookie from '@fastify/cookie';
import fastifyWebsocket from '@fastify/websocket';
import type { FastifyError, FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { ROUTES } from '../domains';
import { Context, type Request, type Services } from '../engine/requests/context';
import { type Refusal, refusal } from '../engine/requests/errors';
import { type Reply, type Route, UPGRADE_REQUIRED } from '../engine/requests/route';
import type { Translate } from '../engine/requests/texts';
import { SCRIPT, SCRIPT_PATH } from '../pages/script';
import { STYLESHEET, STYLESHEET_PATH } from '../pages/stylesheet';
import { checkShape, LARGEST_BODY, LARGEST_PUBLIC_BODY, LimitExceeded, MEGABYTE } from './limits';
import { answerRefusal, handle } from './pipeline';
import { readRequest } from './request';
import { isHttps } from './scheme';
import { contentSecurityPolicy, SECURITY_HEADERS } from './securityHeaders';
import { LARGEST_FRAME, openSocket } from './sockets';

declare module 'fastify' {
  interface FastifyContextConfig {
    takesUpload?: boolean;
    isPublic?: boolean;
  }
}

const UPLOAD_TYPES = ['multipart/form-data', 'application/octet-stream', 'text/csv', 'text/xlsx'];

function send({ status, body, extras }: Reply, incoming: FastifyRequest, outgoing: FastifyReply): FastifyReply {
  for (const { name, value, readableByScript, path = '/' } of extras.cookies ?? []) {
    const options = { path, httpOnly: !readableByScript, sameSite: 'lax', secure: isHttps(incoming) } as const;
    if (value === null) outgoing.clearCookie(name, options);
    else outgoing.setCookie(name, value, options);
  }
  outgoing
    .status(status)
    .headers({
      ...SECURITY_HEADERS,
      'content-security-policy': contentSecurityPolicy(),
      'cache-control': 'no-store',
      ...extras.headers,
    });
  if (body === undefined) return outgoing.send();
  return extras.contentType
    ? outgoing.type(extras.contentType).send(body)
    : outgoing.type('application/json; charset=utf-8').send(JSON.stringify(body));
}

function refusalFor(error: FastifyError, bodyLimit: number, t: Translate): Refusal {
  const { statusCode, code } = error;
  if (error instanceof LimitExceeded) return error.refusalIn(t);
  if (statusCode === 413) return refusal(413, 'too_large', t('error.tooLarge', { megabytes: bodyLimit / MEGABYTE }));
  if (statusCode === 415) return refusal(415, 'unsupported_media_type', t('error.mediaType'));
  if (statusCode && statusCode < 500) return refusal(400, 'parse_error', t('error.malformed'));
  return ['SQLITE_FULL', 'ENOSPC', 'EDQUOT'].includes(code)
    ? refusal(507, 'disk_full', t('error.diskFull'))
    : refusal(500, 'server_error', t('error.internal'));
}

function acceptBodies(server: FastifyInstance): void {
  const parseJson = server.getDefaultJsonParser('error', 'error');
  server.removeAllContentTypeParsers();
  // Clients send the JSON content type on calls that have no body, too.
  server.addContentTypeParser('application/json', { parseAs: 'string' }, (request, body: string, done) =>
    body === ''
      ? done(null, undefined)
      : parseJson(request, body, (error, parsed: unknown) => done(error ?? checkShape(parsed) ?? null, parsed)),
  );
  server.addContentTypeParser('application/x-www-form-urlencoded', { parseAs: 'string' }, (_, body: string, done) =>
    done(null, Object.fromEntries(new URLSearchParams(body))),
  );
  server.addContentTypeParser(UPLOAD_TYPES, (request, payload, done) =>
    request.routeOptions.config.takesUpload
      ? done(null, payload)
      : done(Object.assign(new Error('This route takes no file'), { statusCode: 415 })),
  );
}

/** Serves the embedded API and the pages around sign-in. */
export async function registerApi(
  server: FastifyInstance,
  services: Services,
  routes: readonly Route[] = ROUTES,
): Promise<void> {
  await server.register(fastifyCookie);
  await server.register(fastifyWebsocket, { options: { maxPayload: LARGEST_FRAME } });
  acceptBodies(server);
  services.background.onFailure = (error) => server.log.error({ err: error }, 'background work failed');
  // Before the requests are waited for, since some of them wait for such work.
  server.addHook('preClose', () => services.background.stop());
  const read = (incoming: FastifyRequest): Request => readRequest(incoming, services.clock());
  for (const route of routes) {
    // The types demand a rule as well; this holds where a cast got past them.
    if (typeof (route.rule as Route['rule'] | undefined)?.allows !== 'function')
      throw new Error(`${route.method} ${route.path} declares no rule`);
    const handler = async (incoming: FastifyRequest, outgoing: FastifyReply): Promise<FastifyReply | undefined> => {
      const reply = await handle(route, services, read(incoming));
      return incoming.ws && route.open && reply.status === UPGRADE_REQUIRED
        ? undefined
        : send(reply, incoming, outgoing);
    };
    const isPublic = route.rule.kind === 'public';
    server.route({
      method: route.method,
      url: route.path,
      exposeHeadRoute: !route.changesState && !route.open,
      config: { takesUpload: route.takesUpload, isPublic },
      bodyLimit: isPublic ? LARGEST_PUBLIC_BODY : LARGEST_BODY,
      handler,
      ...(route.open && {
        preHandler: handler,
        wsHandler: (socket, incoming) => openSocket(route, socket, services, read(incoming)),
      }),
    });
  }
  server.get(STYLESHEET_PATH, (_, outgoing) =>
    outgoing.type('text/css').header('cache-control', 'max-age=3600').send(STYLESHEET),
  );
  server.get(SCRIPT_PATH, (_, outgoing) =>
    outgoing.type('text/javascript').header('cache-control', 'max-age=3600').send(SCRIPT),
  );

  const refuse = (incoming: FastifyRequest, outgoing: FastifyReply, make: (t: Translate) => Refusal): FastifyReply => {
    const context = new Context(services, read(incoming));
    return send(answerRefusal(make(context.t), context, !incoming.url.startsWith('/api/')), incoming, outgoing);
  };
  server.setNotFoundHandler((incoming, outgoing) =>
    refuse(incoming, outgoing, (t) => refusal(404, 'not_found', t('error.noRoute', { method: incoming.method }))),
  );
  server.setErrorHandler((error: FastifyError, incoming, outgoing) => {
    if (!(error instanceof LimitExceeded) && (error.statusCode ?? 500) >= 500)
      incoming.log.error({ err: error, req: incoming }, 'request failed');
    return refuse(incoming, outgoing, (t) => refusalFor(error, incoming.routeOptions.bodyLimit, t));
  });
}
