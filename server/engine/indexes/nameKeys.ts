import { foldName, sortingText, sortKey } from '@contract/text/names';
import type { Database, StoredRow } from '../../storage/database';
import { sql } from '../../storage/sql';
import { allOf, type Condition, equals, isSameName } from '../queries/conditions';
import type { Model } from '../models/model';

/** Raise the number with any change to what `sortKey` returns. Every stored key is then worked out again. */
export const KEY_RULES = `rules 1, Unicode ${process.versions.unicode}`;

interface Keys {
  /** The fields that have a column `{field}_key`, which holds their `sortKey`. */
  fields: string[];
  indexes: string[][];
}

const keyOf = (field: string): string => `${field}_key`;

const knownKeys = new WeakMap<Model, Keys>();

/**
 * A name has a stored key where users can tell that it is unique, or can sort by it from an index. Each such index
 * has a twin on the keys. `model` owns its table.
 */
function keysOf(model: Model): Keys {
  let keys = knownKeys.get(model);
  if (keys) return keys;
  const isText = (name: string): boolean => model.fields[name]?.column?.caseless === true;
  const isSorted = (name: string): boolean => isText(name) && model.fields[name]?.options.order === true;
  const isName = (name: string): boolean => isSorted(name) || (isText(name) && !!model.fields[name]?.options.filter);
  const scope = model.scope === 'org' ? ['org_id'] : [];
  const unique = (model.unique ?? []).filter((names) => names.some(isName)).map((names) => [...scope, ...names]);
  const sorted = (model.indexes ?? [])
    .map((names) => names.slice(0, names[0] === 'org_id' ? 2 : 1))
    .filter((names) => names.some(isSorted));
  const indexes = [...unique, ...sorted];
  keys = {
    fields: [...new Set(indexes.flat().filter(isName))],
    indexes: indexes.map((names) => names.map((name) => (isName(name) ? keyOf(name) : name))),
  };
  knownKeys.set(model, keys);
  return keys;
}

export const hasKey = (model: Model, field: string): boolean => keysOf(model).fields.includes(field);

/** Adds the keys that go with the values of a row that is about to be written. */
export function addKeys(model: Model, row: StoredRow): void {
  for (const field of keysOf(model).fields) {
    if (field in row) row[keyOf(field)] = sortKey(String(row[field] ?? ''));
  }
}

/** What to sort a column by. A text without a stored key has no index to follow, so its key is worked out on the way. */
export function sortedValue(model: Model, field: string): Condition {
  if (hasKey(model, field)) return sql.ref(`${model.table}.${keyOf(field)}`);
  const column = sql.ref(`${model.table}.${field}`);
  return model.fields[field]?.column?.caseless ? sql`sort_key(${column})` : column;
}

/** An earlier release let in unique names that fold alike. Where one is spelt exactly so, the others are not meant. */
function hasNoExactTwin({ table, scope, unique = [] }: Model, field: string, name: string): Condition | undefined {
  const names = unique.find((each) => each.includes(field));
  if (!names) return undefined;
  const shared = [...(scope === 'org' ? ['org_id'] : []), ...names.filter((other) => other !== field)];
  const isTwin = allOf([
    equals(`twin.${field}`, name),
    sql`twin.rowid != ${sql.ref(`${table}.rowid`)}`,
    ...shared.map((other) => sql`${sql.ref(`twin.${other}`)} = ${sql.ref(`${table}.${other}`)}`),
  ]);
  return sql`not exists (select 1 from ${sql.ref(table)} as twin where ${isTwin})`;
}

/** Picks the rows whose field holds the name in any spelling, through the index on its key where it has one. */
export function isNamed(model: Model, field: string, name: string): Condition {
  const column = `${model.table}.${field}`;
  if (!hasKey(model, field)) return isSameName(column, name);
  const key = sql.ref(keyOf(column));
  const start = sortingText(name);
  // The planner would expect many rows in a range, and rather follow the index of the list's order.
  return allOf([
    sql`likelihood(${key} >= ${start} || char(1), 0.001)`,
    sql`likelihood(${key} < ${start} || char(2), 0.001)`,
    sql`fold_name(${sql.ref(column)}) = ${foldName(name)}`,
    hasNoExactTwin(model, field, name),
  ]);
}

