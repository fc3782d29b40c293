import type {
  ApiEndpointMutation,
  ApiEndpointQuery,
  EndpointBuilder,
  EndpointDefinitions,
  MutationDefinition,
  QueryDefinition,
} from '@reduxjs/toolkit/query';
import type { TypedUseQuery } from '@reduxjs/toolkit/query/react';
import { RESOURCES, type ResourceName } from '@contract/endpoints';
import type { Parameters } from '@contract/api/http';
import type { Json, JsonObject, Page, Row } from '@contract/api/json';
import type { Metadata } from '@contract/api/metadata';
import { api, describe, type Tag, WORDING } from './api';
import { type ApiError, isApiError } from './apiError';
import type { ApiRequest, baseQuery } from './baseQuery';
import { holdsAll, writeAndMakeSure } from './lostAnswers';
import {
  cacheSelection,
  collectionUrl,
  type Edit,
  judgeRemoval,
  patchRecords,
  recordUrl,
  removeSelection,
  saveEdit,
  type Send,
  toPage,
  withShortSelection,
} from './resourceRequests';

/** Where a call goes. The organisation is part of it, and so of every cache key. */
export interface Address {
  organisation?: string;
  /** Fill the path's `:name` parts; the rest become the query. */
  parameters?: Parameters;
}

type AtRecord = Address & { id: string };
type BaseQuery = typeof baseQuery;
type Builder = EndpointBuilder<BaseQuery, Tag, 'api'>;

/** Reads that screens render. Their failures raise a toast. */
interface Queries {
  /** OPTIONS on the collection, or on one record when there is an id. */
  metadata: [Address & { id?: string }, Metadata];
  list: [Address, Page];
  /** A page that is dropped as soon as it is left, so that scrolling through a long log fills no cache. */
  window: [Address, Page];
  get: [AtRecord, Row];
  /** The records behind some ids, for their labels. */
  resolve: [Address & { ids: readonly string[] }, Row[]];
}

/** Writes. Whoever starts one reports its outcome, so they raise no toast. */
interface Mutations {
  create: [Address & { body: Json }, Json];
  save: [AtRecord & Edit, Row];
  patch: [AtRecord & { body: JsonObject }, Row];
  patchMany: [Address & { body: readonly JsonObject[] }, Json];
  remove: [AtRecord, Json];
  removeMany: [Address & { ids: readonly string[] }, number];
  /** Deletes what `match` names, such as both ends of a relation. */
  removeMatching: [Address & { match: Readonly<Record<string, string>> }, Json];
}

type QueryOf<Name extends keyof Queries> = QueryDefinition<Queries[Name][0], BaseQuery, Tag, Queries[Name][1], 'api'>;
type MutationOf<Name extends keyof Mutations> = MutationDefinition<
  Mutations[Name][0],
  BaseQuery,
  Tag,
  Mutations[Name][1],
  'api'
>;
type Definitions = { [Name in keyof Queries]: QueryOf<Name> } & { [Name in keyof Mutations]: MutationOf<Name> };

export type ResourceApi = {
  [Name in keyof Queries]: ApiEndpointQuery<QueryOf<Name>, EndpointDefinitions> & {
    useQuery: TypedUseQuery<Queries[Name][1], Queries[Name][0], BaseQuery>;
  };
} & { [Name in keyof Mutations]: ApiEndpointMutation<MutationOf<Name>, EndpointDefinitions> };

/** Runs several requests as one endpoint. */
async function sequence<Result>(
  query: (request: ApiRequest) => ReturnType<BaseQuery>,
  { organisation }: Address,
  work: (send: Send) => Promise<Result>,
): Promise<{ data: Result } | { error: ApiError }> {
  const send: Send = async (request) => {
    const { data, error } = await query({ ...request, organisation, quiet: true });
    if (error) throw error;
    return data as Json;
  };
  try {
    return { data: await work(send) };
  } catch (error) {
    if (isApiError(error)) return { error };
    throw error;
  }
}

