import { isAddressPattern } from '@contract/access/addresses';
import { isList, isObject, sameValue } from '@contract/api/json';
import { judgeLogin, type LoginRule } from '@contract/access/loginRules';
import { type DayPeriod, parseRanges } from '@contract/time/timePeriods';
import { allOf, isIn } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import { computed, countOf, displayOf } from '../../engine/models/derived';
import { Invalid, invalidField, invalidValue, refusal } from '../../engine/requests/errors';
import type { Field } from '../../engine/fields/field';
import { createdAt, createdBy, priority, recordName, updatedAt } from '../../engine/fields/common';
import { manyOf, reference } from '../../engine/fields/relations';
import { boolean, choice, text } from '../../engine/fields/scalars';
import { list, nested } from '../../engine/fields/structures';
import { defineLink, linkEnd } from '../../engine/models/link';
import { defineModel } from '../../engine/models/model';
import { admin, everyVerb } from '../../engine/requests/rules';
import { recheckSoon } from '../../engine/work/system';
import type { Stored } from '../../engine/models/tables';
import { sql } from '../../storage/sql';
import { recordsOfUser } from '../common/beyondScope';
import { isNoMereGuest } from './guests';
import { momentOf } from './loginMoment';
import { idsOfOrdinaryUsers, membershipsOf } from './membership';
import { requireControlOf } from './userState';

const day: Field<DayPeriod> = {
  options: {},
  blank: { id: 0, value: '' },
  metadata: () => ({ type: 'field' }),
  parse(input, { t }) {
    const { id, value } = isObject(input) ? input : {};
    if (typeof id !== 'number' || typeof value !== 'string' || !parseRanges(value))
      throw invalidValue(t('invalid.period'));
    return { id, value };
  },
  present: (period) => period,
};

const days = list(day, { default: [] });

const week: Field<DayPeriod[]> = {
  ...days,
  parse(input, context) {
    const periods = days.parse(input, context);
    const isWholeWeek =
      periods
        ?.map(({ id }) => id)
        .sort()
        .join() === '0,1,2,3,4,5,6';
    if (isList(input) && input.length > 0 && !isWholeWeek) throw invalidValue(context.t('invalid.week'));
    return periods;
  },
};

const address = text({
  required: true,
  max: 1024,
  format: { test: isAddressPattern, message: 'invalid.addressPattern' },
});

const fields = {
  name: recordName(),
  priority: priority(50),
  user: reference('users', { required: true, filter: true }),
  rules: nested({ ip_group: list(address, { default: ['*'] }), time_period: week }, { required: true }),
  action: choice('loginAction', ['reject', 'allow', 'confirm'], { filter: true, offered: () => ['reject', 'allow'] }),
  reviewers: manyOf('users', { through: 'loginRuleReviewers', own: 'rule', other: 'user' }, { required: true }),
  is_active: boolean({ default: true }),
  comment: text(),
  date_created: createdAt(),
  date_updated: updatedAt(),
  created_by: createdBy(32),
};

const reviewerFields = { rule: linkEnd('loginRules'), user: linkEnd('users') };

declare module '../../engine/models/tables' {
  interface Tables {
    loginRules: typeof fields;
    loginRuleReviewers: typeof reviewerFields;
  }
}

/** Such a rule would lock its user out if it allows, and protect nothing otherwise. */
function refuseEmpty({ ip_group, time_period }: LoginRule['rules'], { t }: Context): void {
  if (ip_group.length === 0) throw new Invalid({ rules: { ip_group: [t('loginRule.noAddresses')] } });
  if (time_period.every(({ value }) => value === ''))
    throw new Invalid({ rules: { time_period: [t('loginRule.noTimes')] } });
}

/** The rules apply to a token's very next request, and the caller may be the only admin who could undo the change. */
function refuseOwnLockout(id: string, replacement: Stored<'loginRules'> | undefined, context: Context): void {
  const user = context.signedIn?.id;
  if (!user) return;
  const before = recordsOfUser(context, 'loginRules', user).all();
  const after = [...before.filter((rule) => rule.id !== id), ...(replacement?.user === user ? [replacement] : [])];
  const isRefused = (rules: readonly LoginRule[]): boolean => judgeLogin(rules, momentOf(context)).action === 'reject';
  if (isRefused(after) && !isRefused(before))
    throw refusal(400, 'own_lockout', context.t('loginRule.locksOneself', { address: context.request.address }));
}

export const loginRules = defineModel('loginRules', {
  scope: (context) =>
    allOf([
      sql`login_rules.user in (${context.records('users').select('id')})`,
      isNoMereGuest('login_rules.user', context),
    ]),
  fields,
  derived: {
    action_display: displayOf('action'),
    user_display: computed(({ user }, context) => context.lookup('users', user)?.username ?? ''),
    reviewers_amount: countOf('reviewers', 'integer'),
    reviewers_display: displayOf('reviewers'),
  },
  filters: {
    user_display: (username, context) => {
      const users = context.records('users');
      return sql`login_rules.user in (${users.select('id', users.hasNames({ username }))})`;
    },
  },
  search: ['name'],
  order: 'priority,name',
  describe: ({ name }) => name,
  rules: everyVerb(admin),
  check({ existing, record }, context) {
    if (record.action === 'confirm' && record.reviewers.length === 0)
      throw invalidField('reviewers', context.t('invalid.required'));
    for (const rule of existing ? [existing, record] : [record])
      requireControlOf(context.records('users').get(rule.user), context);
    // One that is stored already can still be switched off or renamed.
    const isSame = (name: 'rules' | 'action' | 'user'): boolean => sameValue(existing?.[name], record[name]);
    const isSwitchedOn = record.is_active && !existing?.is_active;
    if (isSwitchedOn || !isSame('rules') || !isSame('action') || !isSame('user')) refuseEmpty(record.rules, context);
    refuseOwnLockout(record.id, record, context);
    return undefined;
  },
  saved: (_, context) => recheckSoon(context),
  removing({ id, user }, context) {
    requireControlOf(context.records('users').get(user), context);
    refuseOwnLockout(id, undefined, context);
    recheckSoon(context);
  },
});

export const loginRuleReviewers = defineLink('loginRuleReviewers', reviewerFields, { scope: 'global' });

/** A login rule belongs to no organisation, so a reviewer leaves it with the last one that they share with its user. */
export function leaveLoginRules(users: readonly Stored<'users'>[], context: Context): void {
  const reviewers = context.records('loginRuleReviewers');
  for (const { id, rule, user } of reviewers.all(isIn('user', idsOfOrdinaryUsers(users)))) {
    const own = membershipsOf(context, user).map(({ org }) => org);
    const memberships = membershipsOf(context, context.lookup('loginRules', rule)?.user ?? '');
    const shared = new Set(memberships.map(({ org }) => org).filter((org) => own.includes(org)));
    if (shared.size === 1 && shared.has(context.organisationId)) reviewers.erase({ id });
  }
}
