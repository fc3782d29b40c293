import { SHORTENING_DAYS } from '@contract/settings/cleaning';
import type { SqlValue } from '../../../storage/database';
import { sql } from '../../../storage/sql';
import type { Checkpoint } from '../checkpoints';
import { CHECKPOINT_DAYS, type Entry, type Kind, PERIOD_OF, type SealedPeriods } from '../entries';
import type { Layout } from '../layouts';
import type { Seals } from '../seals';
import { replacedBy, type RowEntry } from '../versions';
import type { Evidence } from './evidence';
import type { Fault } from './faults';

const DAY = 24 * 60 * 60 * 1000;

/** Rows of these are whole when they are written. */
const NEVER_CHANGED: readonly Kind[] = ['loginLogs', 'operationLogs', 'passwordChangeLogs'];

/** Who did what, where and when. The server adds outcomes to a row, and never changes these. */
const FIXED_COLUMNS = new Set(
  `id org_id org_name user username user_id asset asset_id system_user system_user_id remote_addr login_from protocol
  date_start session input timestamp risk_level outcome operate filename destination`.split(/\s+/),
);

/**
 * Whoever has the key can add genuine entries, and with those claim that an old row was changed, written late or
 * cleaned. This tells such claims from what the server itself could have done since the checkpoint.
 */
export class SinceCheckpoint {
  constructor(
    private readonly evidence: Evidence,
    private readonly seals: Seals,
    private readonly checkpoint: Checkpoint,
    private readonly now: number,
  ) {}

  /** For a row that matches its entries. */
  problemOf({ kind, columns }: Layout, versions: readonly RowEntry[], content: string): Fault['problem'] | undefined {
    const later = versions.filter(({ id }) => id > this.checkpoint.position);
    const [first] = later;
    if (!first) return undefined;
    const values = JSON.parse(content) as SqlValue[];
    const isOfEndedSession = kind === 'commands' && this.hadEnded(String(values[columns.indexOf('session')]));
    if (first === versions[0]) {
      const isBackdated = kind !== 'commands' && first.dated < this.checkpoint.time - DAY;
      return isOfEndedSession || isBackdated ? 'added' : undefined;
    }
    const touchesFixed = later.some((entry) => Object.keys(replacedBy(entry)).some((name) => FIXED_COLUMNS.has(name)));
    const wasOver = isOfEndedSession || (kind === 'sessions' && this.hadEnded(first.subject));
    return wasOver || touchesFixed || NEVER_CHANGED.includes(kind) ? 'changed' : undefined;
  }

  recordingProblem({ id, subject }: RowEntry): Fault['problem'] | undefined {
    return id > this.checkpoint.position && this.hadEnded(subject) ? 'added' : undefined;
  }

  /** The newest date that cleaning can have reached, by the periods that were sealed. */
  cleanableUpTo(kind: Kind): number {
    const { evidence, checkpoint, now } = this;
    const period = PERIOD_OF[kind];
    if (!period) return kind === 'checkpoints' ? now - CHECKPOINT_DAYS * DAY : -Infinity;
    const notes = evidence.database
      .all<Entry>(sql`select * from trail_entries where kind = 'periods' and place = 0 order by id`)
      .filter((note) => note.digest === this.seals.ofData(note))
      .flatMap((note) => {
        const kept = (JSON.parse(note.data) as SealedPeriods)[period];
        return kept ? [{ ...kept, time: note.time, isCovered: note.id <= checkpoint.position }] : [];
      });
    const known = notes.findLast(({ isCovered }) => isCovered);
    const due = known?.next && known.next.from <= now ? known.next.days : known?.days;
    // What was decided after the checkpoint cannot be in force until the delay is over.
    const shortest = now < checkpoint.time + SHORTENING_DAYS * DAY ? (due ?? 0) : 0;
    const reached = notes.map(({ days, isCovered }, index) => {
      const until = Math.min(now, notes[index + 1]?.time ?? now);
      return until - (isCovered ? days : Math.max(days, shortest)) * DAY;
    });
    return Math.max(...reached);
  }

  private hadEnded(sessionId: string): boolean {
    const { database } = this.evidence;
    const [session] = database.all(sql`select rowid as place, is_finished from sessions where id = ${sessionId}`);
    if (!session) return true;
    const later = database.all<Entry>(sql`select * from trail_entries
      where kind = 'sessions' and place = ${session.place} and id > ${this.checkpoint.position} order by id`);
    const telling = later.find(({ action, data }) => action === 'add' || data.includes('"is_finished":'));
    return telling ? telling.data.includes('"is_finished":1') : session.is_finished === 1;
  }
}
