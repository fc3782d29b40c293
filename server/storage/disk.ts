import { existsSync, statfsSync } from 'node:fs';
import { join } from 'node:path';

const FULL_CODES = ['SQLITE_FULL', 'SQLITE_IOERR_SHMSIZE', 'ENOSPC', 'EDQUOT'];

/** With less than this, the next sign-in or session is likely to fail. */
const LEAST_ROOM = 1024 * 1024;

export const isDiskFull = (error: unknown): boolean =>
  error instanceof Error && 'code' in error && FULL_CODES.includes(String(error.code));

/** The recordings may be on a disk of their own. */
export function hasRoom(dataFolder: string): boolean {
  return [dataFolder, join(dataFolder, 'recordings')].filter(existsSync).every((folder) => {
    const { bavail, bsize } = statfsSync(folder);
    return bavail * bsize >= LEAST_ROOM;
  });
}