const isMissing = (fields: readonly string[], prefix = ''): string =>
  fields.map((field) => `${prefix}${keyOf(field)} IS NULL`).join(' OR ');

/** A key ends with the text that it was made from, so plain SQL can tell when another program has left it behind. */
function guardsOf({ table }: Model, fields: readonly string[]): string[] {
  const isBehind = fields.map((field) => {
    const key = `new.${keyOf(field)}`;
    return `substr(${key}, instr(${key}, char(1)) + 1) != coalesce(new."${field}", '') COLLATE BINARY`;
  });
  const dropKeys = `UPDATE ${table} SET ${fields.map((field) => `${keyOf(field)} = NULL`).join(', ')} WHERE rowid = new.rowid;`;
  const guard = (name: string, event: string): string =>
    `CREATE TRIGGER ${table}_keys_${name} AFTER ${event} ON ${table} WHEN ${isBehind.join(' OR ')} BEGIN /* ${KEY_RULES} */ ${dropKeys} END`;
  return [guard('insert', 'INSERT'), guard('update', `UPDATE OF "${fields.join('", "')}"`)];
}

const fillOf = (table: string, fields: readonly string[]): string =>
  `UPDATE ${table} SET ${fields.map((field) => `${keyOf(field)} = sort_key("${field}")`).join(', ')}`;

/** For our own statements that bypass the repository. A temporary trigger is no part of the file. */
function refillsOf(model: Model): string[] {
  const { table } = model;
  const { fields } = keysOf(model);
  if (fields.length === 0) return [];
  const refill = (name: string, event: string): string =>
    `CREATE TEMP TRIGGER IF NOT EXISTS ${table}_refill_${name} AFTER ${event} ON main.${table}
      WHEN ${isMissing(fields, 'new.')} BEGIN ${fillOf(table, fields)} WHERE rowid = new.rowid; END`;
  return [refill('insert', 'INSERT'), refill('update', `UPDATE OF ${fields.map(keyOf).join(', ')}`)];
}

type SchemaEntry = Record<'type' | 'name' | 'tbl_name' | 'sql', string>;

function upkeepOf(database: Database, model: Model, schema: readonly SchemaEntry[]): string[] {
  const { table } = model;
  const { fields, indexes } = keysOf(model);
  const existing = schema.filter(({ name, tbl_name }) => tbl_name === table && name.startsWith(`${table}_keys_`));
  const drop = ({ type, name }: SchemaEntry): string => `DROP ${type} ${name}`;
  if (fields.length === 0) return existing.map(drop);
  const wanted = [
    ...indexes.map((names) => `CREATE INDEX ${table}_keys_by_${names.join('_')} ON ${table} ("${names.join('", "')}")`),
    `CREATE INDEX ${table}_keys_missing ON ${table} (${keyOf(fields[0] ?? '')}) WHERE ${isMissing(fields)}`,
    ...guardsOf(model, fields),
  ];
  const fill = fillOf(table, fields);
  if (wanted.every((statement) => existing.some((entry) => entry.sql === statement))) {
    const missing = `${table} INDEXED BY ${table}_keys_missing WHERE ${isMissing(fields)}`;
    const isWhole = database.all(sql.raw(`SELECT 1 FROM ${missing} LIMIT 1`)).length === 0;
    return isWhole ? [] : [`${fill} WHERE rowid IN (SELECT rowid FROM ${missing})`];
  }
  const columns = database.all(sql`select name from pragma_table_info(${table})`).map(({ name }) => name);
  const absent = fields.map(keyOf).filter((column) => !columns.includes(column));
  return [
    ...existing.map(drop),
    ...absent.map((column) => `ALTER TABLE ${table} ADD COLUMN ${column} TEXT`),
    fill,
    ...wanted,
  ];
}

/**
 * Works out the keys that are missing, and all of a table's if their rules have changed or their guards were gone.
 * Like a derived table they hold nothing of their own, so no migration knows of them.
 */
export function buildNameKeys(database: Database, models: ReadonlyMap<string, Model>): void {
  const schema = database.all<SchemaEntry>(sql`select * from sqlite_schema`);
  const owners = [...models.values()].filter((model) => model.name === model.tableName);
  const script = owners.flatMap((model) => upkeepOf(database, model, schema));
  if (script.length > 0) database.transaction(() => database.runScript(script.join(';\n')));
  database.runScript(owners.flatMap(refillsOf).join(';\n'));
}
