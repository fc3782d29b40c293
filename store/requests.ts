import type { QueryCacheKey } from '@reduxjs/toolkit/query';
import { RESOURCES, type ResourceName } from '@contract/endpoints';
import type { Json } from '@contract/api/json';
import { api } from './api';
import type { ApiError } from './apiError';
import type { ApiRequest } from './baseQuery';
import type { Send } from './resourceRequests';
import type { AppDispatch, AppThunk } from './store';

const { request } = api.injectEndpoints({
  endpoints: (build) => ({ request: build.mutation<Json, ApiRequest>({ query: (call) => call }) }),
}).endpoints;

/**
 * For work on thousands of records. Its answers stay out of the cache, its failures raise no toast, and its writes
 * refresh no list until `announceChange`.
 */
export function sender(dispatch: AppDispatch, organisation: string | undefined): Send {
  return (call) => dispatch(request.initiate({ ...call, organisation, quiet: true }, { track: false })).unwrap();
}

/** For a failure that is found outside the api, and is to be worded like its own. */
export function fail(error: ApiError): never {
  throw error;
}

export function announceChange(dispatch: AppDispatch, ...resources: ResourceName[]): void {
  dispatch(api.util.invalidateTags(resources.flatMap((name) => [name, ...(RESOURCES[name].changes ?? [])])));
}

/** Keeps writes from refreshing the reads that name a record, which is about to go. Returns what undoes that. */
export function holdReadsOf(id: string): AppThunk<() => void> {
  return (dispatch, getState) => {
    const held = Object.entries(getState().api.provided.keys)
      .filter(([key]) => key.includes(JSON.stringify(id)))
      .map(([key, providedTags]) => ({ queryCacheKey: key as QueryCacheKey, providedTags }));
    dispatch(api.internalActions.updateProvidedBy(held.map((read) => ({ ...read, providedTags: [] }))));
    return () => void dispatch(api.internalActions.updateProvidedBy(held));
  };
}
