import { Readable } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Json } from '@contract/api/json';
import { Reply } from './route';

/** A longer list is sent in parts of this size, so that it is never in memory whole and others have their turn. */
export const ROWS_AT_ONCE = 250;

export function* partsOf<Item>(items: readonly Item[], size = ROWS_AT_ONCE): Generator<Item[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}

/** Works each part out only when it is about to be sent. */
export function* eachPart<Item, Shown>(items: readonly Item[], present: (part: Item[]) => Shown[]): Generator<Shown[]> {
  for (const part of partsOf(items)) yield present(part);
}

async function* valueText(parts: Iterable<readonly Json[]>, before: string, after: string): AsyncGenerator<string> {
  yield `${before}[`;
  let separator = '';
  await nextTurn();
  for (const rows of parts) {
    if (rows.length > 0) {
      yield separator + JSON.stringify(rows).slice(1, -1);
      separator = ',';
    }
    await nextTurn();
  }
  yield `]${after}`;
}

/** A JSON list, between two texts. Its parts are taken after the request's transaction has ended. */
export function answerInParts(status: number, parts: Iterable<readonly Json[]>, before = '', after = ''): Reply {
  const body = Readable.from(valueText(parts, before, after), { objectMode: false });
  return new Reply(status, body, { contentType: 'application/json; charset=utf-8' });
}
