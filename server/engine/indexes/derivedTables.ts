import type { Database } from '../../storage/database';
import { sql } from '../../storage/sql';
import type { Model } from '../models/model';

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;

/**
 * A tally counts each row once for each of these spans, in the `slot` that holds its time. Hours keep a long range's
 * sum short, and minutes leave few rows to be read at its ends.
 */
export const SPANS = [HOUR, MINUTE];

/** The SQL for a tally's `span` and `slot`, which is the time at which it starts. */
export const slotOf = (span: number, time: string): string => `${span}, ${time} / ${span} * ${span}`;

/** A table that triggers keep in step with others. It holds nothing of its own, so it can be rebuilt at any time. */
export interface DerivedTable {
  name: string;
  /** The table, then its indexes and triggers, each spelt as SQLite stores it. Triggers are named `{name}_on_…`. */
  statements: readonly string[];
  fill: string;
  /** The derived table that its triggers are on. It is listed after that one, and rebuilt with it. */
  follows?: DerivedTable;
}

interface Reactions {
  /** A change to one of these counts as the old row going and the new one coming. */
  watched: readonly string[];
  add: string;
  remove: string;
}

/** The triggers that make a derived table follow a table. */
export function follow(name: string, table: string, { watched, add, remove }: Reactions): string[] {
  const changed = watched.map((column) => `old."${column}" IS NOT new."${column}" COLLATE BINARY`).join(' OR ');
  const trigger = (event: string): string =>
    `CREATE TRIGGER ${name}_on_${table}_${event.toLowerCase()} AFTER ${event} ON ${table}`;
  return [
    `${trigger('INSERT')} BEGIN ${add} END`,
    `${trigger('DELETE')} BEGIN ${remove} END`,
    `${trigger('UPDATE')} WHEN ${changed || 0} BEGIN ${remove} ${add} END`,
  ];
}

const quoted = (columns: readonly string[], prefix = ''): string[] => columns.map((name) => `${prefix}"${name}"`);

/**
 * The index writes a segment to the file after each statement that changes it, which costs more than all else about
 * a row. So the triggers only queue the changes, and `takeQueuedTexts` makes them all at once.
 */
function textTable({ table }: Model, columns: readonly string[]): DerivedTable {
  const name = `${table}_text`;
  const list = (prefix?: string): string => quoted(columns, prefix).join(', ');
  return {
    name,
    statements: [
      `CREATE VIRTUAL TABLE ${name} USING fts5(${list()}, content=${table}, tokenize=trigram, columnsize=0)`,
      `CREATE TABLE ${name}_queue (command, position, ${list()})`,
      ...follow(name, table, {
        watched: columns,
        add: `INSERT INTO ${name}_queue VALUES (NULL, new.rowid, ${list('new.')});`,
        remove: `INSERT INTO ${name}_queue VALUES ('delete', old.rowid, ${list('old.')});`,
      }),
    ],
    fill: `INSERT INTO ${name} (${name}) VALUES ('rebuild'); INSERT INTO ${name} (${name}) VALUES ('optimize')`,
  };
}

/** Returns what brings every text index up to date. It is the last step of each write. */
function takeQueuedTexts(database: Database, models: ReadonlyMap<string, Model>): () => void {
  const indexed = [...models.values()].filter(({ name, tableName, textIndex }) => name === tableName && textIndex);
  const waiting = indexed.map(
    ({ table }, place) => `SELECT ${place} AS place WHERE EXISTS (SELECT 1 FROM ${table}_text_queue)`,
  );
  if (waiting.length === 0) return () => undefined;
  const findWaiting = sql.raw(waiting.join(' UNION ALL '));
  return () => {
    for (const { place } of database.all<{ place: number }>(findWaiting)) {
      const { table, textIndex = [] } = indexed[place] as Model;
      const name = `${table}_text`;
      // In any other order than the rows', the index would start a new segment at each step back.
      database.run(
        sql.raw(`INSERT INTO ${name} (${name}, rowid, ${quoted(textIndex).join(', ')})
        SELECT * FROM ${name}_queue ORDER BY position, rowid`),
      );
      database.run(sql.raw(`DELETE FROM ${name}_queue`));
    }
  };
}

/** ASCII, and the Latin, Greek, Cyrillic, Japanese, Chinese and Korean letters that the text index folds as we do. */
export const INDEXED_CHARACTERS = '\t\n\r -~À-Þà-įĹ-ľŁ-ňŊ-žΑ-ΡΣ-Ωά-ωЀ-џ、。ぁ-ゖァ-ー一-鿿가-힣';

/** The rows that the text index could miss, as they hold a character such as `ß`. Every search looks at them too. */
function unusualTextTable({ table }: Model, columns: readonly string[]): DerivedTable {
  const name = `${table}_unusual`;
  const isUnusual = (prefix: string): string =>
    quoted(columns, prefix)
      .map((text) => `(length(${text}) != length(CAST(${text} AS BLOB)) AND ${text} GLOB '*[^${INDEXED_CHARACTERS}]*')`)
      .join(' OR ');
  return {
    name,
    statements: [
      `CREATE TABLE ${name} (position INTEGER PRIMARY KEY)`,
      ...follow(name, table, {
        watched: columns,
        add: `INSERT OR IGNORE INTO ${name} SELECT new.rowid WHERE ${isUnusual('new.')};`,
        remove: `DELETE FROM ${name} WHERE position = old.rowid;`,
      }),
    ],
    fill: `INSERT INTO ${name} SELECT rowid FROM ${table} WHERE ${isUnusual('')}`,
  };
}

