import { isAddressPattern, isHostName } from '@contract/access/addresses';
import { isHostProtocol } from '@contract/assets/protocols';
import { countOf, displayOf, organisationFields } from '../../engine/models/derived';
import { invalidField } from '../../engine/requests/errors';
import type { Field } from '../../engine/fields/field';
import { createdAt, createdBy, priority, recordName, updatedAt } from '../../engine/fields/common';
import { manyOf } from '../../engine/fields/relations';
import { boolean, choice, text, type TextOptions } from '../../engine/fields/scalars';
import { list, nested } from '../../engine/fields/structures';
import { defineLink, linkEnd } from '../../engine/models/link';
import { defineModel } from '../../engine/models/model';
import { admin, everyVerb } from '../../engine/requests/rules';
import { recheckSoon } from '../../engine/work/system';

/** `*` matches everything. An empty list would match nothing, and the rule would hold no connection. */
const patterns = (options: TextOptions = {}): Field<string[]> =>
  list(text({ required: true, max: 128, ...options }), { default: ['*'], min: 1 });

const addresses = patterns({
  max: 1024,
  format: { test: (entry) => isAddressPattern(entry) || isHostName(entry), message: 'invalid.addressPattern' },
});
const protocols = patterns({
  max: 16,
  format: { test: (entry) => entry === '*' || isHostProtocol(entry), message: 'invalid.protocolName' },
});

const fields = {
  name: recordName(),
  priority: priority(50),
  users: nested({ username_group: patterns() }, { required: true }),
  assets: nested({ hostname_group: patterns(), ip_group: addresses }, { required: true }),
  system_users: nested(
    { name_group: patterns(), username_group: patterns(), protocol_group: protocols },
    { required: true },
  ),
  action: choice('assetLoginAction', ['login_confirm'], { default: 'login_confirm' }),
  reviewers: manyOf('users', { through: 'assetLoginRuleReviewers', own: 'rule', other: 'user' }, { required: true }),
  is_active: boolean({ default: true }),
  comment: text(),
  date_created: createdAt(),
  date_updated: updatedAt(),
  created_by: createdBy(32),
};

const reviewerFields = { rule: linkEnd('assetLoginRules'), user: linkEnd('users') };

declare module '../../engine/models/tables' {
  interface Tables {
    assetLoginRules: typeof fields;
    assetLoginRuleReviewers: typeof reviewerFields;
  }
}

const assetLoginRules = defineModel('assetLoginRules', {
  scope: 'org',
  fields,
  derived: {
    action_display: displayOf('action'),
    reviewers_amount: countOf('reviewers', 'integer'),
    ...organisationFields,
  },
  unique: [['name']],
  search: ['name'],
  order: 'priority,name',
  describe: ({ name }) => name,
  rules: everyVerb(admin),
  check({ values }, { t }) {
    if (values.reviewers?.length === 0) throw invalidField('reviewers', t('invalid.required'));
    return undefined;
  },
  saved: (_, context) => recheckSoon(context),
  removing: (_, context) => recheckSoon(context),
});

export const assetLoginRuleModels = [assetLoginRules, defineLink('assetLoginRuleReviewers', reviewerFields)];
