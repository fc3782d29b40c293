import { type BaseQueryApi, createApi } from '@reduxjs/toolkit/query/react';
import { type OperationName, OPERATIONS, RESOURCE_NAMES, type ResourceName } from '@contract/endpoints';
import { buildUrl, type Parameters } from '@contract/api/http';
import type { Json } from '@contract/api/json';
import type { Language } from '@contract/text/language';
import type { Metadata } from '@contract/api/metadata';
import type { ApiError } from './apiError';
import { type ApiRequest, baseQuery } from './baseQuery';
import type { Preferences } from './preferences';
import { loadTitles, retitle, type Subject, type Titles } from './titles';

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

/** Sends an OPTIONS request, and gives the fields in its answer our own titles. */
export async function describe(
  subject: Subject,
  request: ApiRequest,
  queryApi: BaseQueryApi,
): Promise<{ data: Metadata } | { error: ApiError }> {
  const { language } = (queryApi.getState() as { preferences: Preferences }).preferences;
  const [answer, titles] = await Promise.all([baseQuery(request, queryApi, {}), loadTitles(subject, language)]);
  return answer.error ? { error: answer.error } : { data: retitle(answer.data ?? {}, titles) };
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
      queryFn(call, queryApi, _options, query) {
        const request = requestFor(call);
        return request.method === 'OPTIONS' ? describe(call.operation, request, queryApi) : query(request);
      },
      providesTags: (_result, _error, { operation }) => [WORDING, ...(OPERATIONS[operation].shows ?? [])],
    }),
    titles: build.query<Titles, { subject: Subject; language: Language }>({
      queryFn: async ({ subject, language }) => ({ data: await loadTitles(subject, language) }),
    }),
    call: build.mutation<Json, OperationCall>({
      query: requestFor,
      invalidatesTags: (_result, _error, { operation }) => OPERATIONS[operation].changes ?? [],
    }),
  }),
});
