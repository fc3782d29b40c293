import { isApiError } from '@store/apiError';

export const BATCH_SIZE = 100;

export interface Progress<Item> {
  done: Item[];
  failures: { item: Item; error: unknown }[];
  /** Not tried yet. */
  waiting: Item[];
}

/** A refusal that may be one row's fault. Any other failure would only repeat itself on the rows that follow. */
export const concernsRow = (error: unknown): boolean =>
  isApiError(error) && [400, 403, 404, 409].includes(Number(error.status));

/** A refused batch is halved until the rows at fault stand alone, so that they do not hold back the others. */
export async function runInBatches<Item>(
  items: readonly Item[],
  work: (batch: Item[]) => unknown,
  { signal, onProgress }: { signal?: AbortSignal; onProgress?: (progress: Progress<Item>) => void } = {},
): Promise<Progress<Item>> {
  const queue = Array.from({ length: Math.ceil(items.length / BATCH_SIZE) }, (_, index) =>
    items.slice(index * BATCH_SIZE, (index + 1) * BATCH_SIZE),
  );
  const done: Item[] = [];
  const failures: Progress<Item>['failures'] = [];
  const progress = (): Progress<Item> => ({ done: [...done], failures: [...failures], waiting: queue.flat() });
  for (let batch = queue[0]; batch && !signal?.aborted; batch = queue[0]) {
    queue.shift();
    try {
      await work(batch);
      done.push(...batch);
    } catch (error) {
      const rest = batch.slice(isApiError(error) ? (error.done ?? 0) : 0);
      done.push(...batch.slice(0, batch.length - rest.length));
      const middle = Math.ceil(rest.length / 2);
      if (concernsRow(error) && rest.length > 1) queue.unshift(rest.slice(0, middle), rest.slice(middle));
      else failures.push(...rest.map((item) => ({ item, error })));
      if (!concernsRow(error)) break;
    }
    onProgress?.(progress());
  }
  return progress();
}
