import { useCallback } from 'react';
import { GLIMPSE_ROWS } from '@kit/detail/Glimpse';
import { useViewer } from '@store/hooks';
import { type Reading, useSnapshot } from '../data/queries';
import type { ReviewWorker } from '../worker/ReviewWorker';
import { useWorked } from '../worker/useWorked';
import type { AccessSummary } from './summary';

/** Who can connect to an asset. Those who ask at the same time share one request. */
export function useSummary(asset: string): Reading<AccessSummary> {
  const { id } = useViewer().profile;
  const summarise = useCallback(
    (worker: ReviewWorker, snapshot: Blob) => worker.run('summariseAccess', snapshot, id, GLIMPSE_ROWS),
    [id],
  );
  const reading = useWorked(useSnapshot({ asset }), summarise);
  return { ...reading, data: reading.data?.answer };
}
