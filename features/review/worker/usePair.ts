import type { AccessScope, AccessSnapshot } from '@contract/access/snapshot';
import { type Reading, useSnapshot } from '../data/queries';
import type { ReviewWorker } from './ReviewWorker';
import { useWorked } from './useWorked';

const cutToPair = (worker: ReviewWorker, file: Blob): Promise<AccessSnapshot> => worker.run('cutToPair', file);

/** What one person is judged by, at the sign-in and on the one target that the scope may name. */
export function usePair(scope: AccessScope | undefined): Reading<AccessSnapshot> {
  const reading = useWorked(useSnapshot(scope), cutToPair);
  return { ...reading, data: reading.data?.answer };
}
