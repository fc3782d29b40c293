import { closeSync, existsSync, openSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';

export const LOCK_FILE = 'gatehouse.lock';

/** A connection that nothing refers to would be collected, and its lock with it. */
const held = new Set<Sqlite.Database>();

/**
 * Claims a folder, and returns what releases it, or undefined if it is taken. Node has no file locks, but SQLite
 * does, and the system drops them when the process dies, so a crash leaves nothing stale behind.
 */
export function tryLock(folder: string): (() => void) | undefined {
  const file = join(folder, LOCK_FILE);
  if (!existsSync(file)) closeSync(openSync(file, 'a', 0o600));
  const connection = new Sqlite(file, { timeout: 0 });
  try {
    connection.exec('pragma journal_mode = memory; begin exclusive');
  } catch (error) {
    connection.close();
    if ((error as NodeJS.ErrnoException).code === 'SQLITE_BUSY') return undefined;
    throw error;
  }
  held.add(connection);
  return () => void (held.delete(connection) && connection.close());
}

export function lockFolder(folder: string): () => void {
  const release = tryLock(folder);
  if (!release) throw new Error('another Gatehouse is using it');
  return release;
}
