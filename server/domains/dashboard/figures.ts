import { sql } from 'kysely';
import { DateTime, Duration } from 'luxon';
import type { Json } from '@contract/json';
import type { Dashboard } from '@contract/sessions';
import { allOf, type Condition, equals } from '../../engine/conditions';
import type { Context } from '../../engine/context';
import { defineOperation } from '../../engine/route';
import { auditor } from '../../engine/rules';

type Totals = Record<'sessions' | 'users' | 'assets', number>;

const inOrganisation = (context: Context, condition: Condition): Condition =>
  allOf([context.isRoot ? undefined : equals('sessions.org_id', context.organisationId), condition]);

/** The days of the period in the caller's zone, today last. */
function days(context: Context): DateTime[] {
  const { time, zone, query } = context.request;
  const length = query.monthly ? 30 : 7;
  const today = DateTime.fromMillis(time, { zone, locale: 'en-US' }).startOf('day');
  return Array.from({ length }, (_, index) => today.minus({ days: length - 1 - index }));
}

const inPeriod = (context: Context): Condition => sql`date_start >= ${days(context)[0]?.toMillis()}`;

function totals(context: Context, condition: Condition): Totals {
  const [row] = context.services.database.all<Totals>(
    sql`select count(*) as sessions, count(distinct user_id) as users, count(distinct asset_id) as assets
      from sessions where ${inOrganisation(context, condition)}`,
  );
  return row ?? { sessions: 0, users: 0, assets: 0 };
}

const online = (context: Context): Totals => totals(context, sql`is_finished = 0`);
const period = (context: Context): Totals => context.remember('period', () => totals(context, inPeriod(context)));

const daily = (context: Context): Totals[] =>
  context.remember('daily', () =>
    days(context).map((day) =>
      totals(context, sql`date_start >= ${day.toMillis()} and date_start < ${day.plus({ days: 1 }).toMillis()}`),
    ),
  );

/** Counts those that still exist, so that active and inactive add up to the total. */
function active(context: Context, table: 'users' | 'assets'): number {
  const used = context.records('sessions').select(table === 'users' ? 'user_id' : 'asset_id', inPeriod(context));
  return context.remember(`active ${table}`, () =>
    context.records(table).count(sql`${sql.ref(`${table}.id`)} in (${used})`),
  );
}

/** These lists spell a time unlike the rest of the API. */
const listTime = (time: number): string => new Date(time).toISOString().replace('T', ' ').replace('Z', '000+00:00');

/** The name is that of the latest session, as SQLite takes a bare column from the row that holds the maximum. */
function busiest(
  context: Context,
  column: 'user' | 'asset',
): { id: string; name: string; total: number; last: string }[] {
  const id = sql.ref(`${column}_id`);
  return context.services.database
    .all<{ id: string; name: string; total: number; last: number }>(
      sql`select ${id} as id, ${sql.ref(column)} as name, count(*) as total, max(date_start) as last from sessions
        where ${inOrganisation(context, inPeriod(context))} group by ${id} order by total desc, last desc limit 10`,
    )
    .map((row) => ({ ...row, last: listTime(row.last) }));
}

function timeSince(start: number, { request }: Context): string {
  const locale = request.language === 'cn' ? 'zh-CN' : 'en';
  const elapsed = Duration.fromMillis(Math.max(0, request.time - start));
  const unit = (['days', 'hours'] as const).find((each) => elapsed.as(each) >= 1) ?? 'minutes';
  return Duration.fromObject({ [unit]: Math.floor(elapsed.as(unit)) }, { locale }).toHuman();
}

const FIGURES: { [Name in keyof Dashboard]: (context: Context) => Dashboard[Name] } = {
  total_count_users: (context) => context.records('users').count(),
  total_count_assets: (context) => context.records('assets').count(),
  total_count_online_users: (context) => online(context).users,
  total_count_online_sessions: (context) => online(context).sessions,
  dates_metrics_date: (context) => days(context).map((day) => day.toFormat('MM-dd')),
  dates_metrics_total_count_login: (context) => daily(context).map(({ sessions }) => sessions),
  dates_metrics_total_count_active_users: (context) => daily(context).map(({ users }) => users),
  dates_metrics_total_count_active_assets: (context) => daily(context).map(({ assets }) => assets),
  dates_total_count_active_users: (context) => active(context, 'users'),
  dates_total_count_inactive_users: (context) => context.records('users').count() - active(context, 'users'),
  dates_total_count_disabled_users: (context) => context.records('users').count({ is_active: false }),
  dates_total_count_active_assets: (context) => active(context, 'assets'),
  dates_total_count_inactive_assets: (context) => context.records('assets').count() - active(context, 'assets'),
  dates_total_count_disabled_assets: (context) => context.records('assets').count({ is_active: false }),
  dates_total_count_login_users: (context) => period(context).users,
  dates_total_count_login_times: (context) => period(context).sessions,
  dates_login_times_top5_users: (context) =>
    busiest(context, 'user')
      .slice(0, 5)
      .map(({ id, total }) => ({ user: id, total })),
  dates_login_times_top10_users: (context) =>
    busiest(context, 'user').map(({ id, name, ...rest }) => ({ user_id: id, user: name, ...rest })),
  dates_login_times_top10_assets: (context) =>
    busiest(context, 'asset').map(({ name, total, last }) => ({ asset: name, total, last })),
  dates_login_record_top10_sessions: (context) =>
    context
      .records('sessions')
      .all(inPeriod(context), { limit: 10 })
      .map(({ id, user, asset, is_finished, date_start }) => ({
        ...{ id, user, asset, is_finished },
        date_start: listTime(date_start),
        timesince: timeSince(date_start, context),
      })),
};

/** A figure is asked for by its own name, or by that of its group. */
const GROUPS: Record<string, RegExp> = {
  all: /./,
  total_count: /^total_count_/,
  dates_metrics: /^dates_metrics_/,
  dates_total_count_users: /^dates_total_count_(active|inactive|disabled)_users$/,
  dates_total_count_assets: /^dates_total_count_\w+_assets$/,
};

export const dashboard = defineOperation('dashboard', {
  rule: auditor,
  run(context) {
    const { query } = context.request;
    const isWanted = (name: string): boolean =>
      Boolean(query[name]) || Object.entries(GROUPS).some(([flag, names]) => query[flag] && names.test(name));
    return Object.fromEntries(
      Object.entries(FIGURES).flatMap(([name, figure]): [string, Json][] =>
        isWanted(name) ? [[name, figure(context)]] : [],
      ),
    );
  },
});
