import { type RawBuilder, sql } from 'kysely';
import type { Database, StoredRow } from '../storage/database';
import type { Context } from './context';
import type { Model } from './model';

/** Up to this many rows, even a scan is over in a few milliseconds. */
const LARGE_TABLE = 10_000;

export const HOUR = 3_600_000;

/** No fewer than the table's rows, and found without counting them. */
export function highestRowId({ table }: Model, { services }: Context): number {
  return Number(services.database.all(sql`select max(rowid) as highest from ${sql.table(table)}`)[0]?.highest);
}

/** Runs a query about a model's table, in a reader thread if the table is large enough to hold others up. */
export async function readFrom(model: Model, context: Context, query: RawBuilder<unknown>): Promise<StoredRow[]> {
  const { database, readers } = context.services;
  return highestRowId(model, context) > LARGE_TABLE ? readers.all(query) : database.all(query);
}

/** A table that triggers keep in step with another. It holds nothing of its own, so it can be rebuilt at any time. */
interface Companion {
  name: string;
  create: string;
  fill: string;
  watched: readonly string[];
  /** The statements for a row that comes and one that goes. */
  add: string;
  remove: string;
}

const quoted = (columns: readonly string[], prefix = ''): string[] => columns.map((name) => `${prefix}"${name}"`);

function textCompanion({ table }: Model, columns: readonly string[]): Companion {
  const name = `${table}_text`;
  const list = (prefix?: string): string => quoted(columns, prefix).join(', ');
  return {
    name,
    create: `CREATE VIRTUAL TABLE ${name} USING fts5(${list()}, content=${table}, tokenize=trigram, columnsize=0)`,
    fill: `INSERT INTO ${name} (${name}) VALUES ('rebuild'); INSERT INTO ${name} (${name}) VALUES ('optimize')`,
    watched: columns,
    add: `INSERT INTO ${name} (rowid, ${list()}) VALUES (new.rowid, ${list('new.')});`,
    remove: `INSERT INTO ${name} (${name}, rowid, ${list()}) VALUES ('delete', old.rowid, ${list('old.')});`,
  };
}

function tallyCompanion({ table, scope, dateField, fields }: Model, tallyBy: readonly string[]): Companion {
  const name = `${table}_tally`;
  const columns = [...(scope === 'org' ? ['org_id'] : []), ...tallyBy];
  const definitions = columns.map((column) => {
    const stored = fields[column]?.column;
    return `"${column}" ${stored?.type ?? 'TEXT'} NOT NULL${stored?.caseless ? ' COLLATE NOCASE' : ''}`;
  });
  const key = ['hour', ...quoted(columns)].join(', ');
  const keyOf = (prefix: string): string =>
    [dateField ? `${prefix}"${dateField}" / ${HOUR}` : '0', ...quoted(columns, prefix)].join(', ');
  const positions = ['hour', ...columns].map((_, index) => index + 1).join(', ');
  const isOld = `(${key}) = (${keyOf('old.')})`;
  return {
    name,
    create: `CREATE TABLE ${name} (${['hour INTEGER NOT NULL', ...definitions].join(', ')}, total INTEGER NOT NULL, PRIMARY KEY (${key})) WITHOUT ROWID`,
    fill: `INSERT INTO ${name} SELECT ${keyOf('')}, count(*) FROM ${table} GROUP BY ${positions}`,
    watched: [...(dateField ? [dateField] : []), ...columns],
    add: `INSERT INTO ${name} VALUES (${keyOf('new.')}, 1) ON CONFLICT DO UPDATE SET total = total + 1;`,
    remove: `UPDATE ${name} SET total = total - 1 WHERE ${isOld}; DELETE FROM ${name} WHERE ${isOld} AND total = 0;`,
  };
}

function triggersOf(table: string, { name, watched, add, remove }: Companion): string[] {
  const changed = watched.map((column) => `old."${column}" IS NOT new."${column}" COLLATE BINARY`).join(' OR ');
  return [
    `CREATE TRIGGER ${name}_insert AFTER INSERT ON ${table} BEGIN ${add} END`,
    `CREATE TRIGGER ${name}_delete AFTER DELETE ON ${table} BEGIN ${remove} END`,
    `CREATE TRIGGER ${name}_update AFTER UPDATE ON ${table} WHEN ${changed || 0} BEGIN ${remove} ${add} END`,
  ];
}

export function dropCompanion(database: Database, name: string): void {
  for (const event of ['insert', 'delete', 'update']) database.runScript(`DROP TRIGGER IF EXISTS ${name}_${event}`);
  database.runScript(`DROP TABLE IF EXISTS ${name}`);
}

/** Builds each text index and tally that is missing or was declared differently, so they need no migration. */
export function buildCompanions(database: Database, models: ReadonlyMap<string, Model>): void {
  const existing = database.all<{ name: string; sql: string }>(sql`select name, sql from sqlite_schema`);
  const definitions = new Set(existing.map((entry) => entry.sql));
  const wanted = new Set<string>();
  for (const model of models.values()) {
    if (model.name !== model.tableName) continue;
    const { textIndex, tallyBy } = model;
    for (const companion of [textIndex && textCompanion(model, textIndex), tallyBy && tallyCompanion(model, tallyBy)]) {
      if (!companion) continue;
      wanted.add(companion.name);
      const statements = [companion.create, ...triggersOf(model.table, companion)];
      if (statements.every((statement) => definitions.has(statement))) continue;
      database.transaction(() => {
        dropCompanion(database, companion.name);
        database.runScript([...statements, companion.fill].join(';\n'));
      });
    }
  }
  for (const { name } of existing) {
    const companion = /^(\w+_(?:text|tally))_insert$/.exec(name)?.[1];
    if (companion && !wanted.has(companion)) database.transaction(() => dropCompanion(database, companion));
  }
}
