import { relative, resolve, sep } from 'node:path';
import { nextRuns } from '@contract/jobs/schedule';
import type { BackupPlan } from '../storage/backupPlan';

export const USUAL_BACKUPS = { crontab: '30 2 * * *', keep: '7' };

export const BACKUP_FLAGS = {
  'backup-to': { type: 'string' },
  'backup-cron': { type: 'string' },
  'backup-keep': { type: 'string' },
} as const;

type Given = Partial<Record<keyof typeof BACKUP_FLAGS | 'core', string>>;

/** The folder need not exist yet: a disk that is away fails the backup, and must not keep the bastion down. */
export function backupPlanOf(
  given: Given,
  places: { workingFolder: string; dataFolder: string },
  refuse: (message: string) => Error,
): BackupPlan | undefined {
  const { 'backup-cron': crontab = USUAL_BACKUPS.crontab, 'backup-keep': keep = USUAL_BACKUPS.keep } = given;
  if (given['backup-to'] === undefined) {
    const stray = (['backup-cron', 'backup-keep'] as const).find((flag) => given[flag] !== undefined);
    if (stray) throw refuse(`--${stray} goes with --backup-to.`);
    return undefined;
  }
  if (given.core !== undefined) throw refuse('--core starts no database, so --backup-to cannot go with it.');
  const folder = resolve(places.workingFolder, given['backup-to']);
  if (!given['backup-to'] || relative(places.dataFolder, folder).split(sep)[0] !== '..')
    throw refuse('--backup-to takes a folder outside the data folder.');
  if (!nextRuns(crontab, Date.now(), 1))
    throw refuse(`--backup-cron takes the five fields of a crontab, such as "30 2 * * *"; got "${crontab}".`);
  if (!/^[1-9]\d{0,2}$/.test(keep)) throw refuse(`--backup-keep takes a number from 1 to 999; got "${keep}".`);
  if (!process.env.GATEHOUSE_BACKUP_PASSPHRASE?.trim())
    throw refuse('--backup-to needs the passphrase that encrypts the backups, in GATEHOUSE_BACKUP_PASSPHRASE.');
  return { folder, crontab, keep: Number(keep), program: process.argv.slice(1, 2) };
}
