import { AUDIT_TABLES, type AuditTable } from '@contract/audits/trail';
import type { Model } from '../../engine/models/model';
import type { Database } from '../../storage/database';
import { type Sql, sql } from '../../storage/sql';

/** What the trail needs of a model. */
type Shape = Pick<Model, 'table' | 'dateField'> & { stored: string[] };

export type Shapes = Record<AuditTable, Shape>;

export function shapesOf(models: ReadonlyMap<string, Model>): Shapes {
  const shapeOf = ({ table, dateField, fields }: Model): Shape => ({
    table,
    dateField,
    stored: ['id', 'org_id', ...Object.keys(fields).filter((name) => fields[name]?.column)],
  });
  return Object.fromEntries(AUDIT_TABLES.map((kind) => [kind, shapeOf(models.get(kind) as Model)])) as Shapes;
}

/** How the trail reads one audit table. Its statements call the table `audited`. */
export interface Layout {
  kind: AuditTable;
  table: Sql;
  /** The model's columns in the table's order, in which a later format's come last. */
  columns: readonly string[];
  /** The JSON array of a row's values. */
  valuesOf(row: 'audited' | 'old'): Sql;
  /** The time that cleaning goes by. A command goes with its session. */
  dated: Sql;
}

export type Layouts = Record<AuditTable, Layout>;

/** A row as its layout reads it. */
export interface AuditedRow {
  place: number;
  subject: string;
  dated: number;
  content: string;
}

function valueOf(kind: AuditTable, row: string, column: string): string {
  // It moves with each command, and those are sealed themselves. It counts from the session's end.
  const isRunningCount = kind === 'sessions' && column === 'command_amount';
  return isRunningCount ? `iif(${row}.is_finished, ${row}.${column}, 0)` : `${row}."${column}"`;
}

function layoutOf(database: Database, kind: AuditTable, { table, stored, dateField }: Shape): Layout {
  const columns = database
    .all<{ name: string }>(sql`select name from pragma_table_info(${table}) order by cid`)
    .map(({ name }) => name)
    .filter((name) => stored.includes(name));
  const ownDate = sql.ref(`audited.${dateField}`);
  return {
    kind,
    table: sql.ref(table),
    columns,
    valuesOf: (row) => sql.raw(`json_array(${columns.map((column) => valueOf(kind, row, column)).join(', ')})`),
    dated:
      kind === 'commands'
        ? sql`coalesce((select date_start from sessions where sessions.id = audited.session), ${ownDate})`
        : ownDate,
  };
}

export function layoutsOf(database: Database, shapes: Shapes): Layouts {
  const layouts = AUDIT_TABLES.map((kind) => [kind, layoutOf(database, kind, shapes[kind])]);
  return Object.fromEntries(layouts) as Layouts;
}

/** Selects an `AuditedRow`. */
export const rowFacts = (layout: Layout): Sql =>
  sql`audited.rowid as place, audited.id as subject, ${layout.dated} as dated, ${layout.valuesOf('audited')} as content`;
