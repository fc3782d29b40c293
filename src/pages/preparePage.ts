import type { Path } from 'react-router-dom';
import { RESOURCES, type ResourceName } from '@contract/endpoints';
import type { Catalogue, PageMatch } from '@kit/registry/catalogue';
import { api } from '@store/api';
import { cacheKeyOf, notePrefetch } from '@store/prefetch';
import { resourceApi } from '@store/resourceApi';
import type { AppThunk } from '@store/store';

/** How long a page whose code is there waits for its data, which spares it a first render with nothing to show. */
const PATIENCE = 100;

const DISPLAY = { draw: 1, display: 1 };

/** Starts what a list or a detail page is going to ask for. Returns those reads that have nothing in the cache yet. */
function startReads({ page, params }: PageMatch, resource: ResourceName, search: string): AppThunk<Promise<unknown>[]> {
  return (dispatch, getState) => {
    const state = getState();
    const organisation = state.viewer.current?.organisation?.id;
    const query = new URLSearchParams(search);
    // An address that names another organisation is not shown in this one.
    if (query.has('oid') && query.get('oid') !== organisation) return [];
    query.delete('oid');
    query.delete('activeTab');
    // Anything else in a record's address may belong in its requests, which a core refuses without it.
    if (page.kind === 'detail' && query.size > 0) return [];

    const { metadata, list, get } = resourceApi(resource);
    const start = <Argument>(
      endpoint: { name: string; initiate: (argument: Argument, options: object) => AppThunk<Promise<unknown>> },
      argument: Argument,
    ): Promise<unknown>[] => {
      const key = cacheKeyOf(endpoint, argument);
      if (state.api.queries[key]?.data !== undefined) return [];
      notePrefetch(key);
      return [dispatch(endpoint.initiate(argument, { subscribe: false }))];
    };
    const limit = state.tableConfig.paginationSize;
    const isPlainList = page.kind === 'list' && query.size === 0;
    return [
      ...(isPlainList ? start(list, { organisation, parameters: { offset: 0, limit, ...DISPLAY } }) : []),
      ...(page.kind === 'detail' && params.id ? start(get, { organisation, id: params.id }) : []),
      ...start(metadata, { organisation, parameters: DISPLAY }),
      ...start(api.endpoints.titles, { subject: resource, language: state.preferences.language }),
    ];
  };
}

/**
 * Starts a page's code, texts, metadata and first rows at once, and resolves when the page is worth rendering. It never
 * fails: the page asks again, and reports. The catalogue holds only what the viewer may see.
 */
export function preparePage(catalogue: Catalogue, { pathname, search }: Omit<Path, 'hash'>): AppThunk<Promise<void>> {
  return async (dispatch) => {
    const match = catalogue.pageAt(catalogue.redirectOf(pathname) ?? pathname);
    if (!match) return;
    const { load, kind, resource, hasOwnQuery } = match.page;
    const cards = kind === 'detail' && resource ? catalogue.cardsOf(resource) : [];
    const code = Promise.all([load(), ...cards.map(({ Component }) => Component.load())]);
    const isPredictable = kind === 'detail' || (kind === 'list' && !hasOwnQuery);
    const hasReads = isPredictable && resource && !RESOURCES[resource].path.includes(':');
    const reads = hasReads ? dispatch(startReads(match, resource, search)) : [];
    await code.catch(() => undefined);
    if (reads.length === 0) return;
    await Promise.race([Promise.all(reads), new Promise((resolve) => setTimeout(resolve, PATIENCE))]);
  };
}
