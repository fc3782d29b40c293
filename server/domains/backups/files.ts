// Nothing here is synchronous: the folder may be on a network, and the writer thread must not wait for it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { lstat, mkdir, open, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import type { Services } from '../../engine/requests/context';
import type { BackupPlan } from '../../storage/backupPlan';
import type { Backup } from './model';

const pathOf = ({ folder, file }: Backup): string => join(folder, file);

const workFolderOf = ({ folder, id }: Backup): string => join(folder, `.gatehouse-unfinished-${id}`);

export const removeUnfinished = (backup: Backup): Promise<void> =>
  rm(workFolderOf(backup), { recursive: true, force: true });

/** Undefined where there is no plain file of its name. */
export async function sizeOnDisk(backup: Backup): Promise<number | undefined> {
  const found = await lstat(pathOf(backup)).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'ENOENT' && error.code !== 'ENOTDIR') throw error;
  });
  return found?.isFile() ? found.size : undefined;
}

export const removeFile = (backup: Backup): Promise<void> => rm(pathOf(backup), { force: true });

/** In a process of its own, since stretching the passphrase takes 256 MB and seconds that nothing can interrupt. */
async function runCommand({ program }: BackupPlan, target: string, { folder, background }: Services): Promise<void> {
  background.signal.throwIfAborted();
  const child = spawn(process.execPath, [...program, 'backup', target, '--data', folder], {
    stdio: ['ignore', 'ignore', 'pipe'],
    // If it has not tidied up and ended by then, the server's stop waits no longer.
    signal: background.lateSignal,
    killSignal: 'SIGKILL',
  });
  const stop = (): void => void child.kill();
  background.signal.addEventListener('abort', stop);
  const [complaint] = await Promise.all([text(child.stderr), once(child, 'close')]).finally(() =>
    background.signal.removeEventListener('abort', stop),
  );
  if (child.exitCode === 0) return;
  const cause = complaint.split(`Cannot write the backup ${target}: `).at(-1)?.trim();
  throw new Error(cause || `it was ended by ${child.signalCode}`);
}

/** Resolves with the file's size. The file gets its name only once it is whole, and on the disk. */
export async function writeFile(backup: Backup, plan: BackupPlan, services: Services): Promise<number> {
  const workFolder = workFolderOf(backup);
  const unfinished = join(workFolder, backup.file);
  // A missing folder is not made, as it is most likely a disk that is not mounted.
  await mkdir(workFolder, { mode: 0o700 });
  try {
    await runCommand(plan, unfinished, services);
    const { size } = await lstat(unfinished);
    await rename(unfinished, pathOf(backup));
    // Older backups go next, so the new name has to outlast a power cut.
    const folder = await open(backup.folder);
    await folder.sync().finally(() => folder.close());
    return size;
  } finally {
    await removeUnfinished(backup);
  }
}
