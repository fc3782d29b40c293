import { isDue, type Schedule } from '@contract/schedule';
import type { Context } from '../../../engine/context';
import { invalidField, Refusal } from '../../../engine/errors';
import { now } from '../../../engine/fields/common';
import { datetime } from '../../../engine/fields/scalars';
import { checkSchedule, scheduleFields } from '../../../engine/fields/schedule';
import type { BaseRecord } from '../../../engine/tables';
import { describeFailure, startJob } from './queue';

/** `date_scheduled` is when the timer last fired, or was last set. */
export const timerFields = { ...scheduleFields, date_scheduled: datetime({ hidden: true, initial: now }) };

type Timed = BaseRecord & Schedule & { name: string; is_periodic: boolean; date_scheduled: number };

/** A changed schedule counts from now, so that switching one on never starts a run by surprise. */
export function checkTimer(existing: Timed | undefined, record: Timed, context: Context): { date_scheduled?: number } {
  checkSchedule(record, context);
  const isSame = (['is_periodic', 'crontab', 'interval'] as const).every((name) => existing?.[name] === record[name]);
  return isSame ? {} : { date_scheduled: now(context) };
}

export function refuseSecondRun(isRunning: boolean, field: string, { t }: Context): void {
  if (isRunning) throw invalidField(field, t('job.stillRunning'));
}

/** Runs that were missed while the server was down become one. A run that cannot start is a failed job that says why. */
export function runWhatIsDue(
  context: Context,
  table: 'gatheringTasks' | 'assetPlans' | 'appPlans',
  start: (id: string, home: Context) => void,
): void {
  const records = context.unscoped().records(table);
  for (const record of records.all({ is_periodic: true })) {
    if (!isDue(record, record.date_scheduled, now(context))) continue;
    const home = context.within(record.org_id);
    records.set(record, { date_scheduled: now(context) });
    try {
      start(record.id, home);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      startJob(home, {
        name: record.name,
        work: ({ log }) => Promise.resolve(log.line(describeFailure(error, home), 'failure')).then(() => false),
      });
    }
  }
}
