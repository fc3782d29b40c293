import { Readable } from 'node:stream';
import type { Metadata } from '@contract/api/metadata';
import { RESOURCES } from '@contract/endpoints';
import type { OutputRow } from '@contract/endpoints/output';
import { maskCredentials } from '@contract/sessions/maskCredentials';
import { MINUTE } from '../../engine/indexes/derivedTables';
import { allOf, equals } from '../../engine/queries/conditions';
import { pageLinks } from '../../engine/queries/listQuery';
import { logOperation } from '../../engine/records/operationLog';
import type { Context } from '../../engine/requests/context';
import { DeferredReply } from '../../engine/requests/deferredReply';
import { refusal } from '../../engine/requests/errors';
import { describeModel } from '../../engine/requests/metadata';
import { Reply, type Route } from '../../engine/requests/route';
import { auditor } from '../../engine/requests/rules';
import { defineWrite } from '../../engine/work/writes';
import { sql } from '../../storage/sql';
import { asListRequest, rowsAsFile, wantsFile } from '../transfer/download';
import { filtersInWords } from '../transfer/exportLog';
import { outputBlocks } from './blocks';
import { catchUp } from './catchUp';
import { type Question, readQuestion } from './question';
import { outputModel, rowOf } from './rows';
import { candidatesFor, findHits } from './search';

/** How many blocks are read past a full page, only to count. A common word would have every recording read. */
const COUNTED_BLOCKS = { now: 1000, later: 20 };

/** Sending something now and then is how a long search learns that nobody waits for it any more. */
const BLOCKS_A_SIGN = 200;

interface Search {
  text: string;
  filters: string;
  /** It asks for another page of a search, or for its count. */
  mayRepeat: boolean;
}

export const logSearch = defineWrite('logSearch', (context, { text, filters, mayRepeat }: Search) => {
  const changes = { search_filters: { old: '', new: filters } };
  const earlier = allOf([
    equals('user_id', context.caller.id),
    equals('resource_type', outputBlocks.name),
    sql`datetime > ${context.request.time - MINUTE} and changes ->> '$.search_filters.new' = ${filters}`,
  ]);
  if (mayRepeat && context.records('operationLogs').any(earlier)) return;
  const entry = { id: '', org_id: context.organisationId };
  logOperation(context, { ...outputBlocks, describe: () => text }, 'view', entry, changes);
});

/** The rows that the question's `offset` and `limit` pick, a block at a time. `tally` learns how many there are in all. */
async function* rowsOf(
  context: Context,
  question: Question,
  candidates: readonly number[],
  tally: { count: number; isPartial?: true } = { count: 0 },
): AsyncGenerator<OutputRow[]> {
  const { offset, limit = Infinity } = question;
  let blocksLeft = COUNTED_BLOCKS[question.countsLater ? 'later' : 'now'];
  for await (const hits of findHits(context, question, candidates)) {
    const wanted = hits.slice(Math.max(0, offset - tally.count), Math.max(0, offset + limit - tally.count));
    tally.count += hits.length;
    yield wanted.map((hit) => rowOf(hit, context));
    if (tally.count <= offset + limit || (blocksLeft -= 1) >= 0) continue;
    tally.isPartial = true;
    return;
  }
}

/** It is a stream, so that the reader thread serves others during a search that has much to read. */
async function* answerText(context: Context, question: Question, unindexed: number): AsyncGenerator<string> {
  const { limit, offset } = question;
  const tally = { count: 0 };
  let separator = '';
  let blocks = 0;
  let text = limit === undefined ? '[' : '{"results":[';
  for await (const rows of rowsOf(context, question, candidatesFor(context, question), tally)) {
    if (rows.length > 0) text += separator + JSON.stringify(rows).slice(1, -1);
    if (rows.length > 0) separator = ',';
    if ((blocks += 1) % BLOCKS_A_SIGN > 0 && text.length < 65_536) continue;
    yield `${text} `;
    text = '';
  }
  if (limit === undefined) {
    yield `${text}]`;
    return;
  }
  const notice = unindexed > 0 ? context.t('output.unindexed', { number: unindexed }) : undefined;
  const facts = { ...pageLinks(context, tally, limit, offset), unindexed_sessions: unindexed, notice };
  yield `${text}],${JSON.stringify(facts).slice(1)}`;
}

/** A file says its length before its rows, so they are found twice. What is shown meanwhile is in neither. */
function asFile(given: Context, context: Context, asked: Question): Promise<Reply> {
  const question = { ...asked, until: Math.min(asked.until, context.request.time) };
  const candidates = candidatesFor(context, question);
  return rowsAsFile(outputModel, given, {
    async count() {
      let count = 0;
      for await (const rows of rowsOf(context, question, candidates)) count += rows.length;
      return count;
    },
    async *cells(columns) {
      for await (const rows of rowsOf(context, question, candidates))
        yield rows.map((row) => columns.map((column) => column.read(row, (_, id) => id)));
    },
  });
}

function search(given: Context): Reply {
  const isFile = wantsFile(given);
  const context = asListRequest(given);
  const question = readQuestion(context);
  return new DeferredReply(async () => {
    const text = maskCredentials(context.request.query.search ?? '') || '*';
    const mayRepeat = question.offset > 0 || question.limit === 1;
    await logSearch(context, { text, filters: filtersInWords(outputModel, context), mayRepeat });
    const unindexed = await catchUp(context, question);
    // A file has no place to say that it is incomplete.
    if (isFile && unindexed > 0)
      throw refusal(409, 'still_indexing', context.t('output.unindexed', { number: unindexed }));
    if (isFile) return asFile(given, context, question);
    const body = Readable.from(answerText(context, question, unindexed), { objectMode: false });
    return new Reply(200, body, {
      contentType: 'application/json; charset=utf-8',
      headers: { 'x-unindexed-sessions': String(unindexed) },
    });
  });
}

const describe = (context: Context): Metadata => ({ actions: { GET: describeModel(outputModel, 'GET', context) } });

export const outputRoutes: Route[] = [
  { method: 'GET', path: RESOURCES.output.path, rule: auditor, run: search },
  { method: 'OPTIONS', path: RESOURCES.output.path, rule: auditor, run: describe },
];
