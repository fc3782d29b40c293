import { keyOf, type ResourceName } from '@contract/endpoints';
import type { Parameters } from '@contract/api/http';
import type { Page, Row } from '@contract/api/json';
import { resourceApi } from './resourceApi';
import type { Send, Source } from './send';

export const PAGE_SIZE = 500;

/** One bad answer should not cost the pages before it. */
export const PAGE_RETRIES = 4;

/** The pages did not add up to the list. */
export class Incomplete extends Error {
  constructor(
    readonly found: number,
    readonly expected: number,
  ) {
    super(`Found ${found} of ${expected} rows`);
  }
}

export type ReadPage = (paging: Parameters) => Promise<Page>;

export function pagesOf(send: Send, { resource, parameters }: Source, signal: AbortSignal): ReadPage {
  return (paging) =>
    send(resourceApi(resource).list, { parameters: { ...parameters, ...paging }, retries: PAGE_RETRIES }, signal);
}

/**
 * Every row of a list, each once. Rows that arrive meanwhile only repeat others. A row that goes shifts the rest, so
 * that one is skipped, and an order that is not stable skips rows too: both end in `Incomplete`.
 */
export async function* eachPage(
  resource: ResourceName,
  readPage: ReadPage,
): AsyncGenerator<{ rows: Row[]; count: number }> {
  const seen = new Set<string>();
  let offset = 0;
  let count = 0;
  let firstCount: number | undefined;
  do {
    const page = await readPage({ offset, limit: PAGE_SIZE });
    if (page.count < count) throw new Incomplete(seen.size, count);
    count = page.count;
    firstCount ??= count;
    if (page.results.length === 0) break;
    const rows = page.results.filter((row, index) => {
      const key = keyOf(resource, row) || `at ${offset + index}`;
      return !seen.has(key) && seen.add(key);
    });
    offset += page.results.length;
    yield { rows, count };
  } while (offset < count);
  if (seen.size < firstCount) throw new Incomplete(seen.size, firstCount);
}
