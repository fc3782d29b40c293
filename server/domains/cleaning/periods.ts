import { FOR_EVER, type Period, PERIODS, SHORTENING_DAYS } from '@contract/settings/cleaning';
import { formatWireTime } from '@contract/time/datetime';
import { DAY } from '../../engine/fields/common';
import { actorName } from '../../engine/records/operationLog';
import type { Context } from '../../engine/requests/context';
import { findLabel } from '../../engine/requests/metadata';
import { defineOperation } from '../../engine/requests/route';
import { superAdmin } from '../../engine/requests/rules';
import { sql } from '../../storage/sql';
import { allUsers } from '../common/beyondScope';
import type { Fact } from '../common/notices';
import { notify } from '../messages/notify';
import { settingsOf } from '../settings/values';
import type { KeptFor } from '../trail/entries';
import { sealedPeriods, sealPeriods } from '../trail/periods';
import { timeText } from '../trail/verifying/wording';

type Periods = Record<Period, KeptFor>;

/** A longer period applies at once. A shorter one waits, and waits anew whenever it is made shorter still. */
function following({ days, next }: KeptFor, wanted: number, now: number): KeptFor {
  if (wanted >= days) return { days: wanted };
  const from = next && wanted >= next.days ? next.from : now + SHORTENING_DAYS * DAY;
  return from <= now ? { days: wanted } : { days, next: { days: wanted, from } };
}

function tellOfShortening(context: Context, periods: Periods, shortened: readonly Period[]): void {
  const told = allUsers(context).ids(sql`users.role in ('Admin', 'Auditor')
    or users.id in (select user from organisation_members where role in ('Admin', 'Auditor'))`);
  const from = context.request.time + SHORTENING_DAYS * DAY;
  const wording = (reader: Context): { subject: string; facts: Fact[] } => {
    const { t } = reader;
    const changes = shortened.map((period): Fact => {
      const { days, next } = periods[period];
      const old = days < FOR_EVER[period] ? t('cleaning.days', { count: days }) : t('cleaning.forEver');
      const label = findLabel(period, reader) ?? period;
      return [label, t('cleaning.shortenedTo', { old, new: t('cleaning.days', { count: next?.days ?? days }) })];
    });
    const who = context.signedIn ? actorName(context) : t('cleaning.outside');
    return {
      subject: t('cleaning.shortened', { days: SHORTENING_DAYS }),
      facts: [...changes, [t('cleaning.from'), timeText(from)], [t('alert.by'), who]],
    };
  };
  notify(context, told, wording);
}

/** Brings the periods in force up to the settings, however those were changed. */
export function followSettings(context: Context): Periods {
  const sealed = sealedPeriods(context);
  const wanted = settingsOf(context);
  const keptFor = (period: Period): KeptFor =>
    sealed === 'unset' ? { days: wanted[period] } : (sealed[period] ?? { days: FOR_EVER[period] });
  const periods = Object.fromEntries(
    PERIODS.map((period) => [period, following(keptFor(period), wanted[period], context.request.time)]),
  ) as Periods;
  if (JSON.stringify(periods) !== JSON.stringify(sealed)) sealPeriods(context, periods);
  const shortened = PERIODS.filter((period) => {
    const { next } = periods[period];
    return next && next.days < (keptFor(period).next?.days ?? Infinity);
  });
  if (shortened.length > 0) tellOfShortening(context, periods, shortened);
  return periods;
}

function sealedFor(context: Context, period: Period): KeptFor | undefined {
  const sealed = sealedPeriods(context);
  return sealed === 'unset' ? undefined : sealed[period];
}

export function daysInForce(context: Context, period: Period): number {
  return Math.max(sealedFor(context, period)?.days ?? FOR_EVER[period], settingsOf(context)[period]);
}

export const waitingPeriods = defineOperation('waitingPeriods', {
  rule: superAdmin,
  thread: 'writer',
  run: (context) =>
    PERIODS.flatMap((period) => {
      const { days, next } = sealedFor(context, period) ?? { days: FOR_EVER[period] };
      const date_start = next && formatWireTime(next.from, context.request.zone);
      return date_start ? [{ period, days_in_force: days, days: next.days, date_start }] : [];
    }),
});
