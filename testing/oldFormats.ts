import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { Database } from '@server/storage/database';

export const FIXTURE_PASSWORD = 'Fixture-password-1';

/** A released format's database, not yet migrated. Its key is all zeros. */
export function openOldFormat(format: number, folder: string): Database {
  const file = join(folder, 'gatehouse.sqlite');
  writeFileSync(file, gunzipSync(readFileSync(join(__dirname, `formats/${format}.sqlite.gz`))));
  return new Database(file);
}
