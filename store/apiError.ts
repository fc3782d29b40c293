import type { Json } from '@contract/api/json';

export interface ApiError {
  /** `edited` is the console's own finding: somebody else changed the same fields. The body then has their values. */
  status: number | 'network' | 'timeout' | 'edited';
  body?: Json;
  /** How many records a bulk call had dealt with before it failed. */
  done?: number;
  /** A write whose answer was lost, so that it may have been carried out. */
  isInDoubt?: boolean;
}

export function isApiError(error: unknown): error is ApiError {
  return typeof error === 'object' && error !== null && 'status' in error && !(error instanceof Error);
}

export const isInDoubt = (error: unknown): error is ApiError => isApiError(error) && error.isInDoubt === true;

/** Nothing came from the server itself, or its answer broke off. A 503 says that the request was not taken. */
export function isAnswerLost({ status }: ApiError): boolean {
  return typeof status !== 'number' || status < 300 || status === 502 || status === 504;
}

/** For a failure that is found outside the api, and is to be worded like its own. */
export function fail(error: ApiError): never {
  throw error;
}

/** What a `queryFn` returns for work that throws its `ApiError`. */
export async function outcomeOf<Data>(work: Promise<Data>): Promise<{ data: Data } | { error: ApiError }> {
  try {
    return { data: await work };
  } catch (error) {
    if (isApiError(error)) return { error };
    throw error;
  }
}
