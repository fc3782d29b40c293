import type { Services } from '../../engine/requests/context';
import { insertRows } from '../../engine/records/rows';
import type { Database } from '../../storage/database';
import { sql } from '../../storage/sql';
import { type Checkpoint, type Reach, signCheckpoint } from './checkpoints';
import type { Entry, Kind, NewEntry, NoteKind } from './entries';
import { writeHead } from './head';
import { type Layouts, layoutsOf, shapesOf } from './layouts';
import { hashKeyOf, NO_TIP, Seals, type Tip } from './seals';
import { signingKeyOf } from './signing';

export type TrailServices = Pick<Services, 'database' | 'vault' | 'folder' | 'models' | 'clock'>;

const chains = new WeakMap<Database, Chain>();

/**
 * The writer's end of the trail. It goes on from where it knows the trail to have reached, whatever the table holds
 * now, so a tail that was cut off leaves a gap for good.
 */
export class Chain {
  readonly seals: Seals;
  readonly layouts: Layouts;

  constructor(
    readonly services: TrailServices,
    public committed: Reach,
  ) {
    this.seals = new Seals(hashKeyOf(services.vault));
    this.layouts = layoutsOf(services.database, shapesOf(services.models));
    chains.set(services.database, this);
  }

  /** With what another process has added, such as `reset-password`. A forged entry fails by its own link. */
  reach(): Reach {
    const reach = { position: this.committed.position, tips: { ...this.committed.tips } };
    const later = this.services.database.all<Tip & { kind: Kind }>(
      sql`select kind, max(id) as id, dated, link from trail_entries not indexed where id > ${reach.position} group by kind`,
    );
    for (const { kind, ...tip } of later) {
      reach.tips[kind] = tip;
      reach.position = Math.max(reach.position, tip.id);
    }
    return reach;
  }

  checkpoint(): Checkpoint {
    return signCheckpoint({ ...this.reach(), time: this.services.clock() }, signingKeyOf(this.services.vault));
  }

  saveHead(options?: { flush: boolean }): void {
    const { folder, clock } = this.services;
    writeHead(folder, this.seals, { ...this.committed, time: clock() }, options);
  }

  /** Call it in a transaction. Returns how far the trail reaches once that has committed. */
  append(batches: Iterable<readonly NewEntry[]>): Reach {
    const { database, clock } = this.services;
    const reach = this.reach();
    const time = clock();
    const linked = (entry: NewEntry): Entry => {
      const { kind, action, subject, place, width, dated, data, digest } = entry;
      const id = (reach.position += 1);
      const link = this.seals.link(reach.tips[kind] ?? NO_TIP, id, time, entry);
      reach.tips[kind] = { id, dated, link };
      return { id, time, kind, action, subject, place, width, dated, data, digest, link };
    };
    for (const batch of batches) if (batch.length > 0) insertRows(database, 'trail_entries', batch.map(linked));
    database.afterCommit(() => {
      if (reach.position > this.committed.position) this.committed = reach;
    });
    return reach;
  }

  note(name: string, data: string, kind: NoteKind = 'notes'): NewEntry {
    const content = { subject: name, place: 0, data };
    const dated = this.services.clock();
    return { kind, action: 'note', width: 0, dated, digest: this.seals.ofData(content), ...content };
  }
}

/** Only the writer has one. */
export function chainOf({ database }: Pick<Services, 'database'>): Chain {
  const chain = chains.get(database);
  if (!chain) throw new Error('This connection does not write the audit trail');
  return chain;
}
