import { useState } from 'react';
import { useSearchParams } from 'react-router-dom';
import type { Parameters } from '@contract/api/http';
import { changeQuery } from './view';

/** Where a list's view is kept, and how to change it. */
export type ViewQuery = readonly [query: URLSearchParams, change: (changes: Parameters) => void];

export function usePageQuery(): ViewQuery {
  const [query, setQuery] = useSearchParams();
  // From the address itself: the router renders a change late, and a quick second one would undo it.
  return [
    query,
    (changes) => setQuery(changeQuery(new URLSearchParams(window.location.search), changes), { replace: true }),
  ];
}

/** For a list in a dialog, which must leave the page's address alone. */
export function useLocalQuery(): ViewQuery {
  const [query, setQuery] = useState(() => new URLSearchParams());
  return [query, (changes) => setQuery((current) => changeQuery(current, changes))];
}
