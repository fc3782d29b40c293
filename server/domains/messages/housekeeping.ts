import { statfsSync } from 'node:fs';
import type { Context } from '../../engine/requests/context';
import { DAY } from '../../engine/fields/common';
import { notifySubscribers } from './subscriptions';

const FULL_DISK_PERCENT = 90;

/** When each running server last warned. */
const lastWarning = new WeakMap<object, number>();

/** At most once a day, for as long as the disk stays that full. */
export function warnOfFullDisk(context: Context, usedPercent: number): void {
  const { services, request } = context;
  if (usedPercent < FULL_DISK_PERCENT || request.time - (lastWarning.get(services) ?? 0) < DAY) return;
  lastWarning.set(services, request.time);
  notifySubscribers(context, 'ServerPerformanceMessage', ({ t }) => ({
    subject: t('message.diskFull', { percent: usedPercent }),
    facts: [[t('message.dataFolder'), services.folder]],
  }));
}

export function keepHouse(context: Context): void {
  const { blocks, bfree, bavail } = statfsSync(context.services.folder);
  const used = blocks - bfree;
  warnOfFullDisk(context, Math.floor((100 * used) / Math.max(1, used + bavail)));
}
