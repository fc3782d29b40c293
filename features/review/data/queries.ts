import { useMemo } from 'react';
import { skipToken } from '@reduxjs/toolkit/query';
import type { AccessSnapshot, AccessScope } from '@contract/access/snapshot';
import type { Usage } from '@contract/access/findings';
import { SNAPSHOT_RESOURCES } from '@contract/endpoints/review';
import { allows } from '@kit/registry/access';
import { api } from '@store/api';
import { useOrganisationId, useViewer } from '@store/hooks';
import { operationApi } from '@store/operationApi';
import { fromEndpoints, type Send } from '@store/send';
import type { Viewer } from '@store/viewer';
import { snapshotFromCore, usageFromCore } from './fromCore';
import { hasReviewApi } from './reviewApi';
import { type Timeline, type TimelineQuery, readTimeline } from './timeline';

/** A core shows users, assets and rules to admins alone. */
export const canReview = (viewer: Viewer): boolean => hasReviewApi(viewer) || allows({ permission: 'admin' }, viewer);

export async function readSnapshot(
  send: Send,
  usesReviewApi: boolean,
  scope: AccessScope = {},
): Promise<AccessSnapshot> {
  if (!usesReviewApi) return snapshotFromCore(send, scope);
  return send(operationApi('reviewSnapshot'), { parameters: scope });
}

async function readUsage(send: Send, usesReviewApi: boolean): Promise<Usage> {
  return usesReviewApi ? send(operationApi('reviewUsage')) : usageFromCore(send);
}

interface Origin {
  organisation: string | undefined;
  usesReviewApi: boolean;
}

// A snapshot can be megabytes, and an old one would mislead, so none is kept once no screen shows it.
const unkept = { keepUnusedDataFor: 0, structuralSharing: false };

const { endpoints } = api.injectEndpoints({
  endpoints: (build) => ({
    snapshot: build.query<AccessSnapshot, Origin & { scope: AccessScope }>({
      ...unkept,
      providesTags: SNAPSHOT_RESOURCES,
      queryFn: (call, store) =>
        fromEndpoints(store, call.organisation, (send) => readSnapshot(send, call.usesReviewApi, call.scope)),
    }),
    usage: build.query<Usage, Origin>({
      ...unkept,
      queryFn: (call, store) => fromEndpoints(store, call.organisation, (send) => readUsage(send, call.usesReviewApi)),
    }),
    timeline: build.query<Timeline, Origin & TimelineQuery>({
      ...unkept,
      queryFn: (call, store) => fromEndpoints(store, call.organisation, (send) => readTimeline(send, call)),
    }),
  }),
});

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
export function useSnapshot(scope: AccessScope | undefined): Reading<AccessSnapshot> {
  const origin = useOrigin();
  return readingOf(endpoints.snapshot.useQuery(scope ? { ...origin, scope } : skipToken));
}

export const useUsage = (): Reading<Usage> => readingOf(endpoints.usage.useQuery(useOrigin()));

/** The events on screen stay there while older ones are fetched. */
export function useTimeline(query: TimelineQuery): Reading<Timeline> {
  const state = endpoints.timeline.useQuery({ ...useOrigin(), ...query });
  return { ...readingOf(state), data: state.data };
}
