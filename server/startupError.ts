/** A failure that the person starting Gatehouse can mend. It is printed as one line, without a stack. */
export class StartupError extends Error {}

const SYSTEM_CAUSES: Record<string, string> = {
  EACCES: 'permission denied',
  EPERM: 'permission denied',
  EROFS: 'the file system is read-only',
  ENOSPC: 'the disk is full',
  SQLITE_FULL: 'the disk is full',
  SQLITE_IOERR_SHMSIZE: 'the disk is full',
  ENOENT: 'the folder does not exist',
  ENOTDIR: 'part of the path is a file',
  EEXIST: 'it is a file',
  EADDRINUSE: 'the port is in use',
  EADDRNOTAVAIL: 'this machine has no such address',
  ENOTFOUND: 'the name does not resolve',
};

export function causeOf(error: unknown): string {
  const { code = '', message } = Object(error) as Partial<NodeJS.ErrnoException>;
  return SYSTEM_CAUSES[code] ?? message ?? String(error);
}
