import { type BaseQueryApi, type BaseQueryFn, fetchBaseQuery, type FetchBaseQueryError } from '@reduxjs/toolkit/query';
import { COOKIES, HEADERS, type Method } from '@contract/api/http';
import { isList, isObject, type Json } from '@contract/api/json';
import { type ApiError, isAnswerLost, outcomeOf } from './apiError';
import { readCookie } from './browser/cookies';
import { announceLanguage } from './browser/language';
import { fetchUnlessAsked, PROFILE_PATH } from './earlyRequests';
import { noticePosted } from './notices';
import { linkedOrganisation, ownOrganisation } from './organisationLinks';
import type { Preferences } from './preferences';
import { isPrefetched } from './prefetch';
import { withRetries } from './retry';
import { signInChanged, type Viewer, type ViewerState } from './viewer';

export const REQUEST_TIMEOUT = 60_000;
export const KEEP_ALIVE_DELAY = 30_000;

export interface ApiRequest {
  url: string;
  method?: Method;
  body?: Json | FormData;
  /** The current organisation by default. */
  organisation?: string;
  /** Which failures get no toast, because the caller shows them itself. */
  quiet?: true | readonly number[];
  /** How often a read is tried again, by the policy in `retry.ts`. */
  retries?: number;
  /** Whether it changes anything, where its method misleads. */
  isWrite?: boolean;
  /** A proxy can answer 200 with a page of its own, which must not be taken for an empty list. */
  expectsList?: boolean;
}

/** Each store's own, through the thunks' extra argument. */
export interface Connection {
  keepAlive?: ReturnType<typeof setTimeout>;
}

interface KnownState {
  viewer: ViewerState;
  preferences: Preferences;
}

/** An `oid` in the page's address wins over the current organisation, if the viewer belongs to the one that it names. */
export function organisationFor(
  { viewer }: Pick<KnownState, 'viewer'>,
  pageQuery: string = window.location.search,
): string | undefined {
  const { current } = viewer;
  return current && (ownOrganisation(current, linkedOrganisation(pageQuery)) ?? current.organisation)?.id;
}

const exchange = fetchBaseQuery({
  timeout: REQUEST_TIMEOUT,
  responseHandler: 'content-type',
  credentials: 'same-origin',
  fetchFn: fetchUnlessAsked,
});

function toApiError(error: FetchBaseQueryError, response: Response | undefined): ApiError {
  if (error.status === 'TIMEOUT_ERROR') return { status: 'timeout' };
  if (error.status === 'PARSING_ERROR') return { status: error.originalStatus };
  if (typeof error.status !== 'number') return { status: 'network' };
  // The LDAP tests answer with a bare text.
  if (typeof error.data === 'string' && response?.headers.get('content-type')?.includes('json'))
    return { status: error.status, body: { detail: error.data } };
  // A proxy's HTML error page is of no use to anybody.
  return { status: error.status, body: typeof error.data === 'object' ? (error.data as Json) : undefined };
}

let browserZone: string | undefined;

/**
 * A core keeps a ticket's period and a schedule in the zone of the request, and goes on using that zone for others,
 * even to judge login hours. So it is told its own zone or none. Its times carry their offsets either way.
 */
export function requestZone(viewer: Viewer | undefined): string | undefined {
  if (!viewer?.settings.GATEHOUSE) return viewer?.zone?.name;
  return (browserZone ??= Intl.DateTimeFormat().resolvedOptions().timeZone);
}

export function headersFor(organisation: string | undefined, api: BaseQueryApi): Record<string, string> {
  const state = api.getState() as KnownState;
  announceLanguage(state.preferences.language);
  const headers = Object.entries({
    [HEADERS.csrf]: readCookie(COOKIES.csrf),
    [HEADERS.organisation]: organisation ?? organisationFor(state),
    [HEADERS.zone]: requestZone(state.viewer.current),
  });
  return Object.fromEntries(headers.filter((header): header is [string, string] => header[1] !== undefined));
}

/** One profile request after each burst of activity renews the server's session. It never signs anybody out. */
function scheduleKeepAlive(api: BaseQueryApi): void {
  const connection = api.extra as Connection;
  clearTimeout(connection.keepAlive);
  connection.keepAlive = setTimeout(
    () => void baseQuery({ url: PROFILE_PATH, quiet: true }, { ...api, signal: new AbortController().signal }, {}),
    KEEP_ALIVE_DELAY,
  );
}

export function report(error: ApiError, request: ApiRequest, api: BaseQueryApi): void {
  const { quiet } = request;
  if (error.status === 401)
    api.dispatch(
      signInChanged(request.url === PROFILE_PATH && (request.method ?? 'GET') === 'GET' ? 'missing' : 'expired'),
    );
  else if (quiet !== true && !quiet?.includes(Number(error.status)) && !isPrefetched(api.queryCacheKey))
    api.dispatch(noticePosted({ intent: 'error', error }));
}

const holdsRows = (answer: unknown): boolean => isList(isObject(answer) ? answer.results : answer);

export const baseQuery: BaseQueryFn<ApiRequest, unknown, ApiError> = async (request, api) => {
  const { url, method = 'GET', body, retries = 0, isWrite = method !== 'GET' && method !== 'OPTIONS' } = request;
  const attempt = async (): Promise<{ data?: unknown; error?: ApiError }> => {
    const headers = { Accept: 'application/json', ...headersFor(request.organisation, api) };
    const result = await exchange({ url: new URL(url, window.location.origin).href, method, body, headers }, api, {});
    if (result.error) return { error: toApiError(result.error, result.meta?.response) };
    return request.expectsList && !holdsRows(result.data) ? { error: { status: 502 } } : { data: result.data };
  };
  const { data, error } = await withRetries(attempt, { retries, isWrite }, api.signal);
  if (!error) {
    if (!url.startsWith(PROFILE_PATH)) scheduleKeepAlive(api);
    return { data: data === '' ? null : (data ?? null) };
  }
  if (isWrite && isAnswerLost(error)) error.isInDoubt = true;
  if (!api.signal.aborted) report(error, request, api);
  return { error };
};

/** Makes one of an endpoint's requests, and throws its `ApiError`. */
export type Query = (request: ApiRequest) => Promise<Json>;

/** For the `queryFn` of an endpoint that takes several requests. They are quiet unless they say otherwise. */
export function sequence<Result>(
  api: BaseQueryApi,
  { organisation }: Pick<ApiRequest, 'organisation'>,
  work: (query: Query) => Promise<Result>,
): Promise<{ data: Result } | { error: ApiError }> {
  return outcomeOf(
    work(async (request) => {
      const { data, error } = await baseQuery({ quiet: true, ...request, organisation }, api, {});
      if (error) throw error;
      return data as Json;
    }),
  );
}

export function hasErrorCode(error: ApiError, code: string): boolean {
  return isObject(error.body) && error.body.code === code;
}
