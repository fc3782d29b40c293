import type { Readable } from 'node:stream';
import type { Request } from '../engine/requests/context';
import type { Reply } from '../engine/requests/route';
import type { WriteOrder } from '../engine/work/writes';
import type { RawBody } from '../http/bodies';
import type { Failure } from './failures';

export interface RequestOrder {
  kind: 'request';
  /** The route's place in the list, which is the same in every thread. */
  route: number;
  request: Request;
  body?: RawBody;
  /** An upload. */
  stream?: Readable;
}

/** A reply whose body is already bytes, or a stream of them. */
export interface Answer extends Pick<Reply, 'status' | 'extras'> {
  bytes?: Uint8Array;
  stream?: Readable;
}

/** What one thread can ask of another, and what it gets back. */
export interface Orders {
  /** A reader has no answer when the route turns out to write. */
  request: [RequestOrder, Answer | undefined];
  write: [WriteOrder, string];
  /** Sets up a new database and starts the schedule. The answer tells how to sign in. */
  start: [{ kind: 'start'; demo: boolean }, string[]];
  /** Is answered once the thread has loaded. */
  ping: [{ kind: 'ping' }, undefined];
  /** Ends the thread's background work. */
  stop: [{ kind: 'stop' }, undefined];
  close: [{ kind: 'close' }, undefined];
  event: [{ kind: 'event'; name: string; values: unknown[] }, undefined];
  failure: [{ kind: 'failure'; failure: Failure }, undefined];
}

export type Order = Orders[keyof Orders][0];

export type Ask = <Given extends Order>(order: Given) => Promise<Orders[Given['kind']][1]>;
