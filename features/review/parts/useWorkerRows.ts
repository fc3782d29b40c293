import { useCallback } from 'react';
import type { ReadRows } from '@kit/list/LocalList';
import type { ReviewWorker } from '../worker/ReviewWorker';
import type { Rows } from '../worker/Tasks';

/** A table's rows, from a list that a worker holds. `kinds` has to keep its identity. */
export function useWorkerRows<Name extends keyof Rows>(
  worker: ReviewWorker,
  list: Name,
  kinds?: readonly string[],
): ReadRows<Rows[Name]> {
  return useCallback((query) => worker.page(list, { ...query, kinds }), [worker, list, kinds]);
}

export const keyOfRow = ({ key }: { key: string }): string => key;
