import { isDue, type Schedule } from '@contract/jobs/schedule';
import type { Context } from '../../../engine/requests/context';
import { computed } from '../../../engine/models/derived';
import { invalidField, Refusal } from '../../../engine/requests/errors';
import { now } from '../../../engine/fields/common';
import { datetime } from '../../../engine/fields/scalars';
import { checkSchedule, scheduleFields } from '../../../engine/fields/schedule';
import type { Computed } from '../../../engine/models/model';
import type { BaseRecord } from '../../../engine/models/tables';
import { wholeSite } from '../../common/beyondScope';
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

/** Why a run could not start now, and the field that would mend it. */
export interface Obstacle {
  field: string;
  message: string;
}

/** A schedule that could not run would fail unseen, at night. */
export function refuseIdleSchedule(
  { is_periodic }: { is_periodic: boolean },
  find: () => Obstacle | undefined,
  { t }: Context,
): void {
  const obstacle = is_periodic ? find() : undefined;
  if (obstacle) throw invalidField(obstacle.field, t('job.idleSchedule', { cause: obstacle.message }));
}

/** What is wrong with something that runs on a schedule: why its next run cannot start, or how its last one failed. */
export function problemOf<Record extends { is_periodic: boolean }>(
  obstacleTo: (record: Record, context: Context) => Obstacle | undefined,
  lastFailureOf: (record: Record, context: Context) => string | undefined,
): Computed<Record, string> {
  return computed((record, context) => {
    const obstacle = record.is_periodic ? obstacleTo(record, context) : undefined;
    return obstacle ? context.t('job.cannotRun', { cause: obstacle.message }) : (lastFailureOf(record, context) ?? '');
  }, 'string');
}

export function refuseSecondRun(isRunning: boolean, field: string, { t }: Context): void {
  if (isRunning) throw invalidField(field, t('job.stillRunning'));
}

/** Runs that were missed while the server was down become one. A run that cannot start is a failed job that says why. */
export function runWhatIsDue(
  context: Context,
  table: 'gatheringTasks' | 'assetPlans' | 'appPlans',
  start: (id: string, home: Context) => void,
  refused?: (id: string, home: Context, cause: string) => void,
): void {
  const records = wholeSite(context).records(table);
  for (const record of records.all({ is_periodic: true })) {
    if (!isDue(record, record.date_scheduled, now(context))) continue;
    const home = context.within(record.org_id);
    records.set(record, { date_scheduled: now(context) });
    try {
      start(record.id, home);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refused?.(record.id, home, describeFailure(error, home));
      startJob(home, {
        name: record.name,
        work: ({ log }) => Promise.resolve(log.line(describeFailure(error, home), 'failure')).then(() => false),
      });
    }
  }
}
