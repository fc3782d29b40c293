// A file, since the backup command opens the database only to read, and may be another release than the server.
import { chmodSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

export const LAST_BACKUP_FILE = 'last-backup';

/** The command may run as root, and the server as somebody else. */
export function noteBackup(folder: string, time: number): void {
  const file = join(folder, LAST_BACKUP_FILE);
  rmSync(file, { force: true });
  writeFileSync(file, `${new Date(time).toISOString()}\n`, { flag: 'wx' });
  chmodSync(file, 0o644);
}

/** A note that cannot be read vouches for no backup. */
export function lastNotedBackup(folder: string): number | undefined {
  try {
    return Date.parse(readFileSync(join(folder, LAST_BACKUP_FILE), 'utf8').trim()) || undefined;
  } catch {
    return undefined;
  }
}