/** Two characters begin a run that the text index holds, unless they end the text. These two find both. */
function pairTables({ table }: Model, column: string): DerivedTable[] {
  const runs = `${table}_runs`;
  const name = `${table}_endings`;
  const ending = (prefix: string): string => `substr(${prefix}"${column}", -2)`;
  return [
    { name: runs, statements: [`CREATE VIRTUAL TABLE ${runs} USING fts5vocab(${table}_text, row)`], fill: '' },
    {
      name,
      statements: [
        `CREATE TABLE ${name} (ending TEXT NOT NULL, position INTEGER NOT NULL, PRIMARY KEY (ending, position)) WITHOUT ROWID`,
        ...follow(name, table, {
          watched: [column],
          add: `INSERT INTO ${name} VALUES (${ending('new.')}, new.rowid);`,
          remove: `DELETE FROM ${name} WHERE ending = ${ending('old.')} AND position = old.rowid;`,
        }),
      ],
      fill: `INSERT INTO ${name} SELECT ${ending('')}, rowid FROM ${table} ORDER BY 1, 2`,
    },
  ];
}

function tallyTable({ table, scope, dateField, fields }: Model, tallyBy: readonly string[]): DerivedTable {
  const name = `${table}_tally`;
  const columns = [...(scope === 'org' ? ['org_id'] : []), ...tallyBy];
  const definitions = columns.map((column) => {
    const stored = fields[column]?.column;
    return `"${column}" ${stored?.type ?? 'TEXT'} NOT NULL${stored?.caseless ? ' COLLATE NOCASE' : ''}`;
  });
  const key = ['span', 'slot', ...quoted(columns)];
  const keysOf = (prefix: string): string[] =>
    (dateField ? SPANS.map((span) => slotOf(span, `${prefix}"${dateField}"`)) : ['0, 0']).map((slot) =>
      [slot, ...quoted(columns, prefix)].join(', '),
    );
  const add = (values: string): string =>
    `INSERT INTO ${name} VALUES (${values}, 1) ON CONFLICT DO UPDATE SET total = total + 1;`;
  const remove = (values: string): string => {
    const isOld = `(${key.join(', ')}) = (${values})`;
    return `UPDATE ${name} SET total = total - 1 WHERE ${isOld}; DELETE FROM ${name} WHERE ${isOld} AND total = 0;`;
  };
  const positions = key.map((_, index) => index + 1).join(', ');
  const fill = (values: string): string =>
    `INSERT INTO ${name} SELECT ${values}, count(*) FROM ${table} GROUP BY ${positions}`;
  return {
    name,
    statements: [
      `CREATE TABLE ${name} (${['span INTEGER NOT NULL', 'slot INTEGER NOT NULL', ...definitions].join(', ')}, total INTEGER NOT NULL, PRIMARY KEY (${key.join(', ')})) WITHOUT ROWID`,
      ...follow(name, table, {
        watched: [...(dateField ? [dateField] : []), ...columns],
        add: keysOf('new.').map(add).join(' '),
        remove: keysOf('old.').map(remove).join(' '),
      }),
    ],
    fill: keysOf('').map(fill).join('; '),
  };
}

function derivedTablesOf(model: Model): DerivedTable[] {
  if (model.name !== model.tableName) return [];
  const { textIndex, pairIndex, tallyBy, ownTally, derivedTables = [] } = model;
  return [
    ...(textIndex ? [textTable(model, textIndex), unusualTextTable(model, textIndex)] : []),
    ...(pairIndex ? pairTables(model, pairIndex) : []),
    ...(tallyBy ? [ownTally ?? tallyTable(model, tallyBy)] : []),
    ...derivedTables,
  ];
}

/** Builds each derived table that is missing or was declared differently, so that none needs a migration. */
export function buildDerivedTables(database: Database, models: ReadonlyMap<string, Model>): void {
  const existing = database.all<Record<'type' | 'name' | 'sql', string>>(sql`select * from sqlite_schema`);
  const definitions = new Set(existing.map((entry) => entry.sql));
  const wanted = [...models.values()].flatMap(derivedTablesOf);
  const isStale = ({ statements, follows }: DerivedTable): boolean =>
    !statements.every((statement) => definitions.has(statement)) || (follows !== undefined && isStale(follows));
  const stale = wanted.filter(isStale);
  const current = new Set(wanted.filter((derivedTable) => !stale.includes(derivedTable)).map(({ name }) => name));
  const ownerOf = (trigger: string): string => /^(\w+?)_on_/.exec(trigger)?.[1] ?? '';
  const leftovers = existing.filter(
    ({ type, name }) => type === 'trigger' && ownerOf(name) && !current.has(ownerOf(name)),
  );
  const script = [
    ...leftovers.map(({ name }) => `DROP TRIGGER ${name}`),
    ...[...leftovers.map(({ name }) => ownerOf(name)), ...stale.map(({ name }) => name)].map(
      (name) => `DROP TABLE IF EXISTS ${name}; DROP TABLE IF EXISTS ${name}_queue`,
    ),
    ...stale.flatMap(({ statements, fill }) => [...statements, fill]),
  ];
  database.beforeEachCommit('text indexes', takeQueuedTexts(database, models));
  if (script.length > 0) database.transaction(() => database.runScript(script.join(';\n')));
}
