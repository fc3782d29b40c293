import { createHash } from 'node:crypto';
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Database } from '@server/storage/database';
import { migrate } from '@server/storage/migrate';
import { MIGRATIONS } from '@server/storage/migrations';

/** A database in memory, in the newest format. The first test of a run migrates one, and the others copy that. */
export function emptyDatabase() {
  const prepared = join(tmpdir(), `gatehouse-${createHash('sha256').update(MIGRATIONS.join()).digest('hex')}.sqlite`);
  if (!existsSync(prepared)) {
    const database = new Database(':memory:');
    migrate(database);
    // Another worker must not find it half written.
    writeFileSync(`${prepared}.${process.pid}`, database['connection'].serialize());
    renameSync(`${prepared}.${process.pid}`, prepared);
    database.close();
  }
  return new Database(readFileSync(prepared));
}
