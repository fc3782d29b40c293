import { keyOf } from '@contract/endpoints';
import type { Row } from '@contract/json';
import type { Lookup } from '@store/lookup';
import type { Listing } from '../actions/action';
import type { Tools } from '../ui/useTools';
import { withProgress } from '../ui/withProgress';

/** Ticked rows are held in the tab's memory. An export has no such limit. */
export const MOST_TICKED = 20_000;

const ROWS_PER_CALL = 500;

/** Reads the matches themselves, so that an action later names each record and never sends a filter. */
export function readAllMatches(
  { matches, count = 0 }: Listing,
  lookup: Lookup,
  tools: Tools,
): Promise<Row[] | undefined> {
  return withProgress(tools, {
    title: tools.t('list.tickAll', { count }),
    total: count,
    async work(signal, onProgress) {
      const rows = new Map<string, Row>();
      for (let offset = 0; offset < count; offset += ROWS_PER_CALL) {
        const page = await lookup.page(matches, { offset, limit: ROWS_PER_CALL, display: 1, draw: 1 });
        signal.throwIfAborted();
        if (page.count !== count) break;
        for (const row of page.results) rows.set(keyOf(matches.resource, row), row);
        onProgress(rows.size);
      }
      if (rows.size !== count) throw new Error(tools.t('list.changedMeanwhile'));
      return [...rows.values()];
    },
  });
}
