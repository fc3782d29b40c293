// SQLite plans each query by these fixed figures, never by samples of the data. With a sample from when a table was
// small, it goes through that table once for each row of a bulk write, however large the table has become.
import { isDeepStrictEqual } from 'node:util';
import type { Database } from '../../storage/database';
import { sql } from '../../storage/sql';

/** What SQLite assumes of every table, and of the rows that share a value, where it has no figures. */
const ROWS_OF_A_TABLE = 1_000_000;
const ROWS_OF_A_VALUE = 10;

/** One value of these may be in much of a table, so an index that begins with one is the last to be chosen. */
const ROWS_OF_A_COMMON_VALUE: Partial<Record<string, number>> = {
  org_id: 250_000,
  org: 250_000,
  platform: 10_000,
  domain: 10_000,
  admin_user: 10_000,
  systemuser: 10_000,
};

interface Index {
  table: string;
  name: string;
  isUnique: number;
  first: string;
  width: number;
}

type Statistic = [table: string, index: string, figures: string];

/** The figures are the rows of the table, then those that share the first column, the first two, and so on. */
function statisticOf({ table, name, isUnique, first, width }: Index): Statistic[] {
  const common = ROWS_OF_A_COMMON_VALUE[first];
  if (common === undefined) return [];
  const figures = [ROWS_OF_A_TABLE, common];
  for (let column = 1; column < width; column += 1) figures.push(ROWS_OF_A_VALUE + 1 - column);
  if (isUnique) figures[width] = 1;
  return [[table, name, figures.join(' ')]];
}

/** Also replaces what an earlier release or another program has gathered. It needs the indexes to exist. */
export function fixStatistics(database: Database): void {
  const indexes = database.all<Index>(sql`
    select tables.name as "table", indexes.name, indexes."unique" as isUnique, count(*) as width,
      max(iif(columns.seqno = 0, columns.name, '')) as first
    from sqlite_schema as tables, pragma_index_list(tables.name) as indexes, pragma_index_info(indexes.name) as columns
    where tables.type = 'table' and not indexes.partial group by indexes.name order by indexes.name`);
  const wanted = indexes.flatMap(statisticOf);
  const tables = database.column(sql`select name from sqlite_schema where name glob 'sqlite_stat*'`);
  const stored = tables.includes('sqlite_stat1') ? database.lists(sql`select * from sqlite_stat1 order by idx`) : [];
  if (isDeepStrictEqual(stored, wanted)) return;
  database.transaction(() => {
    for (const table of tables) database.run(sql`drop table ${sql.ref(String(table))}`);
    // This makes the tables of statistics, and samples nothing.
    database.runScript('analyze sqlite_schema');
    for (const [table, index, figures] of wanted)
      database.run(sql`insert into sqlite_stat1 values (${table}, ${index}, ${figures})`);
  });
  database.reloadSchema();
}
