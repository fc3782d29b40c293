import type { Loss, Period } from '@contract/settings/cleaning';
import { ROOT_ORGANISATION_ID } from '@contract/identity/identity';
import { hasExtension } from '@contract/settings/publicSettings';
import type { Tools } from '@kit/ui/useTools';
import { operationApi } from '@store/operationApi';
import { resourceApi } from '@store/resourceApi';
import { bindSend, type Send } from '@store/send';

const DAY = 24 * 60 * 60 * 1000;

export type Periods = readonly (readonly [period: Period, days: number])[];

/** What a core's lists can count. It applies the period of the file transfer log to the operation log. */
const CORE_LISTS: Partial<Record<Period, 'loginLogs' | 'operationLogs' | 'sessions'>> = {
  LOGIN_LOG_KEEP_DAYS: 'loginLogs',
  OPERATE_LOG_KEEP_DAYS: 'operationLogs',
  FTP_LOG_KEEP_DAYS: 'operationLogs',
  TERMINAL_SESSION_KEEP_DURATION: 'sessions',
};

async function countOnCore(send: Send, period: Period, days: number): Promise<Loss[]> {
  const kind = CORE_LISTS[period];
  if (!kind) return [];
  const older = { date_to: new Date(Date.now() - days * DAY).toISOString(), limit: 1 };
  return [{ period, kind, count: (await send(resourceApi(kind).list, { parameters: older })).count }];
}

/** What these periods would delete. On a core, whatever cannot be counted is left out. */
export async function lossesOf(periods: Periods, { dispatch, viewer }: Tools): Promise<Loss[]> {
  const send = bindSend(dispatch, ROOT_ORGANISATION_ID);
  if (hasExtension(viewer.settings, 'cleaningPreview'))
    return send(operationApi('cleaningPreview'), { parameters: Object.fromEntries(periods) });
  const counts = await Promise.allSettled(periods.map(([period, days]) => countOnCore(send, period, days)));
  return counts.flatMap((count) => (count.status === 'fulfilled' ? count.value : []));
}
