import type { Readable } from 'node:stream';
import attachment from 'content-disposition';
import { type AnswerOf, type OperationName, OPERATIONS } from '@contract/endpoints';
import type { Method } from '@contract/api/http';
import type { Json } from '@contract/api/json';
import type { Capability } from '@contract/settings/publicSettings';
import type { Fields } from '../fields/field';
import type { Listeners } from '../work/events';
import type { Context } from './context';
import type { Model } from '../models/model';
import type { NamedWrite } from '../work/writes';
import type { Rule } from './rules';

export interface Cookie {
  name: string;
  /** Null removes the cookie. */
  value: string | null;
  readableByScript?: boolean;
  /** Without one, it is sent to the whole site. */
  path?: string;
}

/** An answer that is more than a JSON body with status 200. Returning one commits, whatever its status. */
export class Reply {
  constructor(
    readonly status: number,
    readonly body?: Json | Buffer | Readable,
    readonly extras: { contentType?: string; headers?: Record<string, string>; cookies?: readonly Cookie[] } = {},
  ) {}
}

export const created = (body: Json): Reply => new Reply(201, body);
export const noContent = (): Reply => new Reply(204);
export const redirect = (location: string, cookies?: readonly Cookie[]): Reply =>
  new Reply(302, undefined, { headers: { location }, cookies });

/** A file for the browser to save. The name may be anybody's text. */
export function download(name: string, contentType: string, body: string | Buffer | Readable): Reply {
  const headers = { 'content-disposition': attachment(name) };
  return new Reply(200, body, { contentType, headers });
}

/** An open WebSocket. Every frame is JSON. */
export interface Connection {
  closed: AbortSignal;
  /** Whether it closed because the network or the page went away, and not because either end meant it to. */
  readonly wasLost: boolean;
  /** The bytes sent that the other end has not taken yet. */
  readonly backlog: number;
  send(message: Json): void;
  /** Listen before the first `await`, or a frame may be missed. A `Refusal` from the listener closes the socket. */
  onMessage(listener: (message: Json) => unknown): void;
  close(): void;
}

export interface Handler<Prepared = unknown, Answer = Json> {
  rule: Rule;
  /**
   * Where the method does not tell: a GET runs in a reader thread, and anything else in the writer thread. `main` is for
   * short work on an open connection, and can only read.
   */
  thread?: 'main' | 'reader' | 'writer';
  /** Takes a file or a multipart form, which `prepare` reads from `request.upload` once the caller is admitted. */
  takesUpload?: boolean;
  /** For the API's description: the fields that `run` reads, and the media type of an answer that is not JSON. */
  takes?: { query?: Fields; body?: Fields };
  gives?: string;
  /** Slow work, such as hashing or the network. It runs before the transaction, and must not write. */
  prepare?(context: Context): Promise<Prepared>;
  /** Runs inside the request's one transaction. */
  run(context: Context, prepared: Prepared): Answer | Reply;
}

export interface Route extends Handler {
  method: Method;
  path: string;
  /** A GET that changes something needs the same proof of origin as a write. */
  changesState?: boolean;
  /** Browsers navigate to it: refusals are pages, and a missing sign-in leads to the login page. */
  isPage?: boolean;
  /** Makes it a WebSocket. It runs outside a transaction, after `run` has had its say. */
  open?(connection: Connection, context: Context): unknown;
}

export const UPGRADE_REQUIRED = 426;

interface SocketHandler extends Required<Pick<Route, 'rule' | 'open'>> {
  /** Throws to refuse the handshake, for instance for a record that is not the caller's to see. */
  check?(context: Context): unknown;
}

/** Its path is declared as a GET operation. */
export function defineSocket(name: OperationName, socket: SocketHandler): Route {
  return {
    method: 'GET',
    path: OPERATIONS[name].path,
    rule: socket.rule,
    open: socket.open,
    run(context) {
      socket.check?.(context);
      return new Reply(UPGRADE_REQUIRED, { detail: context.t('error.needsSocket') });
    },
  };
}

/** Any JSON, where the contract declares no answer. */
export type Promised<Name extends OperationName> = string extends keyof AnswerOf<Name> ? Json : AnswerOf<Name>;

export function defineOperation<Name extends OperationName, Prepared>(
  name: Name,
  handler: Handler<Prepared, NoInfer<Promised<Name>>>,
): Route {
  const { method, path, changes } = OPERATIONS[name];
  return { ...handler, method, path, changesState: changes !== undefined };
}

export function defineHtmlPage<Prepared>(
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
  /** What other threads may ask the writer thread for. */
  writes?: readonly NamedWrite[];
  /** Answers a request for any model's list that names a `format`. */
  listAsFile?: (model: Model, context: Context) => Json | Reply;
  /** What it adds to the public settings' list. */
  capabilities?: (context: Context) => readonly Capability[];
  /** Adds the rows that every installation has, and tidies up after the last run. It runs at every start. */
  start?: (context: Context) => void;
  /** Finds what is due. Anything slow goes in `afterCommit`. */
  everyMinute?: (context: Context) => void;
  /** Finds what a change to people or to approval rules has overtaken. It runs after one, and every minute. */
  recheck?: (context: Context) => void;
  /** What it does when a domain beneath it announces something. */
  hears?: Listeners;
}
