import { createApi } from '@reduxjs/toolkit/query/react';
import { type OperationName, OPERATIONS, RESOURCE_NAMES, type ResourceName } from '@contract/endpoints';
import { buildUrl, type Parameters } from '@contract/http';
import type { Json } from '@contract/json';
import { type ApiRequest, baseQuery } from './baseQuery';

/** Every answer carries this tag, since any of them may hold wording in the current language. */
export const WORDING = 'wording';

export type Tag = ResourceName | typeof WORDING;

export interface OperationCall extends Pick<ApiRequest, 'body' | 'organisation' | 'quiet' | 'retries'> {
  operation: OperationName;
  parameters?: Parameters;
}

function requestFor({ operation, parameters, ...rest }: OperationCall): ApiRequest {
  const { method, path, changes } = OPERATIONS[operation];
  // A core has GETs that start a job or reset something.
  return { url: buildUrl(path, parameters), method, isWrite: changes ? true : undefined, ...rest };
}

/** The one api: tags invalidate only within it. Resources add their endpoints through `resourceApi`. */
export const api = createApi({
  baseQuery,
  tagTypes: [...RESOURCE_NAMES, WORDING] as Tag[],
  // A list seen before shows at once from the cache, while it is fetched again.
  refetchOnMountOrArgChange: true,
  keepUnusedDataFor: 300,
  endpoints: (build) => ({
    /** An operation whose answer is cached. */
    read: build.query<unknown, OperationCall>({
      query: requestFor,
      providesTags: (_result, _error, { operation }) => [WORDING, ...(OPERATIONS[operation].shows ?? [])],
    }),
    call: build.mutation<Json, OperationCall>({
      query: requestFor,
      invalidatesTags: (_result, _error, { operation }) => OPERATIONS[operation].changes ?? [],
    }),
  }),
});
