import { useEffect, useId, useLayoutEffect, useMemo } from 'react';
import { useStore } from 'react-redux';
import { useLocation, useSearchParams } from 'react-router-dom';
import type { Parameters } from '@contract/api/http';
import { useAppDispatch, useAppSelector, useOrganisationId } from '@store/hooks';
import type { AppState } from '@store/store';
import { addressSeen, selectQuery, tableClosed, viewChanged } from '@store/tables';
import { changeQuery } from './query';

/** Where a list's view is kept, and how to change it. */
export type ViewQuery = readonly [query: URLSearchParams, change: (changes: Parameters) => void];

// From the address itself: the router renders a change late, and a quick second one would undo it.
const changedAddress = (changes: Parameters): URLSearchParams =>
  changeQuery(new URLSearchParams(window.location.search), changes);

export function usePageQuery(): ViewQuery {
  const [query, setQuery] = useSearchParams();
  return [query, (changes) => setQuery(changedAddress(changes), { replace: true })];
}

/**
 * The key of a table's state in the store. It is another for each organisation, each `owner` of the rows and each
 * place that shows them, and the state goes with it.
 */
export function useTableKey(id: string, owner?: unknown): string {
  const dispatch = useAppDispatch();
  const table = `${id} ${JSON.stringify([useOrganisationId(), owner, useId()])}`;
  useEffect(() => () => void dispatch(tableClosed({ table })), [dispatch, table]);
  return table;
}

/** A table's view in the store. With `isInAddress`, the page's address shows it too, and links and Back change it. */
export function useTableQuery(table: string, isInAddress = false): ViewQuery {
  const store = useStore<AppState>();
  const { pathname, search } = useLocation();
  const [, setAddress] = useSearchParams();
  const address = isInAddress ? search.slice(1) : undefined;
  const text = useAppSelector((state) => selectQuery(state, table, address));
  useLayoutEffect(() => {
    if (address !== undefined) store.dispatch(addressSeen({ table, address }));
  }, [address, store, table]);
  const change = (changes: Parameters): void => {
    // A list that is kept out of sight must not take the address from the page in front.
    const showsAddress = isInAddress && window.location.pathname.endsWith(pathname);
    const query = showsAddress
      ? changedAddress(changes)
      : changeQuery(new URLSearchParams(selectQuery(store.getState(), table)), changes);
    store.dispatch(viewChanged({ table, query: query.toString() }));
    if (showsAddress) setAddress(query, { replace: true });
  };
  return [useMemo(() => new URLSearchParams(text), [text]), change];
}
