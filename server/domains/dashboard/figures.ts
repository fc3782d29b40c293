import { type DateTime, Duration } from 'luxon';
import { personLabel } from '@contract/identity/identity';
import type { Json } from '@contract/api/json';
import type { Dashboard, DashboardPeriod } from '@contract/sessions/sessions';
import { allOf, type Condition } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import { defineOperation } from '../../engine/requests/route';
import { auditor } from '../../engine/requests/rules';
import type { StoredRow } from '../../storage/database';
import { sql } from '../../storage/sql';
import { beganIn, daysOf, hadSessions, type Subjects } from '../common/activity';

type Totals = Record<'sessions' | 'users' | 'assets', number>;

const read = <Found>({ services }: Context, query: Condition): Found[] => services.database.all<Found>(query);

const periodOf = ({ request }: Context): DashboardPeriod => (request.query.monthly ? 'month' : 'week');
const days = (context: Context): DateTime[] => daysOf(periodOf(context), context);
const inPeriod = (context: Context): Condition => beganIn(periodOf(context), context);

function totals(context: Context, condition: Condition): Totals {
  const [row] = read<Totals>(
    context,
    sql`select count(*) as sessions, count(distinct user_id) as users, count(distinct asset_id) as assets
      ${context.records('sessions').from(condition)}`,
  );
  return row ?? { sessions: 0, users: 0, assets: 0 };
}

const online = (context: Context): Totals => context.remember('online', () => totals(context, sql`is_finished = 0`));
const period = (context: Context): Totals => context.remember('period', () => totals(context, inPeriod(context)));

function daily(context: Context, subject: keyof Totals): number[] {
  const totalsOf = (day: DateTime): Totals =>
    totals(context, sql`date_start >= ${day.toMillis()} and date_start < ${day.plus({ days: 1 }).toMillis()}`);
  return context.remember('daily', () => days(context).map(totalsOf)).map((day) => day[subject]);
}

/** Unlike a core's, the three shares do not overlap: whoever is deactivated is counted there alone. */
function count(context: Context, table: Subjects, which: 'all' | 'active' | 'disabled'): number {
  const active = allOf([sql`is_active`, hadSessions(table, periodOf(context), context)]);
  const where = { all: undefined, active, disabled: sql`not is_active` };
  const query = sql`select count(*) as total ${context.records(table).from(where[which])}`;
  return context.remember(`${which} ${table}`, () => Number(read<StoredRow>(context, query)[0]?.total));
}

function inactive(context: Context, table: Subjects): number {
  const others = count(context, table, 'active') + count(context, table, 'disabled');
  return count(context, table, 'all') - others;
}

/** These lists spell a time unlike the rest of the API. */
const listTime = (time: number): string => new Date(time).toISOString().replace('T', ' ').replace('Z', '000+00:00');

/** The name is that of the latest session, as SQLite takes a bare column from the row that holds the maximum. */
function busiest(
  context: Context,
  column: 'user' | 'asset',
): { id: string; name: string; total: number; last: string }[] {
  const id = sql.ref(`${column}_id`);
  const rows = context.remember(`busiest ${column}`, () =>
    read<{ id: string; name: string; username: string; total: number; last: number }>(
      context,
      sql`select ${id} as id, ${sql.ref(column)} as name, username, count(*) as total, max(date_start) as last
        ${context.records('sessions').from(inPeriod(context))} group by ${id} order by total desc, last desc limit 10`,
    ),
  );
  return rows.map(({ id, name, username, total, last }) => ({
    id,
    name: column === 'user' ? personLabel(name, username) : name,
    total,
    last: listTime(last),
  }));
}

function timeSince(start: number, { request }: Context): string {
  const locale = request.language === 'cn' ? 'zh-CN' : 'en';
  const elapsed = Duration.fromMillis(Math.max(0, request.time - start));
  const unit = (['days', 'hours'] as const).find((each) => elapsed.as(each) >= 1) ?? 'minutes';
  return Duration.fromObject({ [unit]: Math.floor(elapsed.as(unit)) }, { locale }).toHuman();
}

const FIGURES: { [Name in keyof Dashboard]: (context: Context) => Dashboard[Name] } = {
  total_count_users: (context) => count(context, 'users', 'all'),
  total_count_assets: (context) => count(context, 'assets', 'all'),
  total_count_online_users: (context) => online(context).users,
  total_count_online_sessions: (context) => online(context).sessions,
  dates_metrics_date: (context) => days(context).map((day) => day.toFormat('MM-dd')),
  dates_metrics_total_count_login: (context) => daily(context, 'sessions'),
  dates_metrics_total_count_active_users: (context) => daily(context, 'users'),
  dates_metrics_total_count_active_assets: (context) => daily(context, 'assets'),
  dates_total_count_active_users: (context) => count(context, 'users', 'active'),
  dates_total_count_inactive_users: (context) => inactive(context, 'users'),
  dates_total_count_disabled_users: (context) => count(context, 'users', 'disabled'),
  dates_total_count_active_assets: (context) => count(context, 'assets', 'active'),
  dates_total_count_inactive_assets: (context) => inactive(context, 'assets'),
  dates_total_count_disabled_assets: (context) => count(context, 'assets', 'disabled'),
  dates_total_count_login_users: (context) => period(context).users,
  dates_total_count_login_times: (context) => period(context).sessions,
  dates_login_times_top5_users: (context) =>
    busiest(context, 'user')
      .slice(0, 5)
      .map(({ id, total }) => ({ user: id, total })),
  dates_login_times_top10_users: (context) =>
    busiest(context, 'user').map(({ id, name, ...rest }) => ({ user_id: id, user: name, ...rest })),
  dates_login_times_top10_assets: (context) =>
    busiest(context, 'asset').map(({ id, name, ...rest }) => ({ asset_id: id, asset: name, ...rest })),
  dates_login_record_top10_sessions: (context) =>
    context
      .records('sessions')
      .all(inPeriod(context), { limit: 10 })
      .map(({ id, user, username, asset, is_finished, date_start }) => ({
        id,
        user: personLabel(user, username),
        asset,
        is_finished,
        date_start: listTime(date_start),
        timesince: timeSince(date_start, context),
      })),
};

/** A figure is asked for by its own name, or by that of its group. */
const GROUPS: Record<string, RegExp> = {
  all: /./,
  total_count: /^total_count_/,
  dates_metrics: /^dates_metrics_/,
  dates_total_count: /^dates_total_count_login_/,
  dates_total_count_users: /^dates_total_count_(active|inactive|disabled)_users$/,
  dates_total_count_assets: /^dates_total_count_\w+_assets$/,
};

export const dashboard = defineOperation('dashboard', {
  rule: auditor,
  run(context) {
    const { query } = context.request;
    const isWanted = (name: string): boolean =>
      Boolean(query[name]) || Object.entries(GROUPS).some(([flag, names]) => query[flag] && names.test(name));
    const wanted = Object.entries(FIGURES).filter(([name]) => isWanted(name));
    return Object.fromEntries(wanted.map(([name, figure]): [string, Json] => [name, figure(context)]));
  },
});
