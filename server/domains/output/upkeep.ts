import { isIn } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import { sql } from '../../storage/sql';

const PAGES_A_MERGE = 32;
const BLOCKS_A_STEP = 200;

/**
 * A merge pauses once it has written some pages, so it would go through a part with nothing left in one piece, however
 * large. Hence cleaned blocks go in rounds that spare every 8th, 64th and 512th, and at last none.
 */
const SPARED = [8, 64, 512, Number.MAX_SAFE_INTEGER];

/** The index would merge its parts by itself, but in bursts that grow with it. Returns whether there was work. */
export function mergeSome({ services: { database } }: Context): boolean {
  const before = database.changedRows;
  database.run(sql`insert into output_terms (output_terms, rank) values ('merge', ${sql.lit(PAGES_A_MERGE)})`);
  return database.changedRows - before > 1;
}

/** Takes the terms of cleaned blocks out of the index. */
export class Forgetting {
  private round = 0;

  /** Returns whether there is more to do. */
  step(context: Context): boolean {
    const { database } = context.services;
    for (const [round, spared] of SPARED.entries()) {
      const ids = database
        .all<{ id: number }>(
          sql`select id from output_cleaned where id % ${spared} != 0 limit ${sql.lit(BLOCKS_A_STEP)}`,
        )
        .map(({ id }) => id);
      if (ids.length === 0) continue;
      if (round > this.round && mergeSome(context)) return true;
      this.round = round;
      database.run(sql`delete from output_terms where ${isIn('rowid', ids)}`);
      database.run(sql`delete from output_cleaned where ${isIn('id', ids)}`);
      return true;
    }
    this.round = 0;
    return mergeSome(context);
  }
}
