import { randomBytes } from 'node:crypto';
import { accessSync, constants, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { causeOf, StartupError } from '../startupError';
import { Database } from './database';
import { lockFolder, tryLock } from './folderLock';
import { checkKey } from './keyCheck';
import { migrate, refuseNewerFormat } from './migrate';
import { MIGRATIONS } from './migrations';
import { KEY_BYTES, Vault } from './vault';

export const DATABASE_FILE = 'gatehouse.sqlite';
export const KEY_FILE = 'secret.key';
/** Says how far the audit trail reaches. */
export const HEAD_FILE = 'trail.head';

export interface Storage {
  database: Database;
  vault: Vault;
  /** For what is too large for the database, such as recordings. Each kind has a folder of its own in it. */
  folder: string;
}

export function holdsDatabase(folder: string): boolean {
  return existsSync(join(folder, DATABASE_FILE));
}

export const vaultOf = (folder: string, givenKey?: string): Vault =>
  new Vault(parseKey(givenKey ?? readKeyFile(folder)));

/** `givenKey` (hexadecimal) takes the place of the key file. */
export function openStorage(folder: string, givenKey?: string, { upgrade = true } = {}): Storage {
  const vault = vaultOf(folder, givenKey);
  const database = new Database(join(folder, DATABASE_FILE));
  try {
    if (upgrade) migrate(database);
    else refuseNewerFormat(database);
    checkKey(database, vault);
    return { database, vault, folder };
  } catch (error) {
    database.close();
    throw error;
  }
}

/** A further connection, for a thread of the process that has claimed the folder. */
export function joinStorage(folder: string, givenKey: string | undefined, options: { readonly: boolean }): Storage {
  const vault = vaultOf(folder, givenKey);
  return { database: new Database(join(folder, DATABASE_FILE), options), vault, folder };
}

function inFolder<Result>(folder: string, work: () => Result): Result {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    accessSync(folder, constants.W_OK);
    return work();
  } catch (error) {
    throw new StartupError(`Cannot use the data folder ${folder}: ${causeOf(error)}`);
  }
}

/** Opens the folder, or sets it up. */
export function openDataFolder(folder: string, givenKey?: string): Storage {
  return inFolder(folder, () => openStorage(folder, givenKey));
}

/**
 * Opens the folder and keeps other processes out: a second server would run every schedule twice, and take the
 * first one's live sessions for dead. `mayShare` is for a short task beside a running server.
 */
export function claimDataFolder(
  folder: string,
  givenKey: string | undefined,
  { mayShare = false } = {},
): Storage & { close(): void } {
  return inFolder(folder, () => {
    const release = mayShare ? tryLock(folder) : lockFolder(folder);
    let storage: Storage | undefined;
    const close = (): void => {
      storage?.database.close();
      release?.();
    };
    try {
      storage = openStorage(folder, givenKey, { upgrade: release !== undefined });
      if (storage.database.formatVersion < MIGRATIONS.length) throw new Error('an older Gatehouse is using it');
      return { ...storage, close };
    } catch (error) {
      close();
      throw error;
    }
  });
}

function readKeyFile(folder: string): string {
  const file = join(folder, KEY_FILE);
  if (!existsSync(file)) {
    // A new key beside an old database would make every stored secret unreadable.
    if (holdsDatabase(folder)) throw new Error(`${KEY_FILE} is missing; restore it or set GATEHOUSE_SECRET_KEY`);
    writeFileSync(file, `${randomBytes(KEY_BYTES).toString('hex')}\n`, { mode: 0o600, flag: 'wx', flush: true });
  }
  return readFileSync(file, 'utf8');
}

function parseKey(text: string): Buffer {
  if (!/^[0-9a-f]{64}$/i.test(text.trim())) throw new Error('the encryption key must be 64 hexadecimal digits');
  return Buffer.from(text.trim(), 'hex');
}
