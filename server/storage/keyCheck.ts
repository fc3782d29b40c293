import type { Database } from './database';
import { sql } from './sql';
import type { Vault } from './vault';

/**
 * The check also says whether the audit trail has begun. Nobody can take that back without the key, so nobody can have
 * forged rows sealed by passing the database off as an old one.
 */
export const BEFORE_TRAIL = 'gatehouse';
const WITH_TRAIL = 'gatehouse, with a trail';

/** Undefined where the database has no check. Throws for a wrong key. */
export function readKeyCheck(database: Database, vault: Vault): string | undefined {
  const [stored] = database.all<{ sealed: string }>(sql`select sealed from key_check`);
  try {
    return stored && vault.open(stored.sealed);
  } catch {
    throw new Error('the encryption key is not the one that this database was made with');
  }
}

/** Finds a wrong key at the start, before secrets under two different keys end up in one database. */
export function checkKey(database: Database, vault: Vault): void {
  if (readKeyCheck(database, vault) === undefined)
    database.run(sql`insert into key_check (sealed) values (${vault.seal(WITH_TRAIL)})`);
}

export const isFromBeforeTrail = (database: Database, vault: Vault): boolean =>
  readKeyCheck(database, vault) === BEFORE_TRAIL;

export function markTrailBegun(database: Database, vault: Vault): void {
  database.run(sql`update key_check set sealed = ${vault.seal(WITH_TRAIL)}`);
}
