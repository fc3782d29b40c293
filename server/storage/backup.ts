import { once } from 'node:events';
import {
  accessSync,
  constants,
  createWriteStream,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
} from 'node:fs';
import { open } from 'node:fs/promises';
import { basename, dirname, join, relative, sep } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { type Pack, pack } from 'tar-stream';
import { encrypted } from './backupCipher';
import { Database } from './database';
import { COPY_FOLDER_PREFIX, withDatabaseCopy } from './databaseCopy';
import { DATABASE_FILE, HEAD_FILE, KEY_FILE } from './dataFolder';
import { LOCK_FILE } from './folderLock';
import { LAST_BACKUP_FILE, noteBackup } from './lastBackup';
import { sql } from './sql';

export interface BackupSummary {
  /** Recordings, job logs and whatever else lies beside the database. */
  otherFiles: number;
  holdsKey: boolean;
}

export interface BackupOptions {
  /** Called once nothing else stands in the way, and only if the file is encrypted. */
  passphrase: () => Promise<string>;
  signal?: AbortSignal;
}

function* filesUnder(folder: string, path = ''): Generator<string> {
  for (const entry of readdirSync(join(folder, path), { withFileTypes: true })) {
    const name = path + entry.name;
    // A link is most likely a folder of recordings on another disk, and leaving it out would go unnoticed.
    const isLinkedFolder = entry.isSymbolicLink() && path === '' && existsSync(`${join(folder, name)}/.`);
    if (name === 'lost+found' || name.startsWith(COPY_FOLDER_PREFIX)) continue;
    if (entry.isDirectory() || isLinkedFolder) yield* filesUnder(folder, `${name}/`);
    else if (entry.isFile() || entry.isSymbolicLink()) yield name;
  }
}

/** Takes a file as long as it is now, since a live session's recording keeps growing. False if it has just expired. */
async function addFile(archive: Pack, name: string, path: string): Promise<boolean> {
  const file = await open(path).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'ENOENT') throw error;
  });
  if (!file) return false;
  try {
    const { size, mtime } = await file.stat();
    const entry = archive.entry({ name, size, mtime, mode: 0o600 });
    if (size > 0) await pipeline(file.createReadStream({ end: size - 1, autoClose: false }), entry);
    else await once(entry.end(undefined), 'close');
    return true;
  } finally {
    await file.close();
  }
}

/** The server writes over it in place, so a read counts once it has been repeated. */
function readSteadily(file: string): Buffer {
  const bytes = readFileSync(file);
  return bytes.equals(readFileSync(file)) ? bytes : readSteadily(file);
}

/** Those of sessions that began after the copy was made. In the backup they would count as forged. */
function laterRecordings(folder: string, databaseCopy: string, names: readonly string[]): Set<string> {
  const lackedBy = (file: string, candidates: readonly string[]): string[] => {
    if (candidates.length === 0) return [];
    const database = new Database(file, { readonly: true });
    try {
      const idOf = (name: string): string => basename(name, '.cast');
      return candidates.filter((name) => !database.all(sql`select 1 from sessions where id = ${idOf(name)}`)[0]);
    } finally {
      database.close();
    }
  };
  const recordings = names.filter((name) => /^recordings\/[^/]+\.cast$/.test(name));
  const later = new Set(lackedBy(databaseCopy, recordings));
  for (const name of lackedBy(join(folder, DATABASE_FILE), [...later])) later.delete(name);
  return later;
}

async function fill(archive: Pack, folder: string, databaseCopy: string, withKey: boolean): Promise<BackupSummary> {
  // Listed after the database was copied, so every file that it names is among them.
  const names = [...filesUnder(folder)].filter(
    (name) =>
      !name.startsWith(DATABASE_FILE) &&
      ![LOCK_FILE, HEAD_FILE, LAST_BACKUP_FILE].includes(name) &&
      (withKey || name !== KEY_FILE),
  );
  const summary = { otherFiles: 0, holdsKey: names.includes(KEY_FILE) };
  await addFile(archive, DATABASE_FILE, databaseCopy);
  const later = laterRecordings(folder, databaseCopy, names);
  for (const name of names.filter((each) => !later.has(each))) {
    if ((await addFile(archive, name, join(folder, name))) && name !== KEY_FILE) summary.otherFiles += 1;
  }
  archive.finalize();
  return summary;
}

/** Writes a data folder to one encrypted tar.gz file. It changes none of the data, so the server may be running. */
export async function writeBackup(
  folder: string,
  target: string,
  { withKey = true, signal, ...options }: BackupOptions & { withKey?: boolean },
): Promise<BackupSummary> {
  if (existsSync(target)) throw new Error('the file exists already');
  if (!relative(folder, target).startsWith(`..${sep}`)) throw new Error('it would lie inside the data folder');
  accessSync(dirname(target), constants.W_OK);
  const passphrase = await options.passphrase();
  const workFolder = mkdtempSync(join(dirname(target), '.gatehouse-backup-'));
  const unfinished = join(workFolder, 'archive');
  try {
    // Read before the database is copied, so that it is not ahead of the copy.
    const head = existsSync(join(folder, HEAD_FILE)) && readSteadily(join(folder, HEAD_FILE));
    const summary = await withDatabaseCopy(folder, async (copy) => {
      const archive = pack();
      if (head) archive.entry({ name: HEAD_FILE, mode: 0o600 }, head);
      const filling = fill(archive, folder, copy, withKey);
      filling.catch((error: Error) => archive.destroy(error));
      await pipeline(
        archive,
        createGzip({ level: 1 }),
        (plain) => encrypted(plain, passphrase),
        createWriteStream(unfinished, { mode: 0o600, flush: true }),
        { signal },
      );
      return filling;
    });
    renameSync(unfinished, target);
    noteBackup(folder, Date.now());
    return summary;
  } finally {
    rmSync(workFolder, { recursive: true, force: true });
  }
}