function defineEndpoints(resource: ResourceName, build: Builder): Definitions {
  const { shows = [], changes = [] } = RESOURCES[resource];
  const providesTags: Tag[] = [WORDING, resource, ...shows];
  const invalidatesTags: Tag[] = [resource, ...changes];
  const many = ({ organisation, parameters }: Address): ApiRequest => ({
    url: collectionUrl(resource, parameters),
    organisation,
  });
  const one = ({ organisation, parameters, id }: AtRecord): ApiRequest => ({
    url: recordUrl(resource, id, parameters),
    organisation,
  });
  return {
    metadata: build.query({
      queryFn: ({ id, ...address }, queryApi) =>
        describe(
          resource,
          { ...(id ? one({ ...address, id }) : many(address)), method: 'OPTIONS', quiet: true },
          queryApi,
        ),
      providesTags: [WORDING],
      keepUnusedDataFor: 3600,
    }),
    list: build.query({
      async queryFn(address, _api, _options, query) {
        const named = await sequence(query, address, (send) => withShortSelection(address.parameters, send));
        if ('error' in named) return named;
        const { data, error } = await query(many({ ...address, parameters: named.data }));
        return error ? { error } : { data: toPage(data) };
      },
      providesTags,
    }),
    window: build.query({ query: many, transformResponse: toPage, providesTags, keepUnusedDataFor: 0 }),

    get: build.query({ query: (address) => ({ ...one(address), quiet: [404] }), providesTags }),
    resolve: build.query({
      queryFn: ({ ids, ...address }, _api, _options, query) =>
        sequence(query, address, async (send) => {
          const parameters = {
            ...address.parameters,
            spm: await cacheSelection(ids, send),
            limit: ids.length,
            offset: 0,
          };
          return toPage(await send(many({ parameters }))).results;
        }),
      providesTags,
    }),
    create: build.mutation({
      query: (call) => ({ ...many(call), method: 'POST', body: call.body, quiet: true }),
      invalidatesTags,
    }),
    save: build.mutation({
      queryFn: (call, _api, _options, query) =>
        sequence(query, call, async (send) => {
          const { url } = one(call);
          const { actions } = (await send({ url, method: 'OPTIONS' })) as Metadata;
          // With no description of a PUT, there is no telling what it would reset.
          if (!actions.PUT) throw { status: 403 } satisfies ApiError;
          return saveEdit(url, actions.PUT, call, send);
        }),
      invalidatesTags,
    }),
    patch: build.mutation({
      queryFn: (call, _api, _options, query) =>
        sequence(query, call, (send) =>
          writeAndMakeSure(
            async () => (await send({ ...one(call), method: 'PATCH', body: call.body })) as Row,
            async () => {
              const answer = (await send(one(call))) as Row;
              return holdsAll(answer, call.body) ? { answer } : 'unknown';
            },
          ),
        ),
      invalidatesTags,
    }),
    patchMany: build.mutation({
      queryFn: (call, _api, _options, query) =>
        sequence(query, call, (send) => patchRecords(send, { resource, parameters: call.parameters }, call.body)),
      invalidatesTags,
    }),
    remove: build.mutation({
      queryFn: (call, _api, _options, query) =>
        sequence(query, call, (send) =>
          writeAndMakeSure(
            () => send({ ...one(call), method: 'DELETE' }),
            () => judgeRemoval(send, { resource, parameters: call.parameters }, [call.id]),
          ),
        ),
      invalidatesTags,
    }),
    removeMany: build.mutation({
      queryFn: (call, _api, _options, query) =>
        sequence(query, call, (send) => removeSelection(send, { resource, parameters: call.parameters }, call.ids)),
      invalidatesTags,
    }),
    removeMatching: build.mutation({
      query({ match, organisation }) {
        // An empty value would be left out of the address, and a core would then delete all the rest.
        if (Object.keys(match).length === 0 || Object.values(match).includes(''))
          throw new Error(`A deletion from ${resource} names no record`);
        return { ...many({ organisation, parameters: match }), method: 'DELETE', quiet: true };
      },
      invalidatesTags,
    }),
  };
}

const slices = new Map<ResourceName, ResourceApi>();

/** The resource's slice of the api. It is injected on first use, under endpoint names such as `labels/list`. */
export function resourceApi(resource: ResourceName): ResourceApi {
  let slice = slices.get(resource);
  if (!slice) {
    const prefix = `${resource}/`;
    const { endpoints } = api.injectEndpoints({
      endpoints: (build) =>
        Object.fromEntries(
          Object.entries(defineEndpoints(resource, build)).map(([name, definition]) => [prefix + name, definition]),
        ),
    });
    const own = Object.entries(endpoints).filter(([name]) => name.startsWith(prefix));
    slice = Object.fromEntries(
      own.map(([name, endpoint]) => [name.slice(prefix.length), endpoint]),
    ) as unknown as ResourceApi;
    slices.set(resource, slice);
  }
  return slice;
}
