import type { LastBackup } from '@contract/endpoints/upkeep';
import { nextRuns } from '@contract/jobs/schedule';
import { formatWireTime } from '@contract/time/datetime';
import { DAY } from '../../engine/fields/common';
import type { Context } from '../../engine/requests/context';
import { lastNotedBackup } from '../../storage/lastBackup';
import { latestBackup } from './model';

/** A backup is due by the schedule, and at least weekly. It may then take a day. */
const LONGEST_GAP = 7 * DAY;
const GRACE = DAY;

export function lastBackupOf(context: Context): LastBackup {
  const { services, request } = context;
  const times = [lastNotedBackup(services.folder), latestBackup(context, 'good')?.date_finished];
  // One from the future was made under a wrong clock, and would stay fresh for as long as that was off.
  const last = Math.max(...times.map((time) => (time && time < request.time + GRACE ? time : 0)));
  if (last === 0) return { date_last: null, is_overdue: true };
  const scheduled = services.backups && nextRuns(services.backups.crontab, last, 1)?.[0];
  const due = Math.min(scheduled ?? Infinity, last + LONGEST_GAP);
  return { date_last: formatWireTime(last, request.zone), is_overdue: request.time > due + GRACE };
}
