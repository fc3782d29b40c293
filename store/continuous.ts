import { skipToken } from '@reduxjs/toolkit/query';
import { useEffect, useMemo } from 'react';
import type { Page, Row } from '@contract/api/json';
import { keyOf, type ResourceName, RESOURCES } from '@contract/endpoints';
import { api, WORDING } from './api';
import type { Source } from './send';
import { type Loaded, useLoaded, useOrganisationId } from './hooks';
import type { Address } from './resourceApi';
import { collectionUrl, toPage } from './resourceRequests';

export const CONTINUOUS_PAGE_SIZE = 100;
/** Reading on drops the page at the other end, so that a long log fills no memory. */
const MOST_PAGES = 3;

type Stretch = Address & { resource: ResourceName; startPage: number };

const countsLater = (parameters: Source['parameters']): boolean => parameters?.count === 'later';

const { continuous } = api.injectEndpoints({
  endpoints: (build) => ({
    continuous: build.infiniteQuery<Page, Stretch, number>({
      infiniteQueryOptions: {
        initialPageParam: 1,
        maxPages: MOST_PAGES,
        getNextPageParam: ({ count }, _pages, page) => (page * CONTINUOUS_PAGE_SIZE < count ? page + 1 : undefined),
        getPreviousPageParam: (_first, _pages, page) => (page > 1 ? page - 1 : undefined),
      },
      query: ({ queryArg: { resource, parameters, organisation }, pageParam }) => ({
        url: collectionUrl(resource, {
          ...parameters,
          offset: (pageParam - 1) * CONTINUOUS_PAGE_SIZE,
          // Without exact counts, the next page's first row tells whether the two meet.
          limit: CONTINUOUS_PAGE_SIZE + (countsLater(parameters) ? 1 : 0),
        }),
        organisation,
        expectsList: true,
      }),
      transformResponse: toPage,
      providesTags: (_result, _error, { resource }) => [WORDING, resource, ...(RESOURCES[resource].shows ?? [])],
      keepUnusedDataFor: 0,
    }),
  }),
}).endpoints;

type Joined = Pick<Page, 'count' | 'is_count_partial' | 'results'>;

export interface ContinuousRows extends Loaded<Joined> {
  /** The first of the pages that it holds. */
  firstPage: number | undefined;
  /** Each is absent while there is nothing more, or a read is under way. */
  readBack?: () => void;
  readOn?: () => void;
}

/** Rows that are logged between two reads push others on to the next page, which then repeats them. */
function joined(resource: ResourceName, pages: readonly Page[]): Joined {
  const rows = pages
    .flatMap(({ results }) => results.slice(0, CONTINUOUS_PAGE_SIZE))
    .map((row): [string, Row] => [keyOf(resource, row), row]);
  return {
    count: Math.max(0, ...pages.map(({ count }) => count)),
    is_count_partial: pages.every((page) => page.is_count_partial) || undefined,
    results: [...new Map(rows).values()],
  };
}

/** Rows have slipped between two pages where the first knows of one that the second lacks. */
export function hasGapBetween({ resource, parameters }: Source, page: Page, next: Page): boolean {
  if (!countsLater(parameters)) return page.count > next.count;
  const shared = page.results[CONTINUOUS_PAGE_SIZE];
  return shared !== undefined && next.results.every((row) => keyOf(resource, row) !== keyOf(resource, shared));
}

/** A few pages in a row, from `startPage` at first. */
export function useContinuousRows(
  { resource, parameters }: Source,
  startPage: number,
  isWanted: boolean,
): ContinuousRows {
  const stretch = { resource, parameters, startPage, organisation: useOrganisationId() };
  const state = continuous.useInfiniteQuery(isWanted ? stretch : skipToken, { initialPageParam: startPage });
  const { data, currentData, isFetching, isError, refetch } = state;
  const rows = useMemo(() => data && joined(resource, data.pages), [data, resource]);
  const isIdle = currentData !== undefined && !isFetching && !isError;
  const hasGap =
    isIdle &&
    currentData.pages.some((page, index, pages) => {
      const next = pages[index + 1];
      return next !== undefined && hasGapBetween(stretch, page, next);
    });
  useEffect(() => {
    if (hasGap) void refetch();
  }, [hasGap, refetch]);
  return {
    ...useLoaded(state),
    data: rows,
    firstPage: currentData?.pageParams[0],
    readBack: isIdle && state.hasPreviousPage ? () => void state.fetchPreviousPage() : undefined,
    readOn: isIdle && state.hasNextPage ? () => void state.fetchNextPage() : undefined,
  };
}
