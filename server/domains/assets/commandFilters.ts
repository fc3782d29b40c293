import { equals } from '../../engine/queries/conditions';
import { computed, displayOf, organisationFields } from '../../engine/models/derived';
import { invalidField } from '../../engine/requests/errors';
import { createdAt, createdBy, priority, recordName, updatedAt } from '../../engine/fields/common';
import { manyOf, reference } from '../../engine/fields/relations';
import { boolean, choice, text } from '../../engine/fields/scalars';
import { defineLink, linkEnd } from '../../engine/models/link';
import { defineModel, defineView } from '../../engine/models/model';
import { admin, everyVerb } from '../../engine/requests/rules';
import { recheckSoon } from '../../engine/work/system';
import { sql } from '../../storage/sql';

export const NEEDS_REVIEW = 2;

const filterFields = {
  name: recordName({ max: 64 }),
  system_users: manyOf('systemUsers', { through: 'systemUserFilters', own: 'filter', other: 'systemuser' }),
  is_active: boolean({ default: true }),
  comment: text(),
  date_created: createdAt(),
  date_updated: updatedAt(),
  created_by: createdBy(128),
};

const ruleFields = {
  filter: reference('commandFilters', { required: true }),
  type: choice('commandRuleType', ['regex', 'command'], { default: 'command' }),
  content: text({ required: true, filter: true }),
  priority: priority(50),
  action: choice('commandAction', [0, 1, NEEDS_REVIEW], { default: 0, offered: () => [0, 1] }),
  reviewers: manyOf('users', { through: 'commandRuleReviewers', own: 'rule', other: 'user' }),
  comment: text({ max: 64 }),
  date_created: createdAt(),
  date_updated: updatedAt(),
  created_by: createdBy(128),
};

const systemUserFields = { systemuser: linkEnd('systemUsers'), filter: linkEnd('commandFilters') };
const reviewerFields = { rule: linkEnd('commandRules'), user: linkEnd('users') };

declare module '../../engine/models/tables' {
  interface Tables {
    commandFilters: typeof filterFields;
    commandRules: typeof ruleFields;
    systemUserFilters: typeof systemUserFields;
    commandRuleReviewers: typeof reviewerFields;
  }
}

function patternFault(pattern: string): string | undefined {
  try {
    new RegExp(pattern);
    return undefined;
  } catch (error) {
    return (error as SyntaxError).message;
  }
}

const commandFilters = defineModel('commandFilters', {
  scope: 'org',
  fields: filterFields,
  derived: {
    rules: computed(({ id }, context) => context.records('commandRules').ids({ filter: id })),
    ...organisationFields,
  },
  unique: [['name']],
  search: ['name'],
  order: 'name',
  describe: ({ name }) => name,
  rules: everyVerb(admin),
  saved: (_, context) => recheckSoon(context),
  removing: (_, context) => recheckSoon(context),
});

const commandRules = defineModel('commandRules', {
  scope: 'org',
  fields: ruleFields,
  derived: { type_display: displayOf('type'), action_display: displayOf('action'), ...organisationFields },
  // The path's filter narrows the rules' own routes alone.
  where: (context) =>
    context.parameter('filter')
      ? equals('command_rules.filter', context.records('commandFilters').get(context.parameter('filter')).id)
      : sql`1`,
  search: ['content'],
  order: 'priority,action',
  describe: ({ filter, content }, context) =>
    `${context.describe('commandFilters', filter)}: ${content.split('\n')[0]}`,
  rules: everyVerb(admin),
  check({ record }, context) {
    if (record.action === NEEDS_REVIEW && record.reviewers.length === 0)
      throw invalidField('reviewers', context.t('invalid.required'));
    if (![record.filter, ''].includes(context.parameter('filter')))
      throw invalidField('filter', context.t('invalid.reference', { value: record.filter }));
    const cause = record.type === 'regex' ? patternFault(record.content) : undefined;
    if (cause) throw invalidField('content', context.t('invalid.regex', { cause }));
    return undefined;
  },
  saved: (_, context) => recheckSoon(context),
  removing: (_, context) => recheckSoon(context),
});

/** The rules in force for one system user, in the order that they are matched. */
export const systemUserRules = defineView('systemUserRules', commandRules, {
  rules: { list: admin },
  where: (context) => sql`command_rules.filter in (
    select filter from system_user_filters join command_filters on command_filters.id = filter
    where command_filters.is_active and systemuser = ${context.records('systemUsers').get(context.parameter('systemUser')).id})`,
});

export const commandFilterModels = [
  commandFilters,
  commandRules,
  systemUserRules,
  defineLink('systemUserFilters', systemUserFields),
  defineLink('commandRuleReviewers', reviewerFields),
];
