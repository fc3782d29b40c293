import type { BackupRun, BackupState } from '@contract/endpoints/upkeep';
import { formatWireTime } from '@contract/time/datetime';
import { logOperation } from '../../engine/records/operationLog';
import type { Context } from '../../engine/requests/context';
import { refusal } from '../../engine/requests/errors';
import { defineOperation, type Domain } from '../../engine/requests/route';
import { superAdmin } from '../../engine/requests/rules';
import { choiceName } from '../../engine/requests/texts';
import { lastBackupOf } from './lastBackup';
import { type Backup, backups, backupsIn, latestBackup } from './model';
import { backUpIfDue, nextBackupTime, startBackup, tidyUpInterrupted } from './run';

function stateOf(context: Context): BackupState {
  const plan = context.services.backups;
  if (!plan) return { is_scheduled: false, ...lastBackupOf(context) };
  const { time, zone, language } = context.request;
  const runOf = ({ file, size, error, date_start, date_finished }: Backup): BackupRun => ({
    file,
    size,
    error: choiceName(language, 'backupCause', error),
    date_finished: formatWireTime(date_finished ?? date_start, zone),
  });
  const next = nextBackupTime(context, plan);
  const failure = latestBackup(context, 'failed');
  return {
    is_scheduled: true,
    ...lastBackupOf(context),
    folder: plan.folder,
    crontab: plan.crontab,
    keep: plan.keep,
    is_running: latestBackup(context, 'running') !== undefined,
    date_next: next === undefined ? null : formatWireTime(Math.max(next, time), zone),
    failure: failure ? runOf(failure) : null,
    backups: backupsIn(context, 'good').map(runOf),
  };
}

const backUpNow = defineOperation('backUpNow', {
  rule: superAdmin,
  run(context) {
    const plan = context.services.backups;
    if (!plan) throw refusal(409, 'backups_off', context.t('backup.off'));
    if (latestBackup(context, 'running')) throw refusal(409, 'backup_running', context.t('backup.running'));
    const backup = startBackup(context, plan, { isScheduled: false });
    logOperation(context, { ...backups, describe: () => backup.file }, 'create', backup, {});
    return stateOf(context);
  },
});

export const backupsDomain: Domain = {
  models: [backups],
  routes: [defineOperation('backupState', { rule: superAdmin, run: stateOf }), backUpNow],
  capabilities: () => ['backups'],
  start: tidyUpInterrupted,
  everyMinute: backUpIfDue,
};
