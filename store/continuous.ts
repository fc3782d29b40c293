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
          limit: CONTINUOUS_PAGE_SIZE,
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

export interface ContinuousRows extends Loaded<Pick<Page, 'count' | 'results'>> {
  /** The first of the pages that it holds. */
  firstPage: number | undefined;
  /** Each is absent while there is nothing more, or a read is under way. */
  readBack?: () => void;
  readOn?: () => void;
}

/** Rows that are logged between two reads push others on to the next page, which then repeats them. */
function joined(resource: ResourceName, pages: readonly Page[]): Pick<Page, 'count' | 'results'> {
  const rows = pages.flatMap(({ results }) => results).map((row): [string, Row] => [keyOf(resource, row), row]);
  return { count: Math.max(0, ...pages.map(({ count }) => count)), results: [...new Map(rows).values()] };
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
  // Where a page knows of more rows than the one after it, some have slipped between the two.
  const hasGap =
    isIdle && currentData.pages.some(({ count }, index, pages) => count > (pages[index + 1]?.count ?? count));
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
