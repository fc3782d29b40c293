// What a thread does with a request or a write that it is given.
import { Readable } from 'node:stream';
import { rolesOf } from '../domains/identity/membership';
import { Context, type Services } from '../engine/requests/context';
import { Refusal } from '../engine/requests/errors';
import type { Reply, Route } from '../engine/requests/route';
import { type NamedWrite, type Origin, pack, unpack, type WriteOrder } from '../engine/work/writes';
import { parseRawBody } from '../http/bodies';
import { answerRefusal, handle } from '../http/pipeline';
import { NeedsWriter } from '../storage/database';
import type { Answer, RequestOrder } from './orders';

export function toAnswer({ status, body, extras }: Reply): Answer {
  if (body === undefined) return { status, extras };
  if (!extras.contentType) {
    const contentType = 'application/json; charset=utf-8';
    return { status, extras: { ...extras, contentType }, bytes: Buffer.from(JSON.stringify(body)) };
  }
  return body instanceof Readable
    ? { status, extras, stream: body }
    : { status, extras, bytes: typeof body === 'string' ? Buffer.from(body) : (body as Buffer) };
}

/** Undefined where the route has to write, and this thread cannot. */
export async function answerRequest(
  route: Route,
  services: Services,
  { request: facts, body, stream }: RequestOrder,
): Promise<Answer | undefined> {
  // The time is taken now, since the request may have waited for its turn.
  const request = { ...facts, upload: stream, time: services.clock() };
  const context = new Context(services, request);
  try {
    return toAnswer(await handle(route, services, { ...request, body: parseRawBody(body, context.t) }));
  } catch (error) {
    if (error instanceof NeedsWriter) return undefined;
    if (error instanceof Refusal) return toAnswer(answerRefusal(error, context, route.isPage ?? false));
    throw error;
  }
}

export function carryOutWrite(writes: readonly NamedWrite[], services: Services, order: WriteOrder): string {
  const write = writes.find(({ id }) => id === order.name);
  if (!write) throw new Error(`No domain lists the write ${order.name}`);
  const { origin, input } = unpack<{ origin: Origin; input: never }>(order.parcel);
  const { request, caller, organisationId, isScoped } = origin;
  const anonymous = new Context(services, request);
  const signedIn = caller && { ...caller, rolesIn: (id: string) => rolesOf(anonymous, caller.id, id) };
  const context = new Context(services, request, { signedIn, organisationId, isScoped });
  return pack({ output: context.transaction((now) => write.work(now, input)) });
}
