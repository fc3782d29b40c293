import { type BaseQueryApi, createApi } from '@reduxjs/toolkit/query/react';
import { type OperationName, OPERATIONS, RESOURCE_NAMES, type ResourceName } from '@contract/endpoints';
import { buildUrl, type Parameters } from '@contract/api/http';
import type { Language } from '@contract/text/language';
import type { Metadata } from '@contract/api/metadata';
import type { ApiError } from './apiError';
import { type ApiRequest, baseQuery, sequence } from './baseQuery';
import type { Preferences } from './preferences';
import { withShortSelection } from './resourceRequests';
import { loadTitles, retitle, type Subject, type Titles } from './titles';

/** Every answer carries this tag, since any of them may hold wording in the current language. */
export const WORDING = 'wording';

export type Tag = ResourceName | typeof WORDING;

export interface OperationArgument extends Pick<
  ApiRequest,
  'body' | 'organisation' | 'retries' | 'isWrite' | 'expectsList'
> {
  parameters?: Parameters;
}

export interface OperationCall extends OperationArgument, Pick<ApiRequest, 'quiet'> {
  operation: OperationName;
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

export function callOperation(
  { operation, parameters, quiet, ...options }: OperationCall,
  queryApi: BaseQueryApi,
): Promise<{ data: unknown } | { error: ApiError }> {
  const { method, path, changes } = OPERATIONS[operation];
  // A core has GETs that start a job or reset something.
  const request = { method, quiet, isWrite: changes ? true : undefined, ...options };
  if (method === 'OPTIONS') return describe(operation, { ...request, url: buildUrl(path, parameters) }, queryApi);
  return sequence(queryApi, options, async (query) => {
    const named = method === 'GET' && !changes ? await withShortSelection(parameters, query) : parameters;
    return query({ ...request, url: buildUrl(path, named) });
  });
}

/** The one api: tags invalidate only within it. `resourceApi` and `operationApi` add most of its endpoints. */
export const api = createApi({
  baseQuery,
  tagTypes: [...RESOURCE_NAMES, WORDING] as Tag[],
  // A list seen before shows at once from the cache, while it is fetched again.
  refetchOnMountOrArgChange: true,
  keepUnusedDataFor: 300,
  endpoints: (build) => ({
    /** An operation whose answer is cached. Another `version` is another entry. */
    read: build.query<unknown, OperationCall & { version?: number }>({
      queryFn: callOperation,
      providesTags: (_result, _error, { operation }) => [WORDING, ...(OPERATIONS[operation].shows ?? [])],
    }),
    titles: build.query<Titles, { subject: Subject; language: Language }>({
      queryFn: async ({ subject, language }) => ({ data: await loadTitles(subject, language) }),
    }),
  }),
});
