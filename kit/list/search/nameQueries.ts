import type { BaseQueryApi } from '@reduxjs/toolkit/query';
import { api } from '@store/api';
import { fromEndpoints } from '@store/send';
import type { Viewer, ViewerState } from '@store/viewer';
import type { Named, NameFilter, NameReading } from '../definition';

/** Of the filter, only its id goes into the cache key. */
interface TypedName {
  filter: NameFilter;
  text: string;
}

interface InOrganisation {
  organisation: string | undefined;
}

/** Lists are only shown under the start-up guard. */
const viewerOf = (queryApi: BaseQueryApi): Viewer =>
  (queryApi.getState() as { viewer: Required<ViewerState> }).viewer.current;

export const { nameCompletions, nameReadings } = api.injectEndpoints({
  endpoints: (build) => ({
    nameCompletions: build.query<Named[], InOrganisation & TypedName>({
      queryFn: ({ organisation, filter, text }, queryApi) =>
        fromEndpoints(queryApi, organisation, (send) => filter.complete(text, send, viewerOf(queryApi))),
      keepUnusedDataFor: 0,
    }),
    nameReadings: build.query<
      (readonly [key: string, NameReading])[],
      InOrganisation & { names: (TypedName & { key: string })[] }
    >({
      queryFn: ({ organisation, names }, queryApi) =>
        fromEndpoints(queryApi, organisation, (send) =>
          Promise.all(
            names.map(
              async ({ key, filter, text }) => [key, await filter.read(text, send, viewerOf(queryApi))] as const,
            ),
          ),
        ),
      keepUnusedDataFor: 0,
    }),
  }),
}).endpoints;
