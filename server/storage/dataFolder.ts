import { randomBytes } from 'node:crypto';
import { accessSync, constants, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'kysely';
import { causeOf, StartupError } from '../startupError';
import { Database } from './database';
import { migrate } from './migrate';
import { KEY_BYTES, Vault } from './vault';

const DATABASE_FILE = 'gatehouse.sqlite';
const KEY_FILE = 'secret.key';

export interface Storage {
  database: Database;
  vault: Vault;
  /** For what is too large for the database, such as recordings. Each kind has a folder of its own in it. */
  folder: string;
}

export function holdsDatabase(folder: string): boolean {
  return existsSync(join(folder, DATABASE_FILE));
}

/** Opens the folder, or sets it up. `givenKey` (hexadecimal) takes the place of the key file. */
export function openDataFolder(folder: string, givenKey?: string): Storage {
  let database: Database | undefined;
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    accessSync(folder, constants.W_OK);
    const vault = new Vault(parseKey(givenKey ?? readKeyFile(folder)));
    database = new Database(join(folder, DATABASE_FILE));
    migrate(database);
    checkKey(database, vault);
    return { database, vault, folder };
  } catch (error) {
    database?.close();
    throw new StartupError(`Cannot use the data folder ${folder}: ${causeOf(error)}`);
  }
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

/** Finds a wrong key at the start, before secrets under two different keys end up in one database. */
function checkKey(database: Database, vault: Vault): void {
  const [stored] = database.all<{ sealed: string }>(sql`select sealed from key_check`);
  if (!stored) {
    database.run(sql`insert into key_check (sealed) values (${vault.seal('gatehouse')})`);
    return;
  }
  try {
    vault.open(stored.sealed);
  } catch {
    throw new Error('the encryption key is not the one that this database was made with');
  }
}
