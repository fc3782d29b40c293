import { DateTime } from 'luxon';
import { DAY } from '../../engine/fields/common';
import { allOf } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import type { Listeners } from '../../engine/work/events';
import { sql } from '../../storage/sql';
import { wholeSite } from '../common/beyondScope';
import { openSoon } from './opening';
import { type Campaign, canReview, hasReviewer, staffQueue, workLeft } from './queues';
import { isReminderDue, remind, tellSoon } from './reminders';

const QUARTER_SUFFIX = / \(\d{4} Q[1-4]\)$/;
const LONGEST_STEM = 118;

/** The new one carries the repetition on, and gets as long as the last one had. */
function startNext(last: Campaign, context: Context): void {
  const { time } = context.request;
  const campaigns = context.within(last.org_id).records('campaigns');
  const stem = Array.from(last.name.replace(QUARTER_SUFFIX, '')).slice(0, LONGEST_STEM).join('');
  campaigns.set(last, { is_quarterly: false, date_next: null });
  campaigns.create({
    name: `${stem} (${DateTime.fromMillis(time).toFormat("yyyy 'Q'q")})`,
    nodes: last.nodes,
    user_groups: last.user_groups,
    date_due: time + Math.max(last.date_due - last.date_created, DAY),
    is_quarterly: true,
    comment: last.comment,
  });
}

export function resumeOpening(context: Context): void {
  for (const campaign of wholeSite(context).records('campaigns').all({ state: 'opening' })) openSoon(campaign, context);
}

export function doWhatIsDue(context: Context): void {
  const campaigns = wholeSite(context).records('campaigns');
  resumeOpening(context);
  for (const last of campaigns.all(sql`date_next <= ${context.request.time}`)) startNext(last, context);
  for (const campaign of campaigns.all({ state: 'open' })) {
    if (isReminderDue(campaign, context)) remind(campaign, context);
  }
}

/** Takes those who can no longer review out of the queues, so that none is stranded. */
export function restaffQueues(context: Context): void {
  for (const campaign of wholeSite(context).records('campaigns').all({ state: 'open' })) {
    const gaining = context
      .records('reviewQueues')
      .all({ campaign: campaign.id })
      .flatMap((queue) => {
        const able = queue.reviewers.filter((id) => canReview(id, campaign, context));
        const isSound = able.length > 0 && able.length === queue.reviewers.length;
        return isSound ? [] : staffQueue(campaign, queue, able, context);
      });
    if (gaining.length > 0) tellSoon(campaign, context, 'handed', gaining);
  }
}

export const leaving: Listeners = {
  dutiesSought({ userId, duties }, context) {
    for (const campaign of context.records('campaigns').all({ state: 'open' })) {
      if (workLeft(campaign, context).has(userId)) duties.push({ kind: 'review', name: campaign.name });
    }
  },
  handingOver({ userId, successorId }, context) {
    for (const campaign of context.records('campaigns').all({ state: 'open' })) {
      const theirs = allOf([sql`campaign = ${campaign.id}`, hasReviewer(userId)]);
      const gaining = context
        .records('reviewQueues')
        .all(theirs)
        .flatMap((queue) => {
          const reviewers = queue.reviewers.map((id) => (id === userId ? successorId : id));
          return staffQueue(campaign, queue, reviewers, context);
        });
      if (gaining.length > 0) tellSoon(campaign, context, 'handed', gaining);
    }
  },
};
