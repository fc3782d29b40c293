import { type OperationName, OPERATIONS } from '@contract/endpoints';
import type { Method } from '@contract/http';
import type { Json } from '@contract/json';
import type { Context } from './context';
import type { Model } from './model';
import type { Rule } from './rules';

export interface Cookie {
  name: string;
  /** Null removes the cookie. */
  value: string | null;
  readableByScript?: boolean;
}

/** An answer that is more than a JSON body with status 200. Returning one commits, whatever its status. */
export class Reply {
  constructor(
    readonly status: number,
    readonly body?: Json,
    readonly extras: { contentType?: string; headers?: Record<string, string>; cookies?: readonly Cookie[] } = {},
  ) {}
}

export const created = (body: Json): Reply => new Reply(201, body);
export const noContent = (): Reply => new Reply(204);
export const redirect = (location: string, cookies?: readonly Cookie[]): Reply =>
  new Reply(302, undefined, { headers: { location }, cookies });

export interface Handler<Prepared = unknown> {
  rule: Rule;
  /** Slow work, such as hashing or the network. It runs before the transaction, and must not write. */
  prepare?(context: Context): Promise<Prepared>;
  /** Runs inside the request's one transaction. */
  run(context: Context, prepared: Prepared): Json | Reply;
}

export interface Route extends Handler {
  method: Method;
  path: string;
  /** A GET that changes something needs the same proof of origin as a write. */
  changesState?: boolean;
  /** Browsers navigate to it: refusals are pages, and a missing sign-in leads to the login page. */
  isPage?: boolean;
}

export function defineOperation<Prepared>(name: OperationName, handler: Handler<Prepared>): Route {
  const { method, path, changes } = OPERATIONS[name];
  return { ...handler, method, path, changesState: changes !== undefined };
}

export function definePage<Prepared>(
  method: 'GET' | 'POST',
  path: string,
  handler: Handler<Prepared> & Pick<Route, 'changesState'>,
): Route {
  return { ...handler, method, path, isPage: true };
}

export interface Domain {
  /** Models and views. Those with rules are served at their resource's path. */
  models: readonly Model[];
  routes?: readonly Route[];
}
