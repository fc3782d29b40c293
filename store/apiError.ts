import type { Json } from '@contract/json';

export interface ApiError {
  /** `edited` is the console's own finding: somebody else changed the same fields. The body then has their values. */
  status: number | 'network' | 'timeout' | 'edited';
  body?: Json;
  /** How many records a bulk call had dealt with before it failed. */
  done?: number;
}

export function isApiError(error: unknown): error is ApiError {
  return typeof error === 'object' && error !== null && 'status' in error && !(error instanceof Error);
}
