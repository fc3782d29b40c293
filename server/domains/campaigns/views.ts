import { formatWireTime } from '@contract/time/datetime';
import { computed, displayOf } from '../../engine/models/derived';
import { defineView, type Model } from '../../engine/models/model';
import { allOf, type Condition, contains, NEVER } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import { auditor, signedIn } from '../../engine/requests/rules';
import { sql } from '../../storage/sql';
import { users } from '../identity/users';
import { administers, campaignOf, inCampaign, partOf, reviewedBy, reviewersOf } from './queues';
import { type Item, reviewItems, type Step } from './tables';
import { Uses } from './uses';

const MOST_NAMES = 10;

function listed(names: readonly string[], { t }: Context): string {
  const shown = names.slice(0, MOST_NAMES).join(t('listSeparator'));
  return names.length > MOST_NAMES ? t('campaign.andMore', { names: shown, more: names.length - MOST_NAMES }) : shown;
}

function hostsOf(item: Item, context: Context): string {
  const { hosts, excepted } = partOf(item, context);
  const names = listed(hosts, context);
  return excepted.length > 0 ? context.t('campaign.except', { names, others: listed(excepted, context) }) : names;
}

function wordStep({ action, by, to = '', comment }: Step, { t }: Context): string {
  const step = t(`campaign.step.${action}`, { by, to });
  return comment ? t('campaign.step.commented', { step, comment }) : step;
}

const wireTime = (time: number, { request }: Context): string => formatWireTime(time, request.zone);

/** The stored time, which the list sorts by, is that of the opening. Whoever decides has to see a use since then. */
function lastUseOf(item: Item, context: Context): string | null {
  const isSettled = item.decision !== 'undecided' || campaignOf(item, context).state !== 'open';
  const uses = context.remember('campaignUses', () => new Uses(context));
  const time = isSettled ? item.date_used : uses.ofPart(partOf(item, context), item.user_id);
  return time === null ? null : wireTime(time, context);
}

const inParts = (condition: Condition): Condition => sql`part in (select id from review_parts where ${condition})`;

const shown = {
  derived: {
    mfa_display: displayOf('mfa'),
    decision_display: displayOf('decision'),
    rule: computed((item: Item, context) => partOf(item, context).rule, 'string'),
    hosts: computed(hostsOf, 'string'),
    system_users: computed((item: Item, context) => listed(partOf(item, context).system_users, context), 'string'),
    date_expired: computed((item: Item, context) => wireTime(partOf(item, context).date_expired, context), 'datetime'),
    date_used: { value: lastUseOf },
    reviewers: computed((item: Item, context) => {
      const names = reviewersOf(item, context).flatMap((id) => context.lookup('users', id)?.name ?? []);
      return listed(names, context);
    }, 'string'),
    history: computed(({ steps }: Item, context) => steps.map((step) => wordStep(step, context))),
    campaign: computed((item: Item, context) => campaignOf(item, context).id),
    campaign_name: computed((item: Item, context) => campaignOf(item, context).name, 'string'),
    date_due: computed((item: Item, context) => wireTime(campaignOf(item, context).date_due, context), 'datetime'),
    is_open: computed((item: Item, context) => campaignOf(item, context).state === 'open', 'boolean'),
  },
  search: [
    'name',
    'username',
    'through',
    (term: string) => inParts(sql`${contains('rule', term)} or ${contains('hosts', term)}`),
  ],
};

/** Whoever can pass something on may see the names of the campaign's organisation. */
function possibleReviewers(context: Context): Condition {
  const campaign = context.lookup('campaigns', context.parameter('campaign'));
  if (!campaign) return NEVER;
  const theirs = allOf([inCampaign(campaign.id), reviewedBy(context.caller.id)]);
  if (!administers(campaign, context) && !context.records('reviewItems').any(theirs)) return NEVER;
  const members = sql`select user from organisation_members where org = ${campaign.org_id}`;
  return sql`users.is_active and users.date_expired > ${context.request.time}
    and (users.role = 'Admin' or users.id in (${members}))`;
}

export const campaignViews: Model[] = [
  defineView('campaignItems', reviewItems, {
    ...shown,
    rules: { list: auditor },
    where: (context) => inCampaign(context.records('campaigns').get(context.parameter('campaign')).id),
  }),
  defineView('reviewQueue', reviewItems, {
    ...shown,
    rules: { list: signedIn },
    where: ({ caller }) => reviewedBy(caller.id),
  }),
  {
    ...defineView('campaignReviewers', users, {
      rules: { list: signedIn },
      scope: 'global',
      where: possibleReviewers,
      expose: ['id', 'name', 'username'],
      search: ['name', 'username'],
    }),
    // The users' own would let a reviewer probe what is not shown.
    filters: {},
  },
];
