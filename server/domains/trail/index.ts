import type { Context } from '../../engine/requests/context';
import type { Domain } from '../../engine/requests/route';
import { sql } from '../../storage/sql';
import { chainOf } from './chain';
import { trailEntries } from './entries';
import { appendEvent } from './events';

declare module '../../engine/work/events' {
  interface DomainEvents {
    /** `first` names the first fault, in English. */
    verificationFailed: { faults: number; first: string };
  }
}

/** As an event, a checkpoint reaches the destinations, where it is out of this machine's reach. */
function addCheckpoint(context: Context): void {
  const [last] = context.services.database.all(sql`select subject from trail_entries order by id desc limit 1`);
  if (last?.subject !== 'checkpoint') appendEvent(context, 'checkpoint', chainOf(context.services).checkpoint());
}

export const trailDomain: Domain = { models: [trailEntries], everyMinute: addCheckpoint };
