import { DateTime } from 'luxon';
import { ACTIVITIES, DASHBOARD_PERIODS, type DashboardPeriod } from '@contract/sessions/sessions';
import { type Condition, when } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import { choice } from '../../engine/fields/scalars';
import type { Derived, Filter } from '../../engine/models/model';
import { sql } from '../../storage/sql';

export type Subjects = 'users' | 'assets';

/** The days of a period in the caller's zone, today last. */
export function daysOf(period: DashboardPeriod, { request }: Context): DateTime[] {
  const length = DASHBOARD_PERIODS[period];
  const today = DateTime.fromMillis(request.time, { zone: request.zone, locale: 'en-US' }).startOf('day');
  return Array.from({ length }, (_, index) => today.minus({ days: length - 1 - index }));
}

/** Picks sessions. */
export const beganIn = (period: DashboardPeriod, context: Context): Condition =>
  sql`sessions.date_start >= ${daysOf(period, context)[0]?.toMillis()}`;

/** The dashboard counts by this and the lists filter by it, so a figure opens exactly the rows that it counts. */
export function hadSessions(table: Subjects, period: DashboardPeriod, context: Context): Condition {
  const ids = context.records('sessions').select(table === 'users' ? 'user_id' : 'asset_id', beganIn(period, context));
  return sql`${sql.ref(`${table}.id`)} in (${ids})`;
}

const activity = choice('activity', ACTIVITIES);

/** Announces the filter in OPTIONS. It is no value of a record. */
export const activityChoices: Derived<unknown> = { metadata: (context) => activity.metadata(context) };

export const byActivity =
  (table: Subjects): Filter =>
  (given, context) => {
    const wanted = activity.parse(given, context) ?? '';
    return when(wanted.startsWith('used'), hadSessions(table, wanted.endsWith('month') ? 'month' : 'week', context));
  };
