import type { Database } from './database';
import { MIGRATIONS } from './migrations';

export function refuseNewerFormat(database: Database, migrations: readonly string[] = MIGRATIONS): void {
  if (database.formatVersion > migrations.length) {
    throw new Error(
      `a newer Gatehouse wrote it (data format ${database.formatVersion}; this one reads up to ${migrations.length})`,
    );
  }
}

/** Brings the database to the newest format, which is the number of migrations. Each is one transaction. */
export function migrate(database: Database, migrations: readonly string[] = MIGRATIONS): void {
  refuseNewerFormat(database, migrations);
  for (const script of migrations.slice(database.formatVersion)) {
    database.transaction(() => {
      database.runScript(script);
      database.formatVersion += 1;
    });
  }
}
