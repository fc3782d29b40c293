import { statfsSync } from 'node:fs';
import type { Context } from '../../engine/requests/context';
import { DAY } from '../../engine/fields/common';
import { raiseAlert } from '../common/alerts';

/** In percent. A disk that fills within a day is reported at each. */
const MARKS = [90, 95, 99];

/** When each running server last warned, and how many marks the disk had passed. */
const lastWarning = new WeakMap<object, { time: number; marks: number }>();

/** At each further mark, and once a day for as long as the disk stays that full. */
export function warnOfFullDisk(context: Context, usedPercent: number): void {
  const { services, request } = context;
  const marks = MARKS.filter((mark) => usedPercent >= mark).length;
  const last = lastWarning.get(services);
  if (marks === 0 || (last && marks <= last.marks && request.time - last.time < DAY)) return;
  raiseAlert(context, 'ServerPerformanceMessage', ({ t }) => ({
    subject: t('message.diskFull', { percent: usedPercent }),
    facts: [[t('message.dataFolder'), services.folder]],
  }));
  // On a disk that is full already, the warning itself may not be stored.
  services.database.afterCommit(() => lastWarning.set(services, { time: request.time, marks }));
}

export function checkDisk(context: Context): void {
  const { blocks, bfree, bavail } = statfsSync(context.services.folder);
  const used = blocks - bfree;
  warnOfFullDisk(context, Math.floor((100 * used) / Math.max(1, used + bavail)));
}
