import { randomUUID } from 'node:crypto';
import { DateTime } from 'luxon';
import { nextRuns } from '@contract/jobs/schedule';
import { DAY } from '../../engine/fields/common';
import type { Context } from '../../engine/requests/context';
import { choiceName } from '../../engine/requests/texts';
import { causeOf } from '../../startupError';
import type { BackupPlan } from '../../storage/backupPlan';
import { untilStored } from '../../engine/work/untilStored';
import { raiseAlert } from '../common/alerts';
import { removeFile, removeUnfinished, sizeOnDisk, writeFile } from './files';
import { type Backup, backupsIn, latestBackup } from './model';

const LONGEST_ERROR = 500;

/** After a failure it does not wait for the next day. */
const RETRY_DELAY = 3_600_000;

const SETTINGS_TAB = '/settings?activeTab=Backups';

const dayOf = ({ date_start }: Backup): number => Math.floor(date_start / DAY);

function noteSuccess(context: Context, backup: Backup, size: number): void {
  const records = context.records('backups');
  records.erase({ state: 'failed' });
  records.set(backup, { state: 'good', size, date_finished: context.request.time });
}

function noteFailure(context: Context, backup: Backup, cause: unknown): void {
  const records = context.records('backups');
  const error = causeOf(cause).slice(0, LONGEST_ERROR);
  const earlier = latestBackup(context, 'failed');
  records.erase({ state: 'failed' });
  records.set(backup, { state: 'failed', error, date_finished: context.request.time });
  // The hourly attempts tell of one cause once a day.
  if (backup.is_scheduled && earlier?.error === error && dayOf(earlier) === dayOf(backup)) return;
  raiseAlert(context, 'BackupAlert', ({ t, request }) => ({
    subject: t('backup.failed'),
    facts: [
      [t('backup.folder'), backup.folder],
      [t('backup.cause'), choiceName(request.language, 'backupCause', error)],
    ],
    link: { path: SETTINGS_TAB, text: t('backup.open') },
  }));
}

/**
 * Those that people asked for are counted apart, so that pressing the button cannot push the scheduled ones out. A
 * file that has gone or changed is no longer this server's: it is not counted, and not deleted.
 */
async function removeSurplus(context: Context, { keep }: BackupPlan, latest: Backup): Promise<void> {
  let kept = 0;
  for (const backup of context.transaction((now) => backupsIn(now, 'good'))) {
    if ((await sizeOnDisk(backup)) === backup.size) {
      if (backup.is_scheduled !== latest.is_scheduled) continue;
      kept += 1;
      if (kept <= keep) continue;
      await removeFile(backup);
    }
    context.transaction((now) => now.records('backups').erase({ id: backup.id }));
  }
}

async function carryOut(context: Context, plan: BackupPlan, backup: Backup): Promise<void> {
  const { services } = context;
  const store = (note: (now: Context) => void): Promise<void> => untilStored(services, () => context.transaction(note));
  let size: number;
  try {
    size = await writeFile(backup, plan, services);
  } catch (error) {
    // A backup that the server's own stop has ended is due again at the next start.
    if (!services.background.signal.aborted) await store((now) => noteFailure(now, backup, error));
    return;
  }
  await store((now) => noteSuccess(now, backup, size));
  await removeSurplus(context, plan, backup);
}

export function startBackup(context: Context, plan: BackupPlan, { isScheduled }: { isScheduled: boolean }): Backup {
  const id = randomUUID();
  const time = DateTime.fromMillis(context.request.time, { zone: 'UTC' }).toFormat("yyyyMMdd'T'HHmmss'Z'");
  // With a part of the id, two servers can share a folder.
  const file = `gatehouse-${time}-${id.slice(0, 8)}${isScheduled ? '' : '-manual'}.tar.gz.age`;
  const backup = context
    .records('backups')
    .insert({ id, folder: plan.folder, file, state: 'running', is_scheduled: isScheduled });
  context.afterCommit(() => carryOut(context, plan, backup));
  return backup;
}

/** A folder with no backup gets one at once, and a time that passed while the server was down is made up for. */
export function nextBackupTime(context: Context, { crontab }: BackupPlan): number | undefined {
  const failure = latestBackup(context, 'failed');
  const good = backupsIn(context, 'good').find(({ is_scheduled }) => is_scheduled);
  const last = failure?.is_scheduled ? failure : good;
  if (!last) return context.request.time;
  const next = nextRuns(crontab, last.date_start, 1)?.[0];
  return last === failure ? Math.min(next ?? Infinity, last.date_start + RETRY_DELAY) : next;
}

export function backUpIfDue(context: Context): void {
  const plan = context.services.backups;
  if (!plan || latestBackup(context, 'running')) return;
  if ((nextBackupTime(context, plan) ?? Infinity) <= context.request.time)
    startBackup(context, plan, { isScheduled: true });
}

/** Also in a restored folder, whose database was copied while its own backup ran. */
export function tidyUpInterrupted(context: Context): void {
  const interrupted = context.records('backups').all({ state: 'running' });
  const isOwn = ({ folder }: Backup): boolean => folder === context.services.backups?.folder;
  context.afterCommit(async () => {
    for (const backup of interrupted.filter(isOwn)) {
      // What is wrong with the folder, the next backup will tell.
      const size = await removeUnfinished(backup)
        .then(() => sizeOnDisk(backup))
        .catch(() => undefined);
      if (size !== undefined)
        context.transaction((now) =>
          now.records('backups').set(backup, { state: 'good', size, date_finished: backup.date_start }),
        );
    }
    context.transaction((now) => {
      for (const { id } of interrupted) now.records('backups').erase({ id, state: 'running' });
      backUpIfDue(now);
    });
  });
}
