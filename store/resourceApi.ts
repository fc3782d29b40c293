import type {
  ApiEndpointMutation,
  ApiEndpointQuery,
  EndpointBuilder,
  EndpointDefinitions,
  MutationDefinition,
  QueryDefinition,
} from '@reduxjs/toolkit/query';
import type { TypedUseQuery } from '@reduxjs/toolkit/query/react';
import { type ResourceName, RESOURCES, type RowOf, type WritableOf } from '@contract/endpoints';
import type { Parameters } from '@contract/api/http';
import type { Json, JsonObject, Page, Row } from '@contract/api/json';
import type { FieldMap, Metadata } from '@contract/api/metadata';
import { api, describe, type Tag, WORDING } from './api';
import type { ApiError } from './apiError';
import { type ApiRequest, type baseQuery, sequence } from './baseQuery';
import { holdsAll, writeAndMakeSure } from './lostAnswers';
import {
  cacheSelection,
  collectionUrl,
  type Edit,
  findRecords,
  judgeRemoval,
  patchRecords,
  recordUrl,
  removeSelection,
  saveEdit,
  toPage,
  withShortSelection,
} from './resourceRequests';

/** Where a call goes. The organisation is part of it, and so of every cache key. */
export interface Address {
  organisation?: string;
  /** Fill the path's `:name` parts; the rest become the query. */
  parameters?: Parameters;
  /** Set by `send`. It gives the read an entry of its own, which raises no toast and which no write refreshes. */
  once?: string;
  /** For writes by the thousand, which refresh no list until `announceChange`. */
  defersRefresh?: boolean;
}

type AtRecord = Address & { id: string };
type BaseQuery = typeof baseQuery;
type Builder = EndpointBuilder<BaseQuery, Tag, 'api'>;

/** Reads. A failure raises a toast where a screen has asked. */
interface Queries<Item> {
  /** OPTIONS on the collection, or on one record when there is an id. */
  metadata: [Address & { id?: string }, Metadata];
  list: [Address & Pick<ApiRequest, 'retries'>, Page<Item>];
  get: [AtRecord, Item];
  /** Those of the records that exist now. Null for a collection that cannot be asked by id. */
  existing: [Address & { ids: readonly string[] }, Item[] | null];
  /** The records behind some ids, for their labels. */
  resolve: [Address & { ids: readonly string[] }, Item[]];
}

/** Writes. Whoever starts one reports its outcome, so they raise no toast. */
interface Mutations<Item, Body> {
  create: [Address & { body: Body }, Item];
  createMany: [Address & { body: readonly Body[] }, Item[]];
  /** `fields` describe the PUT, and spare a request where the caller has them. */
  save: [AtRecord & Edit & { fields?: FieldMap }, Item];
  patch: [AtRecord & { body: Body }, Item];
  patchMany: [Address & { body: readonly Body[] }, Json];
  remove: [AtRecord, Json];
  removeMany: [Address & { ids: readonly string[] }, number];
  /** Deletes what `match` names, such as both ends of a relation. */
  removeMatching: [Address & { match: Readonly<Record<string, string>> }, Json];
}

type Call = [argument: unknown, answer: unknown];
type QueryOf<Given extends Call> = QueryDefinition<Given[0], BaseQuery, Tag, Given[1], 'api'>;
type MutationOf<Given extends Call> = MutationDefinition<Given[0], BaseQuery, Tag, Given[1], 'api'>;

type Definitions = { [Name in keyof Queries<Row>]: QueryOf<Queries<Row>[Name]> } & {
  [Name in keyof Mutations<Row, JsonObject>]: MutationOf<Mutations<Row, JsonObject>[Name]>;
};

type QueryEndpoint<Given extends Call> = ApiEndpointQuery<QueryOf<Given>, EndpointDefinitions> & {
  useQuery: TypedUseQuery<Given[1], Given[0], BaseQuery>;
};

export type ResourceApi<Item = Row, Body = JsonObject> = {
  [Name in keyof Queries<Item>]: QueryEndpoint<Queries<Item>[Name]>;
} & {
  [Name in keyof Mutations<Item, Body>]: ApiEndpointMutation<
    MutationOf<Mutations<Item, Body>[Name]>,
    EndpointDefinitions
  >;
};

/** The server judges the values, and says what is wrong with them. A wrong name it would pass over in silence. */
type BodyOf<Name extends ResourceName> = { readonly [Field in keyof WritableOf<Name>]?: Json };

