import { useMemo } from 'react';
import { skipToken } from '@reduxjs/toolkit/query';
import type { AccessScope } from '@contract/access/snapshot';
import { buildUrl } from '@contract/api/http';
import { OPERATIONS } from '@contract/endpoints';
import { SNAPSHOT_RESOURCES } from '@contract/endpoints/review';
import { allows } from '@kit/registry/access';
import { api } from '@store/api';
import { useOrganisationId, useViewer } from '@store/hooks';
import { fromEndpoints, type Send } from '@store/send';
import type { Viewer } from '@store/viewer';
import { snapshotFromCore, usageFromCore } from './fromCore';
import { downloadJson, gatherJson } from './jsonFile';
import { hasReviewApi } from './reviewApi';
import { type Timeline, type TimelineQuery, readTimeline } from './timeline';

/** A core shows users, assets and rules to admins alone. */
export const canReview = (viewer: Viewer): boolean => hasReviewApi(viewer) || allows({ permission: 'admin' }, viewer);

interface Origin {
  organisation?: string;
  usesReviewApi: boolean;
}

// A snapshot can be megabytes, and an old one would mislead, so none is kept once no screen shows it.
const unkept = { keepUnusedDataFor: 0, structuralSharing: false };

// Snapshots and usage are files of JSON, which only the worker parses.
const { endpoints } = api.injectEndpoints({
  endpoints: (build) => ({
    snapshot: build.query<Blob, Origin & { scope: AccessScope }>({
      ...unkept,
      providesTags: SNAPSHOT_RESOURCES,
      queryFn: ({ organisation, usesReviewApi, scope }, store) =>
        fromEndpoints(store, organisation, (send) =>
          usesReviewApi
            ? downloadJson(send, buildUrl(OPERATIONS.reviewSnapshot.path, scope), store.signal)
            : gatherJson(send, store.signal, (stoppable) => snapshotFromCore(stoppable, scope)),
        ),
    }),
    usage: build.query<Blob, Origin>({
      ...unkept,
      queryFn: ({ organisation, usesReviewApi }, store) =>
        fromEndpoints(store, organisation, (send) =>
          usesReviewApi
            ? downloadJson(send, OPERATIONS.reviewUsage.path, store.signal)
            : gatherJson(send, store.signal, usageFromCore),
        ),
    }),
    timeline: build.query<Timeline, Origin & TimelineQuery>({
      ...unkept,
      queryFn: (call, store) => fromEndpoints(store, call.organisation, (send) => readTimeline(send, call)),
    }),
  }),
});

export function readSnapshot(
  send: Send,
  usesReviewApi: boolean,
  scope: AccessScope,
  signal?: AbortSignal,
): Promise<Blob> {
  return send(endpoints.snapshot, { usesReviewApi, scope }, signal);
}

/** `data` answers the present question or is absent. */
export interface Reading<Data> {
  data: Data | undefined;
  error: unknown;
  isFetching: boolean;
  refetch: () => void;
}

function useOrigin(): Origin {
  const organisation = useOrganisationId();
  const usesReviewApi = hasReviewApi(useViewer());
  return useMemo(() => ({ organisation, usesReviewApi }), [organisation, usesReviewApi]);
}

function readingOf<Data>(state: {
  currentData?: Data;
  error?: unknown;
  isFetching: boolean;
  refetch(): unknown;
}): Reading<Data> {
  const { currentData: data, error, isFetching } = state;
  return { data, isFetching, error: isFetching ? undefined : error, refetch: () => void state.refetch() };
}

/** Without a scope nothing is read. An empty one reads the whole organisation. */
export function useSnapshot(scope: AccessScope | undefined): Reading<Blob> {
  const origin = useOrigin();
  return readingOf(endpoints.snapshot.useQuery(scope ? { ...origin, scope } : skipToken));
}

export const useUsage = (): Reading<Blob> => readingOf(endpoints.usage.useQuery(useOrigin()));

/** The events on screen stay there while older ones are fetched. */
export function useTimeline(query: TimelineQuery): Reading<Timeline> {
  const state = endpoints.timeline.useQuery({ ...useOrigin(), ...query });
  return { ...readingOf(state), data: state.data };
}
