import type { Json } from '@contract/api/json';
import type { Model } from '../models/model';
import type { AnyRecord } from '../models/tables';
import { presenter } from '../records/output';
import { asSets } from '../records/sets';
import type { Context } from './context';
import { Invalid, refusal } from './errors';
import { answerInParts, eachPart, ROWS_AT_ONCE } from './longAnswers';
import { Reply } from './route';

/**
 * Other writes wait for a bulk write to end, and a few records can stand for many rows, as grants of large nodes do.
 * This counts every row, those of logs and indexes too. Ten thousand new assets change about 200,000.
 */
export const MOST_CHANGES = 1_000_000;

/** Returns what refuses the request once it has proved too large, given how many of its records are done. */
export function watchChanges({ services: { database }, t }: Context): (done: number) => void {
  const before = database.changedRows;
  return (done) => {
    if (database.changedRows - before > MOST_CHANGES)
      throw refusal(413, 'too_large', t('error.tooManyChanges', { max: done }));
  };
}

function* growingParts<Item>(items: readonly Item[]): Generator<Item[]> {
  for (let start = 0, size = 1; start < items.length; start += size, size = Math.min(2 * size, ROWS_AT_ONCE))
    yield items.slice(start, start + size);
}

/** Writes each item in turn. One item alone is never too large. */
export function forEachOfBulk<Item>(items: readonly Item[], context: Context, write: (item: Item) => void): void {
  const refuseIfTooLarge = watchChanges(context);
  let done = 0;
  // What is put off counts only once it is written, so the parts start small.
  for (const part of growingParts(items)) {
    asSets(() => {
      for (const item of part) {
        refuseIfTooLarge(done);
        write(item);
        done += 1;
      }
    });
  }
}

/** If any item is refused, none is kept, and the answer has one entry for each item. */
export function writeEach(
  model: Model,
  items: readonly Json[],
  context: Context,
  status: number,
  write: (item: Json) => AnyRecord,
): Reply {
  const ids: string[] = [];
  const faults: Json[] = [];
  // A long answer is read again in parts, since thousands of records would take up much memory.
  const written: AnyRecord[] = [];
  forEachOfBulk(items, context, (item) => {
    try {
      const record = write(item);
      ids.push(record.id);
      if (items.length <= ROWS_AT_ONCE) written.push(record);
      faults.push({});
    } catch (error) {
      if (!(error instanceof Invalid)) throw error;
      faults.push(error.body);
    }
  });
  if (ids.length < items.length) throw new Invalid(faults);
  if (items.length <= ROWS_AT_ONCE) return new Reply(status, written.map(presenter(model, context)));
  const present = (part: string[]): Json[] =>
    context.transaction((now) => now.recordsOf(model).reloadAll(part).map(presenter(model, now)));
  return answerInParts(status, eachPart(ids, present));
}
