import { keyOf, type ResourceName } from '@contract/endpoints';
import type { Parameters } from '@contract/api/http';
import type { Page, Row } from '@contract/api/json';
import { isApiError } from './apiError';
import { fail } from './requests';
import { type Send, toPage } from './resourceRequests';

export const PAGE_SIZE = 500;

/** The waits before each further try. */
const RETRY_DELAYS = [500, 2000, 5000];

/** The pages did not add up to the list. */
export class Incomplete extends Error {
  constructor(
    readonly found: number,
    readonly expected: number,
  ) {
    super(`Found ${found} of ${expected} rows`);
  }
}

export function pause(milliseconds: number, signal?: AbortSignal): Promise<void> {
  return new Promise<void>((resolve) => setTimeout(resolve, milliseconds)).then(() => signal?.throwIfAborted());
}

function isPassing(error: unknown): boolean {
  if (!isApiError(error)) return false;
  const { status } = error;
  return typeof status !== 'number' || status === 409 || status === 429 || (status >= 500 && status !== 501);
}

export async function readPage(send: Send, url: string, signal: AbortSignal): Promise<Page> {
  for (let attempt = 0; ; attempt += 1) {
    signal.throwIfAborted();
    try {
      const page = toPage(await send({ url }));
      // A proxy can answer 200 with a page of its own.
      if (!Array.isArray(page?.results)) fail({ status: 502 });
      return page;
    } catch (error) {
      const delay = RETRY_DELAYS[attempt];
      if (delay === undefined || !isPassing(error)) throw error;
      await pause(delay, signal);
    }
  }
}

/**
 * Every row of a list, each once. Rows that arrive meanwhile only repeat others. A row that goes shifts the rest, so
 * that one is skipped, and an order that is not stable skips rows too: both end in `Incomplete`.
 */
export async function* eachPage(
  send: Send,
  resource: ResourceName,
  urlFor: (paging: Parameters) => string,
  signal: AbortSignal,
): AsyncGenerator<{ rows: Row[]; count: number }> {
  const seen = new Set<string>();
  let offset = 0;
  let count = 0;
  let firstCount: number | undefined;
  do {
    const page = await readPage(send, urlFor({ offset, limit: PAGE_SIZE }), signal);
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
