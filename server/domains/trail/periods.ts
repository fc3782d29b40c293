import type { Context } from '../../engine/requests/context';
import { sql } from '../../storage/sql';
import { chainOf } from './chain';
import type { Entry, SealedPeriods } from './entries';
import { queue } from './intake';
import { NO_TIP } from './seals';

/**
 * The periods that cleaning goes by. They are in the trail, so that editing the settings' table does not shorten one.
 * `unset` until the first are sealed, and none at all where the trail's last word on them is missing or forged.
 */
export function sealedPeriods({ services }: Context): SealedPeriods | 'unset' {
  const chain = chainOf(services);
  const { seals } = chain;
  const tip = chain.reach().tips.periods;
  const [last, before = NO_TIP] = services.database.all<Entry>(
    sql`select * from trail_entries where kind = 'periods' and place = 0 order by id desc limit 2`,
  );
  if (!last || last.id !== tip?.id) return {};
  if (tip.link !== seals.link(before, last.id, last.time, last) || last.digest !== seals.ofData(last)) return {};
  return last.subject === 'begun' ? 'unset' : (JSON.parse(last.data) as SealedPeriods);
}

export function sealPeriods(context: Context, periods: SealedPeriods): void {
  queue(context, 'periods', 'periods', periods);
}
