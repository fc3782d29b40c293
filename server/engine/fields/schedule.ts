import { nextRuns, type Schedule } from '@contract/jobs/schedule';
import type { Context } from '../requests/context';
import { computed } from '../models/derived';
import { invalidField } from '../requests/errors';
import type { Field } from './field';
import { boolean, integer, text } from './scalars';
import { nullable } from './structures';

type Periodic = Schedule & { is_periodic: boolean };

export const crontab = (max = 128): Field<string | null> =>
  nullable(
    text({ max, format: { test: (value) => nextRuns(value, Date.now(), 1) !== undefined, message: 'schedule.cron' } }),
  );

/** For a model that runs on a timer. It also lists `periodicDisplay`, and calls `checkSchedule` in its `check`. */
export const scheduleFields = {
  is_periodic: boolean({ default: true }),
  crontab: crontab(),
  interval: nullable(integer({ min: 1, max: 65_535, default: 24 })),
};

export const periodicDisplay = computed(({ is_periodic, crontab, interval }: Periodic, { t }) => {
  if (!is_periodic) return '-';
  return crontab ? t('schedule.byCron', { crontab }) : t('schedule.byInterval', { count: interval ?? 0 });
});

export function checkSchedule({ is_periodic, crontab, interval }: Periodic, { t }: Context): void {
  if (is_periodic && !crontab && !interval) throw invalidField('crontab', t('schedule.needsOne'));
}
