import type { Database } from '../../storage/database';
import { sql } from '../../storage/sql';
import type { Column } from '../fields/field';
import type { Model } from './model';

export interface TableSchema {
  table: string;
  /** Each column's definition, by name. */
  columns: Map<string, string>;
  /** Each index's statement, by name. */
  indexes: Map<string, string>;
}

function columnDefinition(column: Column<unknown>, models: ReadonlyMap<string, Model>): string {
  const target = column.references && models.get(column.references.table);
  return [
    target?.integerId ? 'INTEGER' : column.type,
    column.nullable ? '' : 'NOT NULL',
    column.caseless ? 'COLLATE NOCASE' : '',
    target ? `REFERENCES ${target.table} (id) ON DELETE ${column.references?.onDelete.toUpperCase()}` : '',
  ]
    .filter(Boolean)
    .join(' ');
}

function tableSchema(model: Model, models: ReadonlyMap<string, Model>): TableSchema {
  const { table } = model;
  const scope = model.scope === 'org' ? ['org_id'] : [];
  const columns = new Map([
    ['id', model.integerId ? 'INTEGER PRIMARY KEY AUTOINCREMENT' : 'TEXT NOT NULL PRIMARY KEY'],
  ]);
  if (model.scope === 'org') columns.set('org_id', 'TEXT NOT NULL');
  const references: string[] = [];
  for (const [name, { column }] of Object.entries(model.fields)) {
    if (column) columns.set(name, columnDefinition(column, models));
    if (column?.references) references.push(name);
  }
  // A reference already ties the row to one organisation, and it serves lookups better in first place.
  const unique = (model.unique ?? []).map((names) =>
    references.includes(names[0] ?? '') ? names : [...scope, ...names],
  );
  const declared = [...unique, ...(model.indexes ?? [])];
  // Without an index on a reference, deleting its target would scan this table.
  const unindexed = references.filter((name) => !declared.some(([first]) => first === name)).map((name) => [name]);
  const indexes = [...declared, ...unindexed].map((names): [string, string] => {
    const name = `${table}_by_${names.join('_')}`;
    const kind = unique.includes(names) ? 'UNIQUE INDEX' : 'INDEX';
    return [name, `CREATE ${kind} ${name} ON ${table} (${names.map((column) => `"${column}"`).join(', ')});`];
  });
  return { table, columns, indexes: new Map(indexes) };
}

/** The tables that the models call for. Migrations have to arrive at exactly these. */
export function schemaOf(models: ReadonlyMap<string, Model>): TableSchema[] {
  return [...models.values()]
    .filter((model) => model.name === model.tableName)
    .map((model) => tableSchema(model, models));
}

export function createTableScript({ table, columns, indexes }: TableSchema): string {
  const definitions = [...columns].map(([name, definition]) => `  "${name}" ${definition}`);
  return [`CREATE TABLE ${table} (\n${definitions.join(',\n')}\n) STRICT;`, ...indexes.values()].join('\n');
}

/** Drafts what a database lacks. It only adds: a rename or a change of type has to be written by hand. */
export function missingStatements(database: Database, models: ReadonlyMap<string, Model>): string[] {
  const namesFrom = (query: ReturnType<typeof sql>): Set<string> =>
    new Set(database.all<{ name: string }>(query).map(({ name }) => name));
  const existing = namesFrom(sql`select name from sqlite_schema`);
  return schemaOf(models).flatMap((schema) => {
    if (!existing.has(schema.table)) return [createTableScript(schema)];
    const columns = namesFrom(sql`select name from pragma_table_info(${schema.table})`);
    const startingValue = (definition: string): string =>
      definition.includes('NOT NULL') ? ` DEFAULT ${definition.startsWith('TEXT') ? "''" : '0'}` : '';
    return [
      ...[...schema.columns]
        .filter(([name]) => !columns.has(name))
        .map(
          ([name, definition]) =>
            `ALTER TABLE ${schema.table} ADD COLUMN "${name}" ${definition}${startingValue(definition)};`,
        ),
      ...[...schema.indexes].filter(([name]) => !existing.has(name)).map(([, statement]) => statement),
    ];
  });
}
