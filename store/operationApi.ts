import type { ApiEndpointMutation, EndpointDefinitions, MutationDefinition } from '@reduxjs/toolkit/query';
import { type AnswerOf, type OperationName, OPERATIONS } from '@contract/endpoints';
import { api, callOperation, type OperationArgument, type Tag } from './api';
import type { baseQuery } from './baseQuery';

export type OperationApi<Answer> = ApiEndpointMutation<
  MutationDefinition<OperationArgument, typeof baseQuery, Tag, Answer, 'api'>,
  EndpointDefinitions
>;

/**
 * The operation's endpoint, injected on first use. It is a mutation whatever its method, since an answer may hold a
 * secret and must not pass through the cache. What a screen renders comes from `useOperation`.
 */
export function operationApi<Name extends OperationName>(operation: Name): OperationApi<AnswerOf<Name>> {
  const name = `operations/${operation}`;
  if (!(name in api.endpoints))
    api.injectEndpoints({
      endpoints: (build) => ({
        [name]: build.mutation<unknown, OperationArgument>({
          queryFn: (argument, queryApi) => callOperation({ ...argument, operation, quiet: true }, queryApi),
          invalidatesTags: OPERATIONS[operation].changes,
        }),
      }),
    });
  return Reflect.get(api.endpoints, name) as OperationApi<AnswerOf<Name>>;
}
