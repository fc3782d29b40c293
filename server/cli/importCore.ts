import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { matchesAddress } from '@contract/access/addresses';
import { CoreClient } from '../coreImport/reading/client';
import { type CoreData, readCoreData } from '../coreImport/reading/coreData';
import { type Credentials, signIn } from '../coreImport/reading/signIn';
import { printable, reportText } from '../coreImport/report';
import { runImport } from '../coreImport/run';
import { causeOf, StartupError } from '../startupError';
import { Database } from '../storage/database';
import { claimDataFolder, DATABASE_FILE, holdsDatabase } from '../storage/dataFolder';
import { MIGRATIONS } from '../storage/migrations';
import { KEY_BYTES } from '../storage/vault';
import type { ImportCommand } from './importOptions';
import { givenKey } from './options';
import { askHidden } from './passphrase';
import { installIfNew } from './prepareData';

type Claimed = ReturnType<typeof claimDataFolder>;

/** The copy was made, but somebody's access is not what it is on the core. */
const ACCESS_DIFFERS = 2;

/** Without a terminal, or with an empty line, there is no answer. */
const ask = async (question: string): Promise<string | undefined> =>
  process.stdin.isTTY ? askHidden([question]).catch(() => undefined) : undefined;

function credentialsFor(core: string): Credentials {
  const { env } = process;
  const username = env.GATEHOUSE_CORE_USERNAME || 'admin';
  return {
    username,
    accessKey: env.GATEHOUSE_CORE_ACCESS_KEY?.trim(),
    token: env.GATEHOUSE_CORE_TOKEN?.trim(),
    password: async () => env.GATEHOUSE_CORE_PASSWORD || ask(`Password of ${username} on ${core}: `),
    code: async (purpose) => env.GATEHOUSE_CORE_MFA_CODE || ask(`MFA code, ${purpose}: `),
  };
}

function showProgress(line: string): void {
  process.stderr.write(`${printable(line)}\n`);
}

async function readCore({ core, coreZone }: ImportCommand): Promise<CoreData> {
  const { protocol, hostname } = new URL(core);
  const isLoopback = hostname === 'localhost' || matchesAddress(['127.0.0.0/8', '::1'], hostname.replace(/[[\]]/g, ''));
  if (protocol === 'http:' && !isLoopback)
    showProgress(`${core} is not encrypted: your credentials and the hosts' secrets will cross the network in clear.`);
  const client = new CoreClient(core);
  const mayReadVault = await signIn(client, credentialsFor(core));
  return readCoreData(client, { zone: coreZone, mayReadVault, showProgress });
}

/** Opening the folder would upgrade it, which a dry run must not. */
function refuseOlderFormat(folder: string): void {
  const database = new Database(join(folder, DATABASE_FILE), { readonly: true });
  const isOlder = database.formatVersion < MIGRATIONS.length;
  database.close();
  if (isOlder) throw new StartupError(`An earlier release wrote ${folder}. Start Gatehouse on it once, to upgrade it.`);
}

/** For a dry run where there is no data yet. Its key is never written down. */
function claimScratchFolder(): Claimed {
  const folder = mkdtempSync(join(tmpdir(), 'gatehouse-import-'));
  const storage = claimDataFolder(folder, randomBytes(KEY_BYTES).toString('hex'));
  const close = (): void => {
    storage.close();
    rmSync(folder, { recursive: true });
  };
  return { ...storage, close };
}

export async function importCore(command: ImportCommand): Promise<string> {
  const { core, dataFolder, isDryRun } = command;
  // A folder that is in use says so before the long read, and a new one is made only after it.
  let storage: Claimed | undefined;
  try {
    if (holdsDatabase(dataFolder)) {
      if (isDryRun) refuseOlderFormat(dataFolder);
      storage = claimDataFolder(dataFolder, givenKey());
    }
    const coreData = await readCore(command);
    storage ??= isDryRun ? claimScratchFolder() : claimDataFolder(dataFolder, givenKey());
    let advice: string | undefined;
    const outcome = runImport(storage, coreData, {
      isDryRun,
      showProgress,
      prepare: (context) => void (advice = installIfNew(context)?.advice),
    });
    if (outcome.comparison.differences.length > 0) process.exitCode = ACCESS_DIFFERS;
    const ending = isDryRun ? `This was a dry run: ${dataFolder} is as it was.` : advice;
    return [reportText(outcome), ending].filter(Boolean).join('\n\n');
  } catch (error) {
    const cause = printable(causeOf(error)).replace(/\.$/, '');
    throw new StartupError(`Cannot import ${core}: ${cause}. Nothing was imported.`);
  } finally {
    storage?.close();
  }
}
