import { useMemo } from 'react';
import { useDispatch, useSelector } from 'react-redux';
import { useLocation } from 'react-router-dom';
import { skipToken } from '@reduxjs/toolkit/query';
import type { AnswerOf, OperationName, ResourceName, RowOf } from '@contract/endpoints';
import type { Parameters } from '@contract/api/http';
import type { Page } from '@contract/api/json';
import type { Metadata } from '@contract/api/metadata';
import { api, type OperationCall } from './api';
import { type ApiError, isApiError } from './apiError';
import { organisationFor } from './baseQuery';
import { useOnReturn } from './pagePresence';
import { unlessPrefetched } from './prefetch';
import { resourceApi } from './resourceApi';
import { bindSend, type Send, type Source } from './send';
import type { AppDispatch, AppState } from './store';
import type { Subject, Titles } from './titles';
import type { Viewer } from './viewer';

export const useAppDispatch = useDispatch.withTypes<AppDispatch>();
export const useAppSelector = useSelector.withTypes<AppState>();

/** For components under the start-up guard. */
export function useViewer(): Viewer {
  const viewer = useAppSelector((state) => state.viewer.current);
  if (!viewer) throw new Error('The viewer is not loaded yet');
  return viewer;
}

export function useOrganisationId(): string | undefined {
  const { search } = useLocation();
  return useAppSelector((state) => organisationFor(state, search));
}

/** Its calls stay in the organisation that was current when it was made, whatever happens to the tab meanwhile. */
export function useSend(): Send {
  const dispatch = useAppDispatch();
  const organisation = useOrganisationId();
  return useMemo(() => bindSend(dispatch, organisation), [dispatch, organisation]);
}

export interface Loaded<Data> {
  /** The latest answer, which may be for earlier arguments while the next one is on its way. */
  data: Data | undefined;
  /** Whether `data` answers the present arguments. */
  isCurrent: boolean;
  /** When the answer arrived, in milliseconds since the epoch. */
  loadedAt: number | undefined;
  isFetching: boolean;
  error: ApiError | undefined;
  refetch: () => void;
}

interface QueryState<Data> {
  data?: Data;
  currentData?: Data;
  fulfilledTimeStamp?: number;
  isFetching: boolean;
  isUninitialized: boolean;
  error?: unknown;
  refetch: () => unknown;
}

/** A kept page reads again when the user comes back to it, but for what `isLasting` and has not failed. */
export function useLoaded<Data>(state: QueryState<Data>, isLasting = false): Loaded<Data> {
  const { data, currentData, fulfilledTimeStamp, isFetching, isUninitialized, error, refetch } = state;
  useOnReturn(() => {
    if (!isUninitialized && (!isLasting || error)) refetch();
  });
  return {
    loadedAt: fulfilledTimeStamp,
    data,
    isCurrent: currentData !== undefined,
    isFetching,
    error: !error || isFetching ? undefined : isApiError(error) ? error : { status: 'network' },
    refetch: () => void (isUninitialized || refetch()),
  };
}

// A hook's source may change between renders: every slice has the same hooks, so their order holds.

/** Cached, unless it has to be fresh: a create form's defaults hold the present time. */
export function useMetadata({ resource, parameters }: Source, id?: string, mustBeFresh = false): Loaded<Metadata> {
  const address = { organisation: useOrganisationId(), parameters, id };
  return useLoaded(resourceApi(resource).metadata.useQuery(address, { refetchOnMountOrArgChange: mustBeFresh }), true);
}

export function useTitles(subject: Subject): Titles | undefined {
  const language = useAppSelector(({ preferences }) => preferences.language);
  return api.endpoints.titles.useQuery({ subject, language }, { refetchOnMountOrArgChange: false }).data;
}

export function usePage<Name extends ResourceName>(
  { resource, parameters }: Source<Name>,
  isWanted = true,
): Loaded<Page<RowOf<Name>>> {
  const address = { organisation: useOrganisationId(), parameters };
  const { list } = resourceApi(resource);
  return useLoaded(list.useQuery(isWanted ? address : skipToken, unlessPrefetched(list, address)));
}

export function useRecord<Name extends ResourceName>(
  { resource, parameters }: Source<Name>,
  id: string | undefined,
): Loaded<RowOf<Name>> {
  const address = { organisation: useOrganisationId(), parameters, id: id ?? '' };
  const { get } = resourceApi(resource);
  return useLoaded(get.useQuery(id ? address : skipToken, unlessPrefetched(get, address)));
}

export function useRecords<Name extends ResourceName>(
  { resource, parameters }: Source<Name>,
  ids: readonly string[],
): Loaded<RowOf<Name>[]> {
  const organisation = useOrganisationId();
  return useLoaded(
    resourceApi(resource).resolve.useQuery(ids.length > 0 ? { organisation, parameters, ids } : skipToken),
  );
}

/** `quiet` is for a garnish, whose failure is not worth a toast. It is read anew when `version` changes. */
export function useOperation<Name extends OperationName>(
  operation: Name,
  parameters?: Parameters,
  isWanted = true,
  options?: Pick<OperationCall, 'quiet'> & { version?: number },
): Loaded<AnswerOf<Name>> {
  const organisation = useOrganisationId();
  const state = api.endpoints.read.useQuery(isWanted ? { ...options, operation, parameters, organisation } : skipToken);
  return useLoaded(state as QueryState<AnswerOf<Name>>);
}