function defineEndpoints(resource: ResourceName, build: Builder): Definitions {
  const many = ({ organisation, parameters }: Address): ApiRequest => ({
    url: collectionUrl(resource, parameters),
    organisation,
  });
  const one = ({ organisation, parameters, id }: AtRecord): ApiRequest => ({
    url: recordUrl(resource, id, parameters),
    organisation,
  });
  const post = (call: Address & { body: Json }): ApiRequest => ({
    ...many(call),
    method: 'POST',
    body: call.body,
    quiet: true,
  });
  return {
    metadata: build.query({
      queryFn: ({ id, ...address }, queryApi) =>
        describe(
          resource,
          { ...(id ? one({ ...address, id }) : many(address)), method: 'OPTIONS', quiet: true },
          queryApi,
        ),
      providesTags: (_answer, _error, { once }) => (once ? [] : [WORDING]),
      keepUnusedDataFor: 3600,
    }),
    list: build.query({
      queryFn: (call, queryApi) =>
        sequence(queryApi, call, async (query) => {
          const url = collectionUrl(resource, await withShortSelection(call.parameters, query));
          const quiet = call.once ? true : undefined;
          return toPage(await query({ url, quiet, retries: call.retries, expectsList: true }));
        }),
    }),
    get: build.query({ query: (address) => ({ ...one(address), quiet: address.once ? true : [404] }) }),
    existing: build.query({
      queryFn: (call, queryApi) =>
        sequence(queryApi, call, async (query) => {
          const found = await findRecords(query, { resource, parameters: call.parameters }, call.ids);
          return found ? [...found.values()] : null;
        }),
    }),
    resolve: build.query({
      queryFn: ({ ids, ...address }, queryApi) =>
        sequence(queryApi, address, async (query) => {
          const parameters = {
            ...address.parameters,
            spm: await cacheSelection(ids, query),
            limit: ids.length,
            offset: 0,
          };
          return toPage(await query(many({ parameters }))).results;
        }),
    }),
    create: build.mutation({ query: (call) => post(call) }),
    createMany: build.mutation({ query: (call) => post(call) }),
    save: build.mutation({
      queryFn: (call, queryApi) =>
        sequence(queryApi, call, async (query) => {
          const { url } = one(call);
          const fields = call.fields ?? ((await query({ url, method: 'OPTIONS' })) as Metadata).actions.PUT;
          // With no description of a PUT, there is no telling what it would reset.
          if (!fields) throw { status: 403 } satisfies ApiError;
          return saveEdit(url, fields, call, query);
        }),
    }),
    patch: build.mutation({
      queryFn: (call, queryApi) =>
        sequence(queryApi, call, (query) =>
          writeAndMakeSure(
            async () => (await query({ ...one(call), method: 'PATCH', body: call.body })) as Row,
            async () => {
              const answer = (await query(one(call))) as Row;
              return holdsAll(answer, call.body) ? { answer } : 'unknown';
            },
          ),
        ),
    }),
    patchMany: build.mutation({
      queryFn: (call, queryApi) =>
        sequence(queryApi, call, (query) => patchRecords(query, { resource, parameters: call.parameters }, call.body)),
    }),
    remove: build.mutation({
      queryFn: (call, queryApi) =>
        sequence(queryApi, call, (query) =>
          writeAndMakeSure(
            () => query({ ...one(call), method: 'DELETE' }),
            () => judgeRemoval(query, { resource, parameters: call.parameters }, [call.id]),
          ),
        ),
    }),
    removeMany: build.mutation({
      queryFn: (call, queryApi) =>
        sequence(queryApi, call, (query) =>
          removeSelection(query, { resource, parameters: call.parameters }, call.ids),
        ),
    }),
    removeMatching: build.mutation({
      query({ match, organisation }) {
        // An empty value would be left out of the address, and a core would then delete all the rest.
        if (Object.keys(match).length === 0 || Object.values(match).includes(''))
          throw new Error(`A deletion from ${resource} names no record`);
        return { ...many({ organisation, parameters: match }), method: 'DELETE', quiet: true };
      },
    }),
  };
}

type TagsFor = (answer: unknown, error: unknown, address: Address) => Tag[];

/** A read goes stale with whatever its rows show, and a write makes stale whatever it changes. */
function tagsOf(
  resource: ResourceName,
  { type }: { type: string },
): { providesTags: TagsFor } | { invalidatesTags: TagsFor } {
  const { shows = [], changes = [] } = RESOURCES[resource];
  return type === 'mutation'
    ? { invalidatesTags: (_answer, _error, { defersRefresh }) => (defersRefresh ? [] : [resource, ...changes]) }
    : { providesTags: (_answer, _error, { once }) => (once ? [] : [WORDING, resource, ...shows]) };
}

const slices = new Map<ResourceName, ResourceApi>();

/** The resource's slice of the api. It is injected on first use, under endpoint names such as `labels/list`. */
export function resourceApi<Name extends ResourceName>(resource: Name): ResourceApi<RowOf<Name>, BodyOf<Name>>;
export function resourceApi(resource: ResourceName): ResourceApi {
  let slice = slices.get(resource);
  if (!slice) {
    const prefix = `${resource}/`;
    const { endpoints } = api.injectEndpoints({
      endpoints: (build) =>
        Object.fromEntries(
          Object.entries(defineEndpoints(resource, build)).map(([name, definition]) => [
            prefix + name,
            Object.assign(tagsOf(resource, definition), definition),
          ]),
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
