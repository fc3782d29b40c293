import { mkdtempSync, readdirSync, rmSync, statfsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { causeOf } from '../startupError';
import { Database } from './database';
import { DATABASE_FILE } from './dataFolder';
import { lockFolder, tryLock } from './folderLock';

export const COPY_FOLDER_PREFIX = '.backup-';

const MEGABYTE = 1024 * 1024;

/** A backup that was killed leaves its copy behind. One that is still at work holds its lock. */
function removeAbandonedCopies(folder: string): void {
  for (const name of readdirSync(folder).filter((each) => each.startsWith(COPY_FOLDER_PREFIX))) {
    const release = tryLock(join(folder, name));
    if (release) rmSync(join(folder, name), { recursive: true, force: true });
    release?.();
  }
}

/** A backup takes the files long after the database, and needs those that its copy names. */
export function isBeingCopied(folder: string): boolean {
  return readdirSync(folder).some((name) => {
    if (!name.startsWith(COPY_FOLDER_PREFIX)) return false;
    const release = tryLock(join(folder, name));
    release?.();
    return !release;
  });
}

/** A copy that filled the disk would stop the running server's writes. */
function requireRoom(folder: string): void {
  const sizeOf = (name: string): number => statSync(join(folder, name), { throwIfNoEntry: false })?.size ?? 0;
  const needed = sizeOf(DATABASE_FILE) + sizeOf(`${DATABASE_FILE}-wal`);
  const { bavail, bsize } = statfsSync(folder);
  if (bavail * bsize < needed) throw new Error(`it needs ${Math.ceil(needed / MEGABYTE)} MB of free space`);
}

function makeCopyFolder(folder: string): string {
  try {
    removeAbandonedCopies(folder);
    requireRoom(folder);
    return mkdtempSync(join(folder, COPY_FOLDER_PREFIX));
  } catch (error) {
    throw new Error(`there can be no temporary copy of the database in ${folder}: ${causeOf(error)}`);
  }
}

/** Lends out the database as of one moment. The copy is not encrypted, so it lies where the database itself does. */
export async function withDatabaseCopy<Result>(
  folder: string,
  use: (file: string) => Promise<Result>,
): Promise<Result> {
  const copyFolder = makeCopyFolder(folder);
  let release: (() => void) | undefined;
  try {
    release = lockFolder(copyFolder);
    const copy = join(copyFolder, DATABASE_FILE);
    const database = new Database(join(folder, DATABASE_FILE), { readonly: true });
    await database.copyTo(copy).finally(() => database.close());
    return await use(copy);
  } finally {
    rmSync(copyFolder, { recursive: true, force: true });
    release?.();
  }
}
