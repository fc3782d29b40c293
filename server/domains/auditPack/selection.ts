import { AUDIT_TABLES, type AuditTable } from '@contract/audits/trail';
import { allOf, anyOf, type Condition, isIn } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import { type Sql, sql } from '../../storage/sql';
import type { Named, Order } from './order';

const idsOf = (records: readonly Named[]): string[] => records.map(({ id }) => id);

function inPeriod(context: Context, log: AuditTable, { from, to }: Order): Condition {
  const { dateField = '', fields } = context.modelOf(log);
  const date = sql.ref(dateField);
  // What began earlier and went on into the period belongs to it.
  if (log === 'sessions')
    return sql`${date} <= ${to} and (not is_finished or max(${date}, coalesce(date_end, 0)) >= ${from})`;
  return sql`${date} <= ${to} and ${'date_end' in fields ? sql`coalesce(date_end, ${date})` : date} >= ${from}`;
}

const concerning = (context: Context, subjects: readonly Named[]): Condition =>
  sql`id in (${context.records('operationSubjects').select('entry', isIn('subject', idsOf(subjects)))})`;

/** What they did, and what was done to their accounts. */
function ofPeople(context: Context, log: AuditTable, people: readonly Named[]): Condition {
  const own = isIn('user_id', idsOf(people));
  if (log === 'operationLogs') return anyOf([own, concerning(context, people)]);
  return log === 'passwordChangeLogs' ? anyOf([own, isIn('change_by_id', idsOf(people))]) : own;
}

const knowsHosts = (context: Context, log: AuditTable): boolean =>
  log === 'operationLogs' || 'asset_id' in context.modelOf(log).fields;

function ofHosts(context: Context, log: AuditTable, hosts: readonly Named[]): Condition | undefined {
  if (!knowsHosts(context, log)) return undefined;
  return log === 'operationLogs' ? concerning(context, hosts) : isIn('asset_id', idsOf(hosts));
}

/** A pack about hosts alone has no sign-ins, which would be everybody's. */
export function logsOf(context: Context, { people, hosts }: Order): AuditTable[] {
  return AUDIT_TABLES.filter((log) => hosts.length === 0 || people.length > 0 || knowsHosts(context, log));
}

/** The `from … where …` of the rows of a log that belong in the pack. It keeps to the caller's organisation. */
export function rowsOf(context: Context, log: AuditTable, order: Order, further?: Condition): Sql {
  const { people, hosts } = order;
  return context
    .records(log)
    .from(
      allOf([
        inPeriod(context, log, order),
        people.length > 0 ? ofPeople(context, log, people) : undefined,
        hosts.length > 0 ? ofHosts(context, log, hosts) : undefined,
        further,
      ]),
    );
}

export function countOf(context: Context, log: AuditTable, order: Order, further?: Condition): number {
  const [row] = context.services.database.all(sql`select count(*) as total ${rowsOf(context, log, order, further)}`);
  return Number(row?.total);
}
