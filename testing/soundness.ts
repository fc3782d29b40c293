import { join } from 'node:path';
import Sqlite from 'better-sqlite3';

/** Checks a stopped server's database with SQLite's own means, and against itself. Returns a way to query it. */
export function openSoundDatabase(folder: string) {
  const database = new Sqlite(join(folder, 'gatehouse.sqlite'));
  const column = (query: string): any[] => database.prepare(query).pluck().all();
  expect(column('pragma integrity_check')).toEqual(['ok']);
  expect(column('pragma foreign_key_check')).toEqual([]);
  database.exec("insert into assets_text (assets_text, rank) values ('integrity-check', 1)");
  expect(column('select total(total) from assets_tally')).toEqual(column('select count(*) from assets'));
  expect(column('select count(distinct asset_row) from placements')).toEqual(column('select count(*) from assets'));
  expect(column("select total(total) from subtree_totals where prefix not like '%:%:'")).toEqual(
    column('select count(*) from assets'),
  );
  expect(column('select id from assets order by 1')).toEqual(
    column("select resource_id from operation_logs where resource_type = 'assets' and action = 'create' order by 1"),
  );
  return { column, close: () => database.close() };
}
