import { LineReader, type Place, searchable } from '@contract/sessions/shownLines';
import type { Stored } from '../../engine/models/tables';
import type { Context, Services } from '../../engine/requests/context';
import { asSystem } from '../../engine/work/system';
import { inTurns } from '../../engine/work/turns';
import { defineWrite } from '../../engine/work/writes';
import { sql } from '../../storage/sql';
import { wholeSite } from '../common/beyondScope';
import { recordingFile } from '../terminal/recording';
import { feed, sizeOf, timeIn } from './readBlock';
import { asWords, termsOf } from './terms';
import { Forgetting, mergeSome } from './upkeep';

/** Bytes of a recording. Smaller blocks make the index larger, and larger ones each candidate slower to read. */
const BLOCK_SIZE = 32 * 1024;

/** Then the next session has its turn, so that a large recording does not keep the others unfound. */
const BLOCKS_A_VISIT = 16;

/** In milliseconds. This work can go on for an hour, and each command of a terminal waits for the writer. */
const PACE = { turn: 5, rest: 2 };

const MERGES_A_BLOCK = 4;

const FIRST_PLACE: Place = { event: 0, skip: 0, columns: 80 };

type Session = Stored<'sessions'>;

export function lastBlockOf(context: Context, session: Session): Stored<'outputBlocks'> | undefined {
  return context.records('outputBlocks').all({ session: session.id }, { order: '-id', limit: 1 })[0];
}

/** Extends the last block to the recording's end, or until it is full. Returns whether it became full. */
function fillLastBlock(context: Context, session: Session): boolean {
  const file = recordingFile(context.services, session);
  const size = sizeOf(file);
  const blocks = context.records('outputBlocks');
  const last = lastBlockOf(context, session);
  if (size <= (last?.end ?? 0)) return false;
  const startBlock = ({ event, skip, columns }: Place): Stored<'outputBlocks'> =>
    blocks.insert({ session: session.id, event, skip, columns, end: event, is_last: true, earliest: 0, latest: 0 });
  const block = last ?? startBlock(FIRST_PLACE);
  const reader = new LineReader(block);
  let end = block.event;
  let isFull = false;
  for (end of feed(reader, file, size)) {
    isFull = end - block.event >= BLOCK_SIZE && reader.start.event > block.event && !reader.isInKey;
    if (isFull) break;
  }
  const lines = reader.take(!isFull);
  const times = lines.flatMap((line) => line.times.map(([, seconds]) => timeIn(session, seconds)));
  const latest = times.reduce((left, right) => Math.max(left, right), 0);
  const earliest = times.reduce((left, right) => Math.min(left, right), latest);
  blocks.set(block, { end, is_last: !isFull, earliest, latest });
  const terms = asWords(termsOf(searchable(lines.map(({ text }) => text).join('\n'))));
  context.services.database.run(
    sql`insert or replace into output_terms (rowid, terms) values (cast(${block.id} as integer), ${terms})`,
  );
  if (isFull) startBlock(reader.start);
  return isFull;
}

/** Goes down the queue from the newest session, and round again while any has more. */
class Round {
  private readonly forgetting = new Forgetting();
  private position = Infinity;
  private blocksLeft = BLOCKS_A_VISIT;
  private hasLeftAny = false;
  private mergesDue = 0;

  startOver(): void {
    this.position = Infinity;
    this.blocksLeft = BLOCKS_A_VISIT;
    this.hasLeftAny = false;
  }

  step(context: Context): boolean {
    const { database, background } = context.services;
    if (this.mergesDue > 0) {
      this.mergesDue = mergeSome(context) ? this.mergesDue - 1 : 0;
      return true;
    }
    const [queued] = database.all<{ position: number }>(
      sql`select position from output_terms_queue where position <= ${this.position} order by 1 desc limit 1`,
    );
    if (!queued) {
      if (!this.hasLeftAny) return this.forgetting.step(context);
      this.startOver();
      return true;
    }
    const { position } = queued;
    this.mergesDue = MERGES_A_BLOCK;
    const session = context.records('sessions').any(sql`sessions.rowid = ${position}`);
    try {
      if (session && context.transaction((now) => fillLastBlock(now, session))) {
        this.position = position;
        if ((this.blocksLeft -= 1) > 0) return true;
        this.hasLeftAny = true;
      } else if (session?.is_finished !== false)
        database.run(sql`delete from output_terms_queue where position = ${position}`);
    } catch (error) {
      // One file that cannot be read stays in the queue, and does not hold up the others.
      if (!(error instanceof Error && 'syscall' in error)) throw error;
      background.onFailure(error);
    }
    this.position = position - 1;
    this.blocksLeft = BLOCKS_A_VISIT;
    return true;
  }
}

const rounds = new WeakMap<Services, Round>();

/** Indexes whatever has been recorded since, in the background. Work that is under way turns to the newest first. */
export function indexRecordings(context: Context): void {
  const { services } = context;
  const round = rounds.get(services) ?? new Round();
  rounds.set(services, round);
  context.afterCommit(() => {
    round.startOver();
    return services.background.alone('output', () =>
      inTurns(asSystem(services, wholeSite), (now) => round.step(now), PACE),
    );
  });
}

export const askForIndexing = defineWrite('askForIndexing', indexRecordings);
