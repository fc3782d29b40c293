import { DateTime } from 'luxon';
import { DAY } from '../../engine/fields/common';
import type { Context } from '../../engine/requests/context';
import { OWN_ZONE } from '../../engine/requests/ownZone';
import { inTurns } from '../../engine/work/turns';
import { notify } from '../messages/notify';
import { type Campaign, workLeft } from './queues';

export const QUEUE_PAGE = '/my-reviews';

const LAST_DAYS = 3;

type Occasion = 'opened' | 'reminder' | 'handed';

export function tell(campaign: Campaign, context: Context, occasion: Occasion, userId: string, count: number): void {
  const isLate = occasion === 'reminder' && campaign.date_due <= context.request.time;
  const due = DateTime.fromMillis(campaign.date_due, { zone: OWN_ZONE }).toFormat('yyyy-MM-dd HH:mm ZZ');
  notify(context, [userId], ({ t }) => ({
    subject: t(`campaign.notice.${isLate ? 'overdue' : occasion}`, { name: campaign.name }),
    facts: [
      [t('campaign.toDecide'), String(count)],
      [t('campaign.due'), due],
    ],
    link: { path: QUEUE_PAGE, text: t('campaign.openQueue') },
  }));
}

/** Tells those who have something left, or some of them, once the transaction has committed. */
export function tellSoon(campaign: Campaign, context: Context, occasion: Occasion, only?: readonly string[]): void {
  let waiting: [string, number][] | undefined;
  const tellNext = (now: Context): boolean => {
    waiting ??= [...workLeft(campaign, now)].filter(([id]) => id && (only?.includes(id) ?? true));
    const next = waiting.pop();
    if (next) tell(campaign, now, occasion, ...next);
    return next !== undefined;
  };
  context.afterCommit(() => inTurns(context, tellNext));
}

export function remind(campaign: Campaign, context: Context, occasion: Occasion = 'reminder'): void {
  context.records('campaigns').set(campaign, { date_reminded: context.request.time });
  tellSoon(campaign, context, occasion);
}

/** Weekly, and daily from shortly before the due date until the first reminder after it. */
export function isReminderDue({ date_due, date_reminded }: Campaign, { request: { time } }: Context): boolean {
  const isPressing = time >= date_due - LAST_DAYS * DAY && date_reminded < date_due;
  return time - date_reminded >= (isPressing ? DAY : 7 * DAY);
}
