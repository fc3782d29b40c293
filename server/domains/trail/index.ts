import type { Context } from '../../engine/requests/context';
import type { Domain } from '../../engine/requests/route';
import { sql } from '../../storage/sql';
import { chainOf } from './chain';
import { queue } from './intake';
import { trailRoutes } from './routes';
import { trailEntries } from './trailEntries';
import { verifyDaily } from './verification';

/** As an event, a checkpoint reaches the destinations, where it is out of this machine's reach. */
function addCheckpoint(context: Context): void {
  const [last] = context.services.database.all(sql`select kind from trail_entries order by id desc limit 1`);
  if (last?.kind !== 'checkpoints') queue(context, 'checkpoints', 'checkpoint', chainOf(context.services).checkpoint());
}

export const trailDomain: Domain = {
  models: [trailEntries],
  routes: trailRoutes,
  capabilities: () => ['auditTrail'],
  everyMinute(context) {
    addCheckpoint(context);
    verifyDaily(context);
  },
};
