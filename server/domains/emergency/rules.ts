import { createdAt, createdBy, recordName } from '../../engine/fields/common';
import type { Field } from '../../engine/fields/field';
import { manyOf } from '../../engine/fields/relations';
import { boolean, integer, text } from '../../engine/fields/scalars';
import { computed, displayOf, organisationFields } from '../../engine/models/derived';
import { defineLink, linkEnd } from '../../engine/models/link';
import { defineModel } from '../../engine/models/model';
import type { Stored, TableName } from '../../engine/models/tables';
import type { Context } from '../../engine/requests/context';
import { invalidField } from '../../engine/requests/errors';
import { admin, everyVerb } from '../../engine/requests/rules';
import { sql } from '../../storage/sql';
import { acrossCallersOrganisations, recordsOfUser } from '../common/beyondScope';
import { authenticatorOf, isValid, type User } from '../identity/userState';

const MOST_NAMED_HOSTS = 20;

const members = (target: TableName, through: TableName, other: string, required = false): Field<string[]> =>
  manyOf(target, { through, own: 'rule', other }, { required });

const fields = {
  name: recordName(),
  users: members('users', 'emergencyRuleUsers', 'user'),
  assets: members('assets', 'emergencyRuleAssets', 'asset'),
  nodes: members('nodes', 'emergencyRuleNodes', 'node'),
  system_users: members('systemUsers', 'emergencyRuleSystemUsers', 'systemuser', true),
  minutes: integer({ min: 5, max: 480, default: 60 }),
  allows_files: boolean({ default: false }),
  is_active: boolean({ default: true, filter: true }),
  comment: text(),
  date_created: createdAt(),
  created_by: createdBy(),
};

const rule = linkEnd('emergencyRules');
const userLink = { rule, user: linkEnd('users') };
const assetLink = { rule, asset: linkEnd('assets') };
const nodeLink = { rule, node: linkEnd('nodes') };
const systemUserLink = { rule, systemuser: linkEnd('systemUsers') };

declare module '../../engine/models/tables' {
  interface Tables {
    emergencyRules: typeof fields;
    emergencyRuleUsers: typeof userLink;
    emergencyRuleAssets: typeof assetLink;
    emergencyRuleNodes: typeof nodeLink;
    emergencyRuleSystemUsers: typeof systemUserLink;
  }
}

export type EmergencyRule = Stored<'emergencyRules'>;

export function hostsText({ nodes, assets }: EmergencyRule, context: Context): string {
  const named = [
    ...nodes.map((id) => context.lookup('nodes', id)?.full_value),
    ...assets.slice(0, MOST_NAMED_HOSTS).map((id) => context.lookup('assets', id)?.hostname),
  ];
  const count = assets.length - MOST_NAMED_HOSTS;
  return [...named, ...(count > 0 ? [context.t('emergency.moreHosts', { count })] : [])].join(', ');
}

export const systemUsersText = ({ system_users }: EmergencyRule, context: Context): string =>
  system_users.map((id) => context.describe('systemUsers', id)).join(', ');

export const isEmpty = ({ assets, nodes, system_users }: EmergencyRule): boolean =>
  assets.length + nodes.length === 0 || system_users.length === 0;

function obstacleOf(user: User, context: Context): 'cannotSignIn' | 'noMfa' | 'signInHeld' | undefined {
  if (!isValid(user, context)) return 'cannotSignIn';
  if (!authenticatorOf(user, context)) return 'noMfa';
  const holding = recordsOfUser(context, 'loginRules', user.id).count({ action: 'confirm', is_active: true });
  return holding > 0 ? 'signInHeld' : undefined;
}

/** An admin has to learn of these by day, as nobody can mend them during the emergency. */
function problemOf(record: EmergencyRule, context: Context): string {
  if (isEmpty(record)) return context.t('emergency.empty');
  if (record.users.length === 0) return context.t('emergency.nobodyNamed');
  const problems = record.users.flatMap((id) => {
    const user = context.lookup('users', id);
    const obstacle = user && obstacleOf(user, context);
    return obstacle ? [context.t(`emergency.${obstacle}`, { username: user.username })] : [];
  });
  return problems.join(' ');
}

export const ruleModels = [
  defineModel('emergencyRules', {
    scope: 'org',
    fields,
    derived: {
      users_display: displayOf('users'),
      hosts: computed(hostsText),
      system_users_display: displayOf('system_users'),
      problem: computed(problemOf),
      ...organisationFields,
    },
    unique: [['name']],
    search: ['name', 'comment'],
    order: 'name',
    describe: ({ name }) => name,
    rules: everyVerb(admin),
    check({ record }, { t }) {
      if (record.is_active && isEmpty(record))
        throw invalidField(record.system_users.length > 0 ? 'assets' : 'system_users', t('emergency.empty'));
      return undefined;
    },
  }),
  defineLink('emergencyRuleUsers', userLink, { describe: false }),
  defineLink('emergencyRuleAssets', assetLink, { describe: false }),
  defineLink('emergencyRuleNodes', nodeLink, { describe: false }),
  defineLink('emergencyRuleSystemUsers', systemUserLink, { describe: false }),
];

/** In all of the caller's organisations: in an emergency nobody should have to find the right one first. */
export function rulesNamingCaller(context: Context): EmergencyRule[] {
  const naming = sql`is_active and emergency_rules.id in (
    select rule from emergency_rule_users where user = ${context.caller.id})`;
  return acrossCallersOrganisations(context).records('emergencyRules').all(naming, { order: 'name' });
}
