import { Readable } from 'node:stream';
import fastifyCookie from '@fastify/cookie';
import fastifyWebsocket from '@fastify/websocket';
import type { FastifyError, FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { ROUTES } from '../domains';
import { Context, type Request, type Services } from '../engine/requests/context';
import { type Refusal, refusal } from '../engine/requests/errors';
import { type Route, UPGRADE_REQUIRED } from '../engine/requests/route';
import type { Translate } from '../engine/requests/texts';
import { SCRIPT, SCRIPT_PATH } from '../pages/script';
import { STYLESHEET, STYLESHEET_PATH } from '../pages/stylesheet';
import { isDiskFull } from '../storage/disk';
import { inOneThread } from '../threads/oneThread';
import type { Answer } from '../threads/orders';
import { dispatch, threadOf, type Threads } from '../threads/threads';
import { toAnswer } from '../threads/work';
import type { RawBody } from './bodies';
import { LARGEST_BODY, LARGEST_SMALL_BODY, LimitExceeded, MEGABYTE } from './limits';
import { measureRequests } from './measuring';
import { answerRefusal } from './pipeline';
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

const BODY_FORMATS = { 'application/json': 'json', 'application/x-www-form-urlencoded': 'form' } as const;
const UPLOAD_TYPES = ['multipart/form-data', 'application/octet-stream', 'text/csv', 'text/xlsx'];

function send(
  { status, bytes, stream, extras }: Answer,
  incoming: FastifyRequest,
  outgoing: FastifyReply,
): FastifyReply {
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
  return extras.contentType && (bytes ?? stream)
    ? outgoing.type(extras.contentType).send(bytes ?? stream)
    : outgoing.send();
}

function refusalFor(error: FastifyError, bodyLimit: number, t: Translate): Refusal {
  const { statusCode } = error;
  if (error instanceof LimitExceeded) return error.refusalIn(t);
  if (statusCode === 413) return refusal(413, 'too_large', t('error.tooLarge', { megabytes: bodyLimit / MEGABYTE }));
  if (statusCode === 415) return refusal(415, 'unsupported_media_type', t('error.mediaType'));
  if (statusCode && statusCode < 500) return refusal(400, 'parse_error', t('error.malformed'));
  return isDiskFull(error)
    ? refusal(507, 'disk_full', t('error.diskFull'))
    : refusal(500, 'server_error', t('error.internal'));
}

/** Node does this only for a body that nobody began to read. The connection's next request waits behind it. */
function discardRest(upload: Readable): void {
  upload.removeAllListeners('readable');
  upload.on('data', () => undefined).resume();
}

function acceptBodies(server: FastifyInstance): void {
  server.removeAllContentTypeParsers();
  for (const [type, format] of Object.entries(BODY_FORMATS))
    server.addContentTypeParser(type, { parseAs: 'buffer' }, (_, bytes: Buffer, done) =>
      done(null, { format, bytes } satisfies RawBody),
    );
  server.addContentTypeParser(UPLOAD_TYPES, (request, payload, done) =>
    request.routeOptions.config.takesUpload
      ? done(null, payload)
      : done(Object.assign(new Error('This route takes no file'), { statusCode: 415 })),
  );
}

/** Serves the embedded API and the pages around sign-in. Given `Services` in place of threads, it runs in this one. */
export async function registerApi(
  server: FastifyInstance,
  given: Threads | Services,
  routes: readonly Route[] = ROUTES,
): Promise<void> {
  const threads = 'database' in given ? inOneThread(given, routes) : given;
  const { services } = threads;
  await server.register(fastifyCookie);
  await server.register(fastifyWebsocket, { options: { maxPayload: LARGEST_FRAME } });
  acceptBodies(server);
  measureRequests(server, services);
  services.background.onFailure = (error) => server.log.error({ err: error }, 'background work failed');
  // Before the requests are waited for, since some of them wait for such work.
  server.addHook('preClose', () => threads.stop());
  const read = (incoming: FastifyRequest): Request => readRequest(incoming, services.clock());
  for (const [index, route] of routes.entries()) {
    // The types demand a rule as well; this holds where a cast got past them.
    if (typeof (route.rule as Route['rule'] | undefined)?.allows !== 'function')
      throw new Error(`${route.method} ${route.path} declares no rule`);
    const handler = async (incoming: FastifyRequest, outgoing: FastifyReply): Promise<FastifyReply | undefined> => {
      const { body } = incoming;
      const content = body instanceof Readable ? { stream: body } : { body: body as RawBody | undefined };
      if (body instanceof Readable) outgoing.raw.once('finish', () => discardRest(body));
      const answer = await dispatch(threads, route, {
        kind: 'request',
        route: index,
        request: read(incoming),
        ...content,
      });
      return incoming.ws && route.open && answer.status === UPGRADE_REQUIRED
        ? undefined
        : send(answer, incoming, outgoing);
    };
    const isPublic = route.rule.kind === 'public';
    server.route({
      method: route.method,
      url: route.path,
      exposeHeadRoute: !route.changesState && !route.open,
      config: { takesUpload: route.takesUpload, isPublic },
      bodyLimit: isPublic || threadOf(route) === 'main' ? LARGEST_SMALL_BODY : LARGEST_BODY,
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
    return send(
      toAnswer(answerRefusal(make(context.t), context, !incoming.url.startsWith('/api/'))),
      incoming,
      outgoing,
    );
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
