import { setTimeout as pause } from 'node:timers/promises';
import { MINUTE } from '../../engine/indexes/derivedTables';
import type { Stored } from '../../engine/models/tables';
import { allOf } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import { sql } from '../../storage/sql';
import { recordingFile } from '../terminal/recording';
import { askForIndexing, lastBlockOf } from './indexing';
import type { Question } from './question';
import { sizeOf } from './readBlock';

/** In milliseconds. */
const LONGEST_WAIT = 2000;
const POLL = 10;

const MOST_CHECKED = 1000;

/** About what can be indexed within the wait. Of more than that, a search waits only for the latest sessions. */
const SMALL_BACKLOG = 8 * 1024 * 1024;
const LATELY = 2 * MINUTE;

interface Lag {
  session: Stored<'sessions'>;
  /** Of its recording, when the search began. */
  size: number;
}

/**
 * Has what was shown up to now indexed, if that takes no more than a moment. Resolves with how many of the sessions that
 * the question is about are still not searched whole.
 */
export async function catchUp(context: Context, { sessions, from, until }: Question): Promise<number> {
  const { services, request } = context;
  const isQueued = allOf([
    sql`sessions.rowid in (select position from output_terms_queue)`,
    sql`date_start <= ${until} and (date_end is null or date_end >= ${from})`,
    sessions,
  ]);
  const queued = context.records('sessions').all(isQueued, { order: '-rowid', limit: MOST_CHECKED });
  const bytesBehind = ({ session, size }: Lag): number => size - (lastBlockOf(context, session)?.end ?? 0);
  const stillBehind = (lags: readonly Lag[]): Lag[] => lags.filter((lag) => bytesBehind(lag) > 0);
  const behind = stillBehind(queued.map((session) => ({ session, size: sizeOf(recordingFile(services, session)) })));
  const unchecked = queued.length < MOST_CHECKED ? 0 : context.records('sessions').count(isQueued) - queued.length;
  if (behind.length + unchecked === 0) return 0;
  await askForIndexing(context, undefined);
  const isSmall = unchecked === 0 && behind.reduce((sum, lag) => sum + bytesBehind(lag), 0) <= SMALL_BACKLOG;
  let awaited = behind.filter(({ session }) => isSmall || (session.date_end ?? Infinity) > request.time - LATELY);
  const deadline = performance.now() + LONGEST_WAIT;
  while ((awaited = stillBehind(awaited)).length > 0 && performance.now() < deadline) await pause(POLL);
  return stillBehind(behind).length + unchecked;
}
