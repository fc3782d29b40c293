import { clearWayIn } from '../domains/signIn/recovery';
import { asSystem } from '../engine/work/system';
import { createServices, resetPassword } from '../installation';
import { causeOf, StartupError } from '../startupError';
import { type BackupSummary, writeBackup } from '../storage/backup';
import { claimDataFolder, holdsDatabase } from '../storage/dataFolder';
import { restoreBackup } from '../storage/restore';
import { type Command, givenKey } from './options';
import { backupPassphrase } from './passphrase';
import { interruptibly } from './stopping';
import { verifyFolder } from './verify';
import { isDocument, verifyDocument } from './verifyDocument';
import { verifyPack } from './verifyPack';

type Named<Name> = Extract<Command, { name: Name }>;

function requireData(dataFolder: string): void {
  if (!holdsDatabase(dataFolder))
    throw new StartupError(`${dataFolder} holds no Gatehouse data. Name the right folder with --data.`);
}

export function recover({ username, resetMfa, allowFrom, dataFolder }: Named<'reset-password'>): string {
  requireData(dataFolder);
  const storage = claimDataFolder(dataFolder, givenKey(), { mayShare: true });
  try {
    return asSystem(createServices(storage), (context) => {
      const password = resetPassword(context, username, { resetMfa });
      return [...clearWayIn(context, username, allowFrom), `New password for ${username}: ${password}`].join('\n');
    });
  } finally {
    storage.close();
  }
}

function contents({ otherFiles, holdsKey }: BackupSummary): string {
  return `the database${holdsKey ? ', the encryption key' : ''} and ${otherFiles} other ${otherFiles === 1 ? 'file' : 'files'}`;
}

export async function backUp({ file, withKey, dataFolder }: Named<'backup'>): Promise<string> {
  requireData(dataFolder);
  const summary = await interruptibly((signal) =>
    writeBackup(dataFolder, file, { withKey, signal, passphrase: () => backupPassphrase('new', signal) }),
  ).catch((error: unknown) => {
    throw new StartupError(`Cannot write the backup ${file}: ${causeOf(error)}`);
  });
  const advice = summary.holdsKey
    ? 'It is encrypted. Keep the passphrase apart from it: the backup cannot be restored without that.'
    : 'The encryption key is not in it. Keep that key and the passphrase: the backup cannot be restored without both.';
  return `Wrote ${contents(summary)} to ${file}.\n${advice}`;
}

export async function restore({ file, dataFolder }: Named<'restore'>): Promise<string> {
  const summary = await interruptibly((signal) =>
    restoreBackup(file, dataFolder, {
      givenKey: givenKey(),
      signal,
      passphrase: () => backupPassphrase('existing', signal),
    }),
  ).catch((error: unknown) => {
    throw new StartupError(`Cannot restore ${file} to ${dataFolder}: ${causeOf(error)}`);
  });
  // Forged data is still restored: it may be all that there is.
  const { text, isIntact } = verifyFolder(dataFolder);
  if (isIntact === false) process.exitCode = 1;
  return `Restored ${contents(summary)} to ${dataFolder}.\n${text}`;
}

export function verify({ dataFolder, checkpoint }: Named<'verify'>): string {
  requireData(dataFolder);
  const { text, isIntact } = verifyFolder(dataFolder, checkpoint);
  if (!isIntact) process.exitCode = 1;
  return text;
}

export async function verifyAuditPack({ pack, fingerprint }: Named<'verify-pack'>): Promise<string> {
  const { text, isIntact } = (await isDocument(pack))
    ? verifyDocument(pack, fingerprint)
    : await verifyPack(pack, fingerprint);
  if (!isIntact) process.exitCode = 1;
  return text;
}
