import { CronExpressionParser } from 'cron-parser';

export interface Schedule {
  /** Five fields. It wins over the interval. */
  crontab?: string | null;
  /** Hours. */
  interval?: number | null;
}

/** The next times that a crontab names, or undefined where it is not five valid fields or never comes round. */
export function nextRuns(crontab: string, after: number, count: number, zone?: string): number[] | undefined {
  // The parser would also take seconds, and letters such as H and L that a core refuses.
  const fields = crontab.trim().split(/\s+/);
  if (fields.length !== 5 || !fields.every((field) => /^([\d*,/-]|[a-z]{3})+$/i.test(field))) return undefined;
  try {
    return CronExpressionParser.parse(fields.join(' '), { currentDate: after, tz: zone })
      .take(count)
      .map((time) => time.getTime());
  } catch {
    return undefined;
  }
}

/** `since` is the last run, or when the schedule was set. A crontab is read in this machine's time zone. */
export function isDue({ crontab, interval }: Schedule, since: number, now: number): boolean {
  const next = crontab ? nextRuns(crontab, since, 1)?.[0] : interval ? since + interval * 3_600_000 : undefined;
  return next !== undefined && next <= now;
}
