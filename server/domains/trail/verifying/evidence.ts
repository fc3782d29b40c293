import type { Services } from '../../../engine/requests/context';
import type { Database } from '../../../storage/database';
import { sql } from '../../../storage/sql';
import type { DatedReach } from '../checkpoints';
import { readHead } from '../head';
import { type Shapes, shapesOf } from '../layouts';
import { hashKeyOf, Seals } from '../seals';
import { signingKeyOf } from '../signing';

/** All that verifying needs besides a connection. It is plain data, so it can go to a thread. */
export interface TrailFacts {
  folder: string;
  shapes: Shapes;
  hashKey: string;
  publicKey: string;
}

export function factsOf({ folder, models, vault }: Pick<Services, 'folder' | 'models' | 'vault'>): TrailFacts {
  return { folder, shapes: shapesOf(models), hashKey: hashKeyOf(vault), publicKey: signingKeyOf(vault).publicKey };
}

/** A data folder as of one moment. The caller closes `database`. */
export interface Evidence extends TrailFacts {
  database: Database;
  head: DatedReach | undefined;
  /** Files are not part of that moment: on a running server, one may have come or gone with its session since. */
  hasSessionNow: (id: string) => boolean;
}

export function openEvidence(live: Database, facts: TrailFacts): Evidence {
  // Read first, so that it cannot be ahead of the data.
  const head = readHead(facts.folder, new Seals(facts.hashKey));
  const hasSessionNow = (id: string): boolean => live.all(sql`select 1 from sessions where id = ${id}`).length > 0;
  return { ...facts, head, database: live.snapshot(), hasSessionNow };
}
