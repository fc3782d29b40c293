import { createdAt, moment } from '../../engine/fields/common';
import { boolean, choice, integer, text } from '../../engine/fields/scalars';
import { defineModel } from '../../engine/models/model';
import type { Stored } from '../../engine/models/tables';
import type { Context } from '../../engine/requests/context';

const fields = {
  folder: text(),
  file: text(),
  state: choice('backupState', ['running', 'good', 'failed']),
  /** False for one that somebody asked for. */
  is_scheduled: boolean(),
  size: integer(),
  error: text(),
  date_start: createdAt(),
  date_finished: moment(),
};

declare module '../../engine/models/tables' {
  interface Tables {
    backups: typeof fields;
  }
}

export type Backup = Stored<'backups'>;

/** The files that this server has written, which are the only ones that it deletes, and its last failure. */
export const backups = defineModel('backups', { scope: 'global', fields, order: '-rowid', describe: false });

/** Those in an earlier folder are left to whoever named another. */
export function backupsIn(context: Context, state: Backup['state']): Backup[] {
  const folder = context.services.backups?.folder;
  return context
    .records('backups')
    .all({ state })
    .filter((backup) => backup.folder === folder);
}

export const latestBackup = (context: Context, state: Backup['state']): Backup | undefined =>
  backupsIn(context, state)[0];
