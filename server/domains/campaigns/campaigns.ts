import { DateTime } from 'luxon';
import { createdAt, createdBy, moment, recordName } from '../../engine/fields/common';
import { reference } from '../../engine/fields/relations';
import { boolean, choice, datetime, text } from '../../engine/fields/scalars';
import { list } from '../../engine/fields/structures';
import { computed, displayOf, organisationFields } from '../../engine/models/derived';
import { type Computed, defineModel } from '../../engine/models/model';
import { allOf, equals } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import { forbidden, invalidField } from '../../engine/requests/errors';
import { admin, auditor, everyVerb } from '../../engine/requests/rules';
import { openSoon } from './opening';
import { type Campaign, inCampaign, workLeft } from './queues';

const MOST_NAMES = 20;

const fields = {
  name: recordName(),
  // Not links: a campaign whose nodes have been deleted must not come to cover everything.
  nodes: list(reference('nodes'), { max: 100 }),
  user_groups: list(reference('groups'), { max: 100 }),
  covers: list(text(), { readOnly: true }),
  date_due: datetime({ required: true, order: true }),
  is_quarterly: boolean({ default: false }),
  date_next: moment(),
  state: choice('campaignState', ['opening', 'open', 'closing', 'closed'], { readOnly: true, filter: true }),
  date_reminded: datetime({ hidden: true }),
  date_closed: moment(),
  closed_by: text({ readOnly: true }),
  comment: text(),
  date_created: createdAt(),
  created_by: createdBy(),
};

declare module '../../engine/models/tables' {
  interface Tables {
    campaigns: typeof fields;
  }
}

export const aQuarterAfter = (time: number): number =>
  DateTime.fromMillis(time, { zone: 'utc' }).plus({ months: 3 }).toMillis();

const countOf = (decision: string): Computed<Campaign, number> =>
  computed(
    ({ id }: Campaign, context) =>
      context.records('reviewItems').count(allOf([inCampaign(id), equals('decision', decision)])),
    'integer',
  );

const leftIn = (campaign: Campaign, context: Context): Map<string, number> =>
  context.remember(`workLeft/${campaign.id}`, () =>
    campaign.state === 'open' ? workLeft(campaign, context) : new Map<string, number>(),
  );

function waitingFor(campaign: Campaign, context: Context): string[] {
  const busiest = [...leftIn(campaign, context)].filter(([id]) => id).sort((left, right) => right[1] - left[1]);
  return busiest.slice(0, MOST_NAMES).map(([id, count]) => `${context.lookup('users', id)?.name ?? id}: ${count}`);
}

export const campaigns = defineModel('campaigns', {
  scope: 'org',
  fields,
  derived: {
    state_display: displayOf('state'),
    is_overdue: computed(({ state, date_due }, { request }) => state === 'open' && date_due <= request.time, 'boolean'),
    kept: countOf('keep'),
    revoked: countOf('revoke'),
    undecided: countOf('undecided'),
    waiting_for: computed(waitingFor),
    unassigned: computed((campaign, context) => leftIn(campaign, context).get('') ?? 0, 'integer'),
    ...organisationFields,
  },
  search: ['name'],
  order: '-date_created',
  describe: ({ name }) => name,
  rules: { ...everyVerb(admin), read: auditor },
  check({ existing, record }, context) {
    const { t, request } = context;
    const isChanged = (name: keyof typeof fields): boolean => String(record[name]) !== String(existing?.[name]);
    if (existing) {
      const scope = (['nodes', 'user_groups'] as const).find(isChanged);
      if (scope) throw invalidField(scope, t('campaign.scopeIsFixed'));
      const signed = existing.date_closed !== null && (['name', 'date_due'] as const).find(isChanged);
      if (signed) throw invalidField(signed, t('campaign.notOpen'));
    }
    if (isChanged('date_due') && record.date_due <= request.time)
      throw invalidField('date_due', t('campaign.dueInPast'));
    const names = [
      ...record.nodes.flatMap((id) => context.lookup('nodes', id)?.full_value ?? []),
      ...record.user_groups.flatMap((id) => context.lookup('groups', id)?.name ?? []),
    ];
    const next = record.date_next ?? aQuarterAfter(record.date_created);
    return { covers: existing?.covers ?? names, date_next: record.is_quarterly ? next : null };
  },
  saved({ existing, record }, context) {
    if (!existing) openSoon(record, context);
  },
  removing({ id, state }, context) {
    if (state !== 'closed') throw forbidden(context.t('campaign.closeFirst'));
    context.records('reviewItems').erase(inCampaign(id));
  },
});
