import type { QueryCacheKey } from '@reduxjs/toolkit/query';
import { RESOURCES, type ResourceName } from '@contract/endpoints';
import { api } from './api';
import type { AppDispatch, AppThunk } from './store';

/** Refreshes what writes with `defersRefresh` have made stale. */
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
