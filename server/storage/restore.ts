import { createReadStream, createWriteStream, existsSync, mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGunzip } from 'node:zlib';
import { extract } from 'tar-stream';
import type { BackupOptions, BackupSummary } from './backup';
import { decrypted, isEncrypted } from './backupCipher';
import { DATABASE_FILE, HEAD_FILE, holdsDatabase, KEY_FILE, openStorage } from './dataFolder';
import { LOCK_FILE, lockFolder } from './folderLock';
import { sql } from './sql';

const WORK_FOLDER = '.restoring';

/** Returns the number of files. */
async function unpack(source: string, folder: string, options: BackupOptions): Promise<number> {
  // Earlier releases did not encrypt.
  const passphrase = (await isEncrypted(source)) ? await options.passphrase() : undefined;
  const file = createReadStream(source);
  const bytes = passphrase === undefined ? file : decrypted(file, passphrase);
  const archive = extract();
  let count = 0;
  const writeFiles = async (): Promise<void> => {
    for await (const entry of archive) {
      const { name, type } = entry.header;
      const path = join(folder, name);
      if (type !== 'file' || !path.startsWith(folder + sep))
        throw new Error(`it holds ${JSON.stringify(name)}, which no backup does`);
      mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
      await pipeline(entry, createWriteStream(path, { mode: 0o600, flags: 'wx', flush: true }));
      count += 1;
    }
  };
  const outcomes = await Promise.allSettled([
    writeFiles(),
    pipeline(bytes, createGunzip(), archive, { signal: options.signal }),
  ]);
  file.destroy();
  const failure = outcomes.find((outcome) => outcome.status === 'rejected');
  if (!failure) return count;
  const error = failure.reason as NodeJS.ErrnoException;
  const isUnreadable = error.code?.startsWith('Z_') ?? /tar header|end of data/i.test(error.message);
  throw isUnreadable ? new Error('the file is damaged, or is no Gatehouse backup') : error;
}

function verify(folder: string, givenKey: string | undefined): void {
  if (!holdsDatabase(folder)) throw new Error('the file is no Gatehouse backup');
  if (!givenKey && !existsSync(join(folder, KEY_FILE)))
    throw new Error('the backup holds no encryption key; give it in GATEHOUSE_SECRET_KEY');
  // Left in its own format, so that the release that made the backup can still serve it.
  const { database } = openStorage(folder, givenKey, { upgrade: false });
  try {
    const [{ quick_check: verdict } = {}] = database.all(sql`pragma quick_check(1)`);
    if (verdict !== 'ok') throw new Error(`its database is damaged (${verdict})`);
  } finally {
    database.close();
  }
}

/** Fills an empty folder from a backup. Nothing appears in it until the whole backup has been read and checked. */
export async function restoreBackup(
  source: string,
  folder: string,
  { givenKey, ...options }: BackupOptions & { givenKey?: string },
): Promise<BackupSummary> {
  if (!existsSync(source)) throw new Error('there is no such file');
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const release = lockFolder(folder);
  const workFolder = join(folder, WORK_FOLDER);
  try {
    if (readdirSync(folder).some((name) => ![LOCK_FILE, WORK_FOLDER, 'lost+found'].includes(name)))
      throw new Error('the folder is not empty; move it aside, or name another with --data');
    rmSync(workFolder, { recursive: true, force: true });
    const files = await unpack(source, workFolder, options);
    verify(workFolder, givenKey);
    const names = readdirSync(workFolder).filter((name) => name !== DATABASE_FILE && name !== LOCK_FILE);
    // The database goes last, so that a restore that is cut short is never taken for a whole one.
    for (const name of [...names, DATABASE_FILE]) renameSync(join(workFolder, name), join(folder, name));
    const holdsKey = names.includes(KEY_FILE);
    return { otherFiles: files - 1 - Number(holdsKey) - Number(names.includes(HEAD_FILE)), holdsKey };
  } finally {
    rmSync(workFolder, { recursive: true, force: true });
    if (readdirSync(folder).length === 1) rmSync(join(folder, LOCK_FILE), { force: true });
    release();
  }
}
