import type { ResourceName } from '@contract/endpoints';
import type { Parameters } from '@contract/api/http';
import { isList, isObject, type Json, type Row, textOf, textsOf } from '@contract/api/json';
import type { Access } from '@kit/registry/access';
import type { MessageKey } from '@kit/text/useText';

/** A way in which the records of one list depend on a record that may be deleted. */
export interface Tie {
  resource: ResourceName;
  /** The dotted path of the field that names the record, or what finds the lists that may name it. */
  field: string | ((row: Row) => string[][]);
  /** Says what becomes of them. */
  text: MessageKey;
  /** For those whose list would be left empty, where that stops them from working. */
  whenLast?: MessageKey;
  /** Stands in place of `text` on a server that keeps the secrets of deleted accounts. */
  whenRetired?: MessageKey;
  /** They are deleted too. */
  isLoss?: true;
  /** The deleted record's field that stands for it there, where that is not its id. */
  by?: string;
  /** Narrows a list that may be long to one record's dependants. Each row is still checked. */
  narrow?: (record: Row) => Parameters;
  /** Where this is false, the list is not read. */
  when?: (record: Row) => boolean;
  /** Who may read the list, where that is not every admin. */
  access?: Access;
}

const licensed: Access = { permission: 'admin', licence: true };

const idAs =
  (parameter: string) =>
  ({ id }: Row): Parameters => ({ [parameter]: textOf(id) });

const inAssetRules = (field: string): Tie => ({ resource: 'assetPermissions', field, text: 'review:tie.assetRules' });
const inApplicationRules = (field: string): Tie => ({
  resource: 'applicationPermissions',
  field,
  text: 'review:tie.applicationRules',
});
const inPlans = (resource: 'assetPlans' | 'appPlans', field: string): Tie => ({
  resource,
  field,
  text: 'review:tie.plans',
  access: licensed,
});
const reviewing = (resource: ResourceName, text: MessageKey): Tie => ({
  resource,
  field: 'reviewers',
  text,
  whenLast: 'review:tie.noReviewer',
});
const accountsBy = (resource: 'accounts' | 'applicationAccounts', field: string): Tie => ({
  resource,
  field,
  text: `review:tie.${resource}`,
  whenRetired: 'review:tie.retiredAccounts',
  isLoss: true,
  narrow: idAs(field),
});
const syncingWith = (field: string, text: MessageKey): Tie => ({
  resource: 'syncTasks',
  field,
  text,
  access: licensed,
});

const objectsIn = (value: Json | undefined): Row[] => (isList(value) ? value.filter(isObject) : []);

const ofMembers: Tie[] = [
  inAssetRules('users'),
  inApplicationRules('users'),
  { resource: 'groups', field: 'users', text: 'review:tie.groups' },
  { ...reviewing('assetLoginRules', 'review:tie.assetLoginReviewers'), access: licensed },
  reviewing('commandRules', 'review:tie.commandReviewers'),
];

const ofSystemUsers: Tie[] = [
  inAssetRules('system_users'),
  inApplicationRules('system_users'),
  { resource: 'assets', field: 'admin_user', text: 'review:tie.adminUser', when: ({ type }) => type !== 'common' },
  { resource: 'systemUsers', field: 'su_from', text: 'review:tie.switching' },
  accountsBy('accounts', 'systemuser'),
  accountsBy('applicationAccounts', 'systemuser'),
  inPlans('appPlans', 'system_users'),
  syncingWith('unix_admin_user', 'review:tie.syncAdminUser'),
  syncingWith('windows_admin_user', 'review:tie.syncAdminUser'),
];

const ofApplications: Tie[] = [
  inApplicationRules('applications'),
  accountsBy('applicationAccounts', 'app'),
  inPlans('appPlans', 'apps'),
];

const historyOf = (resource: ResourceName, field: string, parameter: string): Tie[] => [
  { resource, field, text: 'review:tie.runs', isLoss: true, narrow: idAs(parameter), access: licensed },
];

/** By the resource that is deleted. It holds for a core and for the embedded server. */
export const TIES: Partial<Record<ResourceName, readonly Tie[]>> = {
  organisationMembers: ofMembers,
  users: [
    ...ofMembers,
    { resource: 'loginRules', field: 'user', text: 'review:tie.loginRules', isLoss: true, narrow: idAs('user') },
    reviewing('loginRules', 'review:tie.loginReviewers'),
    {
      resource: 'ticketFlows',
      field: ({ rules }) => objectsIn(rules).map((level) => textsOf(level.assignees_read_only)),
      text: 'review:tie.flows',
      whenLast: 'review:tie.noApprover',
      access: { permission: 'superAdmin', licence: true },
    },
  ],
  groups: [inAssetRules('user_groups'), inApplicationRules('user_groups')],
  assets: [
    { resource: 'remoteApps', field: 'attrs.asset', text: 'review:tie.remoteApps' },
    inAssetRules('assets'),
    accountsBy('accounts', 'asset'),
    inPlans('assetPlans', 'assets'),
  ],
  nodes: [
    { resource: 'assets', field: 'nodes', text: 'review:tie.heldAssets', narrow: idAs('node_id') },
    inAssetRules('nodes'),
    { resource: 'systemUsers', field: 'nodes', text: 'review:tie.systemUserNodes' },
    inPlans('assetPlans', 'nodes'),
    { resource: 'gatheringTasks', field: 'nodes', text: 'review:tie.gathering', access: licensed },
    syncingWith('node', 'review:tie.syncNode'),
  ],
  systemUsers: ofSystemUsers,
  adminUsers: ofSystemUsers,
  remoteApps: ofApplications,
  databases: ofApplications,
  clusters: ofApplications,
  domains: [
    { resource: 'gateways', field: 'domain', text: 'review:tie.gateways', isLoss: true },
    { resource: 'assets', field: 'domain', text: 'review:tie.direct', narrow: idAs('domain_id') },
    { resource: 'applications', field: 'domain', text: 'review:tie.direct' },
  ],
  labels: [
    {
      resource: 'assets',
      field: 'labels',
      text: 'review:tie.labelled',
      narrow: ({ name, value }) => ({ label: `${textOf(name)}:${textOf(value)}` }),
    },
  ],
  platforms: [
    {
      resource: 'assets',
      field: 'platform',
      by: 'name',
      text: 'review:tie.onPlatform',
      narrow: ({ base }) => ({ platform__base: textOf(base) }),
    },
  ],
  commandFilters: [
    {
      resource: 'commandRules',
      field: 'filter',
      text: 'review:tie.commandRules',
      isLoss: true,
      narrow: idAs('filter'),
    },
    { resource: 'systemUsers', field: 'cmd_filters', text: 'review:tie.filtered' },
  ],
  commandRules: [{ resource: 'systemUsers', field: 'cmd_filters', by: 'filter', text: 'review:tie.filtered' }],
  cloudAccounts: [syncingWith('account', 'review:tie.syncAccount')],
  assetPlans: historyOf('assetPlanExecutions', 'plan', 'plan_id'),
  appPlans: historyOf('appPlanExecutions', 'plan', 'plan_id'),
  gatheringTasks: historyOf('gatheringExecutions', 'task', 'task'),
};
