import { groupedBy } from '@contract/access/coverage';
import { personLabel } from '@contract/identity/identity';
import { isObject } from '@contract/api/json';
import { integer, text } from '../../engine/fields/scalars';
import { list } from '../../engine/fields/structures';
import { isIn } from '../../engine/queries/conditions';
import { parseBody } from '../../engine/records/input';
import type { Context } from '../../engine/requests/context';
import { forbidden, invalidField, notFound, refusal } from '../../engine/requests/errors';
import { defineOperation, noContent, type Route } from '../../engine/requests/route';
import { signedIn } from '../../engine/requests/rules';
import { administers, campaignOf, canReview, partOf, queueFor, queueOf, reviewersOf } from './queues';
import { tell } from './reminders';
import { applyChange, digestOf, planFor, previewOf, wordChange } from './revoking';
import type { Item, Step } from './tables';
import { Uses } from './uses';

const MOST_ITEMS = 2000;

/** Each of these is judged against the hosts, inside the write. */
const MOST_REVOKED = 100;

const items = list(integer(), { min: 1, max: MOST_ITEMS });
const comment = text({ max: 1000 });

/** The items that the request names, if the caller may act on them all. This is the one way to any decision. */
function chosenItems(context: Context, action: Step['action']): Item[] {
  const { caller, t } = context;
  const ids = [...new Set(parseBody({ items }, context).items)];
  if (action === 'revoke' && ids.length > MOST_REVOKED)
    throw invalidField('items', t('campaign.tooMany', { max: MOST_REVOKED }));
  const chosen = context.records('reviewItems').all(isIn('id', ids));
  if (chosen.length < ids.length) throw notFound(t);
  for (const item of chosen) {
    const campaign = campaignOf(item, context);
    const isReviewer = queueOf(item, context).reviewers.includes(caller.id) && canReview(caller.id, campaign, context);
    if (!isReviewer && !administers(campaign, context)) throw notFound(t);
    // The only admin has to be able to ask somebody to review theirs.
    const seeksReviewer = action === 'pass' && reviewersOf(item, context).length === 0;
    if (item.user_id === caller.id && !seeksReviewer) throw forbidden(t('campaign.ownAccess'));
    if (campaign.state !== 'open') throw refusal(409, 'campaign_not_open', t('campaign.notOpen'));
    const isPast = item.decision === 'revoke' || (item.decision === 'keep' && action === 'pass');
    if (isPast) throw refusal(409, 'already_decided', t('campaign.decided', { person: item.name }));
  }
  return chosen;
}

function stepOf(action: Step['action'], context: Context): Step {
  const { caller, request } = context;
  const given = isObject(request.body) && request.body.comment ? parseBody({ comment }, context).comment : '';
  return {
    action,
    by: personLabel(caller.name, caller.username),
    by_id: caller.id,
    time: request.time,
    comment: given,
  };
}

function decide(
  chosen: readonly Item[],
  decision: 'keep' | 'revoke',
  context: Context,
  changes?: Map<string, string[]>,
): void {
  const uses = new Uses(context);
  const step = stepOf(decision, context);
  for (const item of chosen) {
    const steps = [...item.steps, { ...step, changes: changes?.get(item.id) }];
    const date_used = uses.ofPart(partOf(item, context), item.user_id);
    context.records('reviewItems').set(item, { decision, steps, date_used });
  }
}

const keepAccess = defineOperation('keepAccess', {
  rule: signedIn,
  takes: { body: { items, comment } },
  run(context) {
    decide(chosenItems(context, 'keep'), 'keep', context);
    return noContent();
  },
});

const reviewer = text();

const passReviewOn = defineOperation('passReviewOn', {
  rule: signedIn,
  takes: { body: { items, reviewer, comment } },
  run(context) {
    const chosen = chosenItems(context, 'pass');
    const { reviewer: id } = parseBody({ reviewer }, context);
    const step = { ...stepOf('pass', context), to: context.describe('users', id) };
    if (chosen.some(({ user_id }) => user_id === id)) throw invalidField('reviewer', context.t('campaign.ownAccess'));
    for (const some of groupedBy(chosen, (item) => queueOf(item, context).campaign)) {
      const campaign = campaignOf(some[0], context);
      if (!canReview(id, campaign, context)) throw invalidField('reviewer', context.t('campaign.cannotReview'));
      const queue = queueFor(campaign, [id], context);
      for (const item of some) context.records('reviewItems').set(item, { queue, steps: [...item.steps, step] });
      tell(campaign, context, 'handed', id, some.length);
    }
    return noContent();
  },
});

const previewRevocation = defineOperation('previewRevocation', {
  rule: signedIn,
  thread: 'reader',
  takes: { body: { items } },
  run: (context) => previewOf(planFor(chosenItems(context, 'revoke'), context)),
});

const digest = text();

const revokeAccess = defineOperation('revokeAccess', {
  rule: signedIn,
  takes: { body: { items, digest, comment } },
  run(context) {
    const chosen = chosenItems(context, 'revoke');
    const plans = planFor(chosen, context);
    if (parseBody({ digest }, context).digest !== digestOf(plans))
      throw refusal(409, 'stale_preview', context.t('campaign.stale'));
    const worded = new Map<string, string[]>();
    for (const { items: some, changes, home } of plans) {
      const english = home.speaking('en');
      for (const { id, user_id } of some) {
        const own = changes.filter(({ person }) => person.id === user_id);
        worded.set(
          id,
          own.map((change) => wordChange(change, english)),
        );
      }
      for (const change of changes) applyChange(change, home);
    }
    decide(chosen, 'revoke', context, worded);
    return noContent();
  },
});

export const decisionRoutes: Route[] = [keepAccess, passReviewOn, previewRevocation, revokeAccess];
