import { sql } from '../../../storage/sql';
import type { Checkpoint, DatedReach } from '../checkpoints';
import { type Entry, type Kind, KINDS, LOST_HEAD } from '../entries';
import { beforeStart } from '../remains';
import { NO_TIP, type Seals, type Tip } from '../seals';
import type { Evidence } from './evidence';
import { ENTRIES_A_BATCH, type Fault } from './faults';

/** Follows each chain from its start, and holds its end to the head and to a checkpoint. */
export class LinkCheck {
  /** For each kind, the newest date among what the checkpoint covered and has been cleaned. */
  readonly cleanedUpTo = new Map<Kind, number>();
  private readonly tips = new Map<Kind, Tip>();
  private readonly starts = new Map<Kind, number>();

  constructor(
    private readonly evidence: Evidence,
    private readonly seals: Seals,
    /** Recordings without a session. It takes out those that cleaning has yet to delete. */
    private readonly strays: Set<string>,
    private readonly checkpoint?: Checkpoint,
  ) {}

  *faults(): Generator<Fault[]> {
    const { database, head } = this.evidence;
    for (const batch of database.batches(sql`select * from trail_entries order by id`, ENTRIES_A_BATCH))
      yield (batch as Entry[]).flatMap((entry) => this.follow(entry) ?? []);
    yield head ? this.unreached(head, 'cutOff') : [{ problem: 'noHead' }];
    if (this.checkpoint) yield this.unreached(this.checkpoint, 'rewritten');
  }

  private follow(entry: Entry): Fault | undefined {
    const { seals, checkpoint } = this;
    const { id: position, kind, time } = entry;
    const start = this.tips.has(kind) ? undefined : beforeStart(seals, entry);
    const isLinked = entry.link === seals.link(start ?? this.tips.get(kind) ?? NO_TIP, position, time, entry);
    this.tips.set(kind, entry);
    if (start) this.starts.set(kind, position);
    if (!isLinked || !(start ?? this.holdsWhatItShould(entry)))
      return { problem: 'broken', kind: KINDS.includes(kind) ? kind : undefined, position, time };
    if (entry.place === null && !start) this.strays.delete(entry.subject);
    if (checkpoint && position <= checkpoint.position) {
      if (position > (checkpoint.tips[kind]?.id ?? 0)) return { problem: 'rewritten', kind, position, time };
      if (entry.place === null) this.noteCleaned(kind, entry.dated);
    }
    return entry.action === 'note' && entry.subject === LOST_HEAD ? { problem: 'noHead', time } : undefined;
  }

  /** An entry for a row is held to that row, later. */
  private holdsWhatItShould(entry: Entry): boolean {
    if (entry.place === null) return entry.data === this.seals.ofCleaned(entry);
    return (entry.action !== 'note' && entry.action !== 'recording') || entry.digest === this.seals.ofData(entry);
  }

  private noteCleaned(kind: Kind, dated: number): void {
    this.cleanedUpTo.set(kind, Math.max(dated, this.cleanedUpTo.get(kind) ?? dated));
  }

  private unreached({ tips, time }: DatedReach, problem: 'cutOff' | 'rewritten'): Fault[] {
    return KINDS.flatMap((kind) => {
      const tip = tips[kind];
      if (!tip) return [];
      if (tip.id < (this.starts.get(kind) ?? 0)) {
        if (problem === 'rewritten') this.noteCleaned(kind, tip.dated);
        return [];
      }
      const [entry] = this.evidence.database.all(sql`select kind, link from trail_entries where id = ${tip.id}`);
      return entry?.kind === kind && entry.link === tip.link ? [] : [{ problem, kind, position: tip.id, time }];
    });
  }
}
