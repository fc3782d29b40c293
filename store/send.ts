import { nanoid } from '@reduxjs/toolkit';
import type { BaseQueryApi, QueryCacheKey } from '@reduxjs/toolkit/query';
import type { ResourceName } from '@contract/endpoints';
import type { Parameters } from '@contract/api/http';
import { api } from './api';
import { type ApiError, outcomeOf } from './apiError';
import type { AppDispatch, AppThunk } from './store';

/** A resource, with the parameters that pick a part of it. */
export interface Source<Name extends ResourceName = ResourceName> {
  resource: Name;
  parameters?: Parameters;
}

/** Any query or mutation of the api. */
interface Endpoint<Argument, Answer> {
  name: string;
  Types: { QueryArg: Argument; ResultType: Answer };
}

type Given<Argument> = object extends Argument
  ? [argument?: Argument, signal?: AbortSignal]
  : [argument: Argument, signal?: AbortSignal];

/**
 * Runs an endpoint outside rendering, and rejects with its `ApiError`. It always asks the server, raises no toast, and
 * leaves nothing in the store, so that neither a secret nor thousands of rows stay there. The signal stops a query at
 * once. A mutation that is under way is waited for, so that stopping leaves no write in doubt.
 */
export type Send = <Argument, Answer>(
  endpoint: Endpoint<Argument, Answer>,
  ...given: Given<NoInfer<Argument>>
) => Promise<Answer>;

interface Running {
  queryCacheKey: string;
  abort: () => void;
  unwrap(): Promise<unknown>;
}

/** RTK Query's types have no common form for queries and mutations. */
interface Startable {
  name: string;
  useQuery?: unknown;
  initiate(argument: object, options: { track: false } | { subscribe: false }): AppThunk<Running>;
}

/** Switching organisation or role empties the cache, which ends the queries under way. */
const wasReset = (error: unknown): boolean => (error as Partial<Error>).message === 'reset';

async function readOnce(
  dispatch: AppDispatch,
  endpoint: Startable,
  argument: object,
  signal: AbortSignal | undefined,
): Promise<unknown> {
  const reading = dispatch(endpoint.initiate({ ...argument, once: nanoid() }, { subscribe: false }));
  const stop = (): void => reading.abort();
  signal?.addEventListener('abort', stop);
  try {
    return await reading.unwrap();
  } catch (error) {
    signal?.throwIfAborted();
    if (wasReset(error)) return readOnce(dispatch, endpoint, argument, signal);
    throw error;
  } finally {
    signal?.removeEventListener('abort', stop);
    dispatch(api.internalActions.removeQueryResult({ queryCacheKey: reading.queryCacheKey as QueryCacheKey }));
  }
}

/** Its calls stay in this organisation, whatever happens to the tab meanwhile, unless an argument names another. */
export function bindSend(dispatch: AppDispatch, organisation?: string): Send {
  const send = async (
    endpoint: Startable,
    given?: { organisation?: string },
    signal?: AbortSignal,
  ): Promise<unknown> => {
    signal?.throwIfAborted();
    const argument = { ...given, organisation: given?.organisation ?? organisation };
    if (endpoint.useQuery) return readOnce(dispatch, endpoint, argument, signal);
    const running = dispatch(endpoint.initiate(argument, { track: false }));
    // Emptying the cache aborts mutations too, and a write that was carried out would be reported as failed.
    running.abort = () => undefined;
    return running.unwrap();
  };
  return send as unknown as Send;
}

/** For the `queryFn` of an endpoint whose answer is put together from other endpoints. */
export function fromEndpoints<Answer>(
  { dispatch }: BaseQueryApi,
  organisation: string | undefined,
  read: (send: Send) => Promise<Answer>,
): Promise<{ data: Answer } | { error: ApiError }> {
  return outcomeOf(read(bindSend(dispatch as AppDispatch, organisation)));
}
