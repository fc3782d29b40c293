import type { ReactNode } from 'react';
import { FOR_EVER, type Period } from '@contract/settings/cleaning';
import { hasExtension } from '@contract/settings/publicSettings';
import { formatDate } from '@kit/text/dates';
import { useTools } from '@kit/ui/useTools';
import { Status } from '@kit/values/basicFormatters';
import { useOperation } from '@store/hooks';

/** Says when a shorter period that has been saved takes effect, and what holds until then. */
export function WaitingNote({ period }: { period: Period }): ReactNode {
  const { viewer, language, t } = useTools();
  const { data } = useOperation('waitingPeriods', undefined, hasExtension(viewer.settings, 'auditTrail'));
  const waiting = data?.find((each) => each.period === period);
  if (!waiting) return null;
  const count = waiting.days_in_force;
  const time = formatDate(waiting.date_start, language);
  const key = count < FOR_EVER[period] ? 'settings:cleaning.waiting' : 'settings:cleaning.waitingAfterForEver';
  return <Status tone="warning">{t(key, { time, count })}</Status>;
}
