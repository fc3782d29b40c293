import { setImmediate as nextTurn } from 'node:timers/promises';
import { findInLines, type Found } from '@contract/sessions/findInLine';
import { searchable } from '@contract/sessions/shownLines';
import type { Stored } from '../../engine/models/tables';
import { allOf, isIn } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import { sql } from '../../storage/sql';
import { recordingFile } from '../terminal/recording';
import type { Question } from './question';
import { readBlock, timeIn } from './readBlock';
import { asWords, termsOf } from './terms';

/** More would narrow the candidates no further. */
const MOST_TERMS = 48;

/** Then other requests have their turn. */
const BLOCKS_AT_ONCE = 8;

export interface Hit extends Found {
  id: string;
  session: Stored<'sessions'>;
  time: number;
}

/** The ids of the blocks that may hold a hit, in the order in which their hits may begin. */
export function candidatesFor(context: Context, question: Question): number[] {
  const { search, ids, from, until, isOldestFirst } = question;
  const terms = asWords(termsOf(search).slice(0, MOST_TERMS));
  const ofSession = allOf([sql`sessions.id = output_blocks.session`, question.sessions]);
  const where = allOf([
    terms ? sql`output_blocks.id in (select rowid from output_terms where output_terms match ${terms})` : undefined,
    ids &&
      isIn(
        'output_blocks.id',
        [...ids].map((id) => parseInt(id) || 0),
      ),
    sql`latest >= ${from} and earliest <= ${until}`,
    sql`exists (${context.records('sessions').select('id', ofSession)})`,
  ]);
  const order = isOldestFirst ? sql`earliest, id` : sql`latest desc, id desc`;
  const blocks = sql`${context.records('outputBlocks').select('id', where)} order by ${order}`;
  const [found] = context.services.database.all(sql`select json_group_array(id) as list from (${blocks})`);
  return JSON.parse(String(found?.list)) as number[];
}

function hitsIn(block: Stored<'outputBlocks'>, context: Context, question: Question): Hit[] {
  const { search, without, ids, from, until } = question;
  const session = context.records('sessions').find(block.session);
  if (!session) return [];
  return findInLines(readBlock(recordingFile(context.services, session), block), search)
    .map(({ index, ...found }) => ({
      ...found,
      id: `${block.id}-${index}`,
      session,
      time: timeIn(session, found.seconds),
    }))
    .filter(({ id, time }) => time >= from && time <= until && (ids?.has(id) ?? true))
    .filter(({ line }) => !without || !searchable(line).includes(without));
}

/**
 * Reads the candidates, and yields the hits in order, once for each block. Sessions overlap in time, so a hit waits
 * until no block is left that could come before it.
 */
export async function* findHits(
  context: Context,
  question: Question,
  candidates: readonly number[],
): AsyncGenerator<Hit[]> {
  const sign = question.isOldestFirst ? 1 : -1;
  let waiting: Hit[] = [];
  for (const [index, id] of candidates.entries()) {
    if (index % BLOCKS_AT_ONCE === BLOCKS_AT_ONCE - 1) await nextTurn();
    const block = context.records('outputBlocks').find(String(id));
    if (!block) continue;
    const edge = question.isOldestFirst ? block.earliest : block.latest;
    const held = waiting.findIndex(({ time }) => sign * (time - edge) > 0);
    yield waiting.splice(0, held < 0 ? waiting.length : held);
    const hits = hitsIn(block, context, question);
    waiting = waiting.concat(sign > 0 ? hits : hits.reverse()).sort((left, right) => sign * (left.time - right.time));
  }
  yield waiting;
}
