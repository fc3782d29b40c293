import { CronExpressionParser } from 'cron-parser';
import { DateTime } from 'luxon';
import { readCoreCron } from './coreCron';

export interface Schedule {
  /** Five fields. It wins over the interval. */
  crontab?: string | null;
  /** Hours. */
  interval?: number | null;
}

export const cronFields = (crontab: string): string[] => crontab.trim().split(/\s+/);

function runsOf(expression: string, after: number, count: number, zone: string | undefined): number[] | undefined {
  try {
    return CronExpressionParser.parse(expression, { currentDate: after, tz: zone })
      .take(count)
      .map((time) => time.getTime());
  } catch {
    return undefined;
  }
}

/**
 * The next times that a crontab names on the embedded server, or undefined where it is not five valid fields or never
 * comes round. Given both days and weekdays, either is enough.
 */
export function nextRuns(crontab: string, after: number, count: number, zone?: string): number[] | undefined {
  // The parser would also take seconds, and letters such as H and L.
  const fields = cronFields(crontab);
  if (fields.length !== 5 || !fields.every((field) => /^([\d*,/-]|[a-z]{3})+$/i.test(field))) return undefined;
  return runsOf(fields.join(' '), after, count, zone);
}

/** The same on a core, which needs both the day and the weekday. */
export function nextCoreRuns(crontab: string, after: number, count: number, zone?: string): number[] | undefined {
  const fields = cronFields(crontab);
  const values = fields.length === 5 ? readCoreCron(fields) : undefined;
  if (!values) return undefined;
  const onAnyWeekday = [...values.slice(0, 4), '*'].join(' ');
  const runs: number[] = [];
  // This ends, since every date falls on every weekday in some year.
  for (let since = after; runs.length < count;) {
    const next = runsOf(onAnyWeekday, since, 1, zone)?.[0];
    if (next === undefined) return undefined;
    const time = DateTime.fromMillis(next, { zone: zone ?? 'system' });
    const isOnWeekday = values[4]?.includes(time.weekday % 7);
    if (isOnWeekday) runs.push(next);
    since = isOnWeekday ? next : time.endOf('day').toMillis();
  }
  return runs;
}

/** `since` is the last run, or when the schedule was set. A crontab is read in this machine's time zone. */
export function isDue({ crontab, interval }: Schedule, since: number, now: number): boolean {
  const next = crontab ? nextRuns(crontab, since, 1)?.[0] : interval ? since + interval * 3_600_000 : undefined;
  return next !== undefined && next <= now;
}
