import type { Stored } from '../../engine/models/tables';
import { allOf, type Condition } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import { sql } from '../../storage/sql';
import { referenced } from '../common/beyondScope';
import { rolesOf } from '../identity/membership';
import { isValid } from '../identity/userState';
import { adminsOf } from '../tickets/approvers';
import type { Item, Part, Queue } from './tables';

export type Campaign = Stored<'campaigns'>;

export const UNDECIDED = sql`decision = 'undecided'`;

export const inCampaign = (id: string): Condition =>
  sql`queue in (select id from review_queues where campaign = ${id})`;

export const inQueue = ({ id }: Queue): Condition => sql`queue = ${Number(id)}`;

export const hasReviewer = (userId: string): Condition =>
  sql`exists (select 1 from json_each(review_queues.reviewers) where value = ${userId})`;

/** What the user reviews in open campaigns, decided or not. */
export const reviewedBy = (userId: string): Condition => sql`user_id != ${userId} and queue in (
  select id from review_queues where ${hasReviewer(userId)}
    and campaign in (select id from campaigns where state = 'open'))`;

export const partOf = ({ part }: Item, context: Context): Part =>
  context.lookup('reviewParts', String(part)) ?? referenced(context, 'reviewParts', String(part));

export const queueOf = ({ queue }: Item, context: Context): Queue =>
  context.lookup('reviewQueues', String(queue)) ?? referenced(context, 'reviewQueues', String(queue));

export function campaignOf(item: Item, context: Context): Campaign {
  const { campaign } = queueOf(item, context);
  return context.lookup('campaigns', campaign) ?? referenced(context, 'campaigns', campaign);
}

export const reviewersOf = (item: Item, context: Context): string[] =>
  queueOf(item, context).reviewers.filter((id) => id !== item.user_id);

/** System admins and auditors belong to every organisation without being listed in it. */
export function canReview(userId: string, { org_id }: Campaign, context: Context): boolean {
  const user = context.lookup('users', userId);
  if (!user || !isValid(user, context)) return false;
  return user.role !== 'User' || rolesOf(context, userId, org_id).length > 0;
}

export const administers = ({ org_id }: Campaign, { caller }: Context): boolean =>
  caller.role === 'Admin' || caller.rolesIn(org_id).includes('Admin');

/** The id of the campaign's queue for exactly these people. */
export function queueFor({ id: campaign }: Campaign, userIds: readonly string[], context: Context): number {
  const queues = context.records('reviewQueues');
  const values = { campaign, reviewers: [...new Set(userIds)].sort() };
  return Number((queues.any(values) ?? queues.insert(values)).id);
}

/** How much each reviewer has left, and under '' how much nobody has. */
export function workLeft({ id }: Campaign, context: Context): Map<string, number> {
  const items = context.records('reviewItems');
  const left = new Map<string, number>();
  const add = (user: string, count: number): unknown => count > 0 && left.set(user, (left.get(user) ?? 0) + count);
  for (const queue of context.records('reviewQueues').all({ campaign: id })) {
    const waiting = allOf([inQueue(queue), UNDECIDED]);
    const total = items.count(waiting);
    if (queue.reviewers.length === 0) add('', total);
    // A queue's only reviewer has no item of their own in it.
    const mayHoldSome = queue.reviewers.length > 1;
    const holders = sql`select user_id ${items.from(waiting)} and user_id in (${sql.join(queue.reviewers)})`;
    const own = mayHoldSome ? context.services.database.column(holders) : [];
    for (const user of queue.reviewers) add(user, total - own.filter((holder) => holder === user).length);
  }
  return left;
}

/**
 * Gives a queue other reviewers. Without any it goes to the admins, and so does what its only reviewer holds.
 * Returns those who may have gained something.
 */
export function staffQueue(campaign: Campaign, queue: Queue, wanted: readonly string[], context: Context): string[] {
  const admins = adminsOf(campaign.org_id, context);
  const reviewers = [...new Set(wanted.length > 0 ? wanted : admins)].sort();
  const items = context.records('reviewItems');
  const gaining = reviewers.filter((id) => !queue.reviewers.includes(id));
  if (queue.reviewers.length === 0 && reviewers.length === 1) {
    // They stay without a reviewer for as long as their holder is the only admin.
    const others = allOf([inQueue(queue), sql`user_id != ${reviewers[0]}`]);
    if (items.count(others) === 0) return [];
    items.setAll(others, { queue: queueFor(campaign, reviewers, context) });
    return gaining;
  }
  if (String(reviewers) === String(queue.reviewers)) return [];
  context.records('reviewQueues').set(queue, { reviewers });
  const own = allOf([inQueue(queue), sql`user_id = ${reviewers[0] ?? ''}`]);
  if (reviewers.length > 1 || items.count(own) === 0) return gaining;
  const standIns = admins.filter((id) => id !== reviewers[0]);
  items.setAll(own, { queue: queueFor(campaign, standIns, context) });
  return [...gaining, ...standIns];
}
