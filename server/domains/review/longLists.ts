import type { JsonObject } from '@contract/api/json';
import type { Context } from '../../engine/requests/context';
import { DeferredReply } from '../../engine/requests/deferredReply';
import { Reply } from '../../engine/requests/route';
import { startStream } from '../../engine/requests/startStream';
import type { StoredRow } from '../../storage/database';
import { sql, type Sql } from '../../storage/sql';

const ITEMS_AT_ONCE = 2000;

async function* chunksOf(
  opening: JsonObject,
  names: readonly string[],
  batches: Iterable<StoredRow[]> | AsyncIterable<StoredRow[]>,
): AsyncGenerator<Uint8Array> {
  let text = JSON.stringify(opening).slice(0, -1);
  let opened = 0;
  let isFirst = true;
  const openUpTo = (count: number): void => {
    for (; opened < count; opened += 1) {
      text += `${opened > 0 ? ']' : ''},${JSON.stringify(names[opened])}:[`;
      isFirst = true;
    }
  };
  for await (const batch of batches) {
    for (const { list, item } of batch) {
      openUpTo(Number(list) + 1);
      text += isFirst ? String(item) : `,${String(item)}`;
      isFirst = false;
    }
    yield Buffer.from(text);
    text = '';
  }
  openUpTo(names.length);
  yield Buffer.from(`${text}]}`);
}

/**
 * Answers with `opening`, which is not empty, and beside its fields some lists of any length. Each query gives the
 * JSON of its items in a column `item`. They are one statement, so they see one moment, and it is sent as it is read.
 */
export function withLongLists(context: Context, opening: JsonObject, lists: Record<string, readonly Sql[]>): Reply {
  const parts = Object.values(lists).flatMap((queries, list) =>
    // The limit keeps SQLite from dropping the order of a subquery.
    queries.map((query) => sql`select ${sql.lit(list)} as list, item from (${query} limit -1)`),
  );
  const statement = sql.join(parts, sql` union all `);
  const { database, readers } = context.services;
  return new DeferredReply(async () => {
    // Streams are few, and a small answer should not be refused while exports hold them all.
    const first = database.all(sql`${statement} limit ${sql.lit(ITEMS_AT_ONCE)}`);
    const batches = first.length < ITEMS_AT_ONCE ? [first] : readers.batches(statement, ITEMS_AT_ONCE);
    const stream = await startStream(chunksOf(opening, Object.keys(lists), batches), context);
    return new Reply(200, stream, { contentType: 'application/json; charset=utf-8' });
  });
}
