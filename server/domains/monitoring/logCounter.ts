import { Counter, type Registry } from 'prom-client';
import type { TableName } from '../../engine/models/tables';
import type { Context } from '../../engine/requests/context';
import { type Sql, sql } from '../../storage/sql';
import { OUTCOMES } from '../sessions/outcome';

interface CountedLog {
  name: string;
  help: string;
  log: TableName;
  /** Gives one of the `outcomes` for a row. */
  outcome: Sql;
  outcomes: readonly string[];
}

const bySuccess = (column: string): Pick<CountedLog, 'outcome' | 'outcomes'> => ({
  outcome: sql`iif(${sql.ref(column)}, 'success', 'failure')`,
  outcomes: ['success', 'failure'],
});

const COUNTED_LOGS: readonly CountedLog[] = [
  { name: 'gatehouse_sign_ins_total', help: 'Attempts to sign in.', log: 'loginLogs', ...bySuccess('status') },
  {
    name: 'gatehouse_commands_total',
    help: 'Commands in sessions. A filter refused the denied ones, and a reviewer the rejected ones.',
    log: 'commands',
    outcome: sql`outcome`,
    outcomes: OUTCOMES,
  },
  { name: 'gatehouse_file_operations_total', help: 'File operations.', log: 'ftpLogs', ...bySuccess('is_success') },
];

/** Counts the rows that a log gains. The log's length would not do, as cleaning lowers it. */
export class LogCounter {
  private readonly counter: Counter;
  private readonly table: Sql;
  private counted: number;

  static forEachLog(registry: Registry, context: Context): LogCounter[] {
    return COUNTED_LOGS.map((log) => new LogCounter(log, registry, context));
  }

  private constructor(
    private readonly log: CountedLog,
    registry: Registry,
    context: Context,
  ) {
    this.counter = new Counter({ name: log.name, help: log.help, labelNames: ['outcome'], registers: [registry] });
    // Without the zero, Prometheus would miss the first rise.
    for (const outcome of log.outcomes) this.counter.inc({ outcome }, 0);
    this.table = sql.ref(context.modelOf(log.log).table);
    this.counted = this.lastRow(context);
  }

  catchUp(context: Context): void {
    const groups = context.services.database.all<{ kind: string; total: number }>(
      sql`select ${this.log.outcome} as kind, count(*) as total from ${this.table} not indexed
        where rowid > ${this.counted} group by 1`,
    );
    for (const { kind, total } of groups) this.counter.inc({ outcome: kind }, total);
    this.counted = this.lastRow(context);
  }

  private lastRow({ services }: Context): number {
    return Number(services.database.all(sql`select max(rowid) as last from ${this.table}`)[0]?.last ?? 0);
  }
}
