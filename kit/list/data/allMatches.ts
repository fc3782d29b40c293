import type { Row } from '@contract/api/json';
import { eachPage, Incomplete, pagesOf } from '@store/paging';
import type { Send, Source } from '@store/send';
import type { Listing } from '../../actions/action';
import type { Tools } from '../../ui/useTools';
import { withProgress } from '../../ui/withProgress';

/** Rejects with `Incomplete` unless there are still `count` of them, which is the number that the user agreed to. */
export async function readExactly(
  send: Send,
  { resource, parameters }: Source,
  count: number,
  { signal, onProgress }: { signal: AbortSignal; onProgress?: (done: number) => void },
): Promise<Row[]> {
  const readPage = pagesOf(send, { resource, parameters: { ...parameters, display: 1, draw: 1 } }, signal);
  const rows: Row[] = [];
  for await (const page of eachPage(resource, readPage)) {
    if (page.count !== count) throw new Incomplete(page.count, count);
    rows.push(...page.rows);
    onProgress?.(rows.length);
  }
  signal.throwIfAborted();
  if (rows.length !== count) throw new Incomplete(rows.length, count);
  return rows;
}

/** Reads the matches themselves, so that an action later names each record and never sends a filter. */
export function readAllMatches({ matches, count = 0 }: Listing, tools: Tools): Promise<Row[] | undefined> {
  const { send, t } = tools;
  return withProgress(tools, {
    title: t('list.tickAll', { count }),
    total: count,
    work: (signal, onProgress) =>
      readExactly(send, matches, count, { signal, onProgress }).catch((error: unknown) => {
        throw error instanceof Incomplete ? new Error(t('list.changedMeanwhile')) : error;
      }),
  });
}
