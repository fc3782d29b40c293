import type { ResourceName, RowOf } from '@contract/endpoints';
import type { Parameters } from '@contract/api/http';
import type { Row } from '@contract/api/json';
import type { Access } from '@kit/registry/access';
import type { MessageKey } from '@kit/text/useText';
import type { StoredRecord } from './written';

/** A way in which the records of one list depend on a record that may be deleted. */
export interface Tie {
  resource: ResourceName;
  /** The lists in one of its rows that may name the record. */
  listsIn: (row: Row) => (readonly string[])[];
  /** Says what becomes of them. */
  text: MessageKey;
  /** For those whose list would be left empty, where that stops them from working. */
  whenLast?: MessageKey;
  /** Stands in place of `text` on a server that keeps the secrets of deleted accounts. */
  whenRetired?: MessageKey;
  /** They are deleted too. */
  isLoss?: true;
  /** The deleted record's field that stands for it there, where that is not its id. */
  by?: 'name' | 'filter';
  /** Narrows a list that may be long to one record's dependants. Each row is still checked. */
  narrow?: (record: StoredRecord) => Parameters;
  /** Where this is false, the list is not read. */
  when?: (record: StoredRecord) => boolean;
  /** Who may read the list, where that is not every admin. */
  access?: Access;
}

type Naming = string | readonly string[] | null | undefined;
type NamingField<Name extends ResourceName> = {
  [Field in keyof RowOf<Name>]-?: RowOf<Name>[Field] extends Naming ? Field : never;
}[keyof RowOf<Name>] &
  string;

type Place = Pick<Tie, 'resource' | 'listsIn'>;

function inLists<Name extends ResourceName>(resource: Name, listsIn: (row: RowOf<Name>) => Naming[]): Place {
  return { resource, listsIn: (row) => listsIn(row as RowOf<Name>).map((naming) => [naming ?? []].flat()) };
}

const inField = <Name extends ResourceName>(resource: Name, field: NamingField<Name>): Place =>
  inLists(resource, (row) => [row[field] as Naming]);

const licensed: Access = { permission: 'admin', licence: true };

const idAs =
  (parameter: string) =>
  ({ id }: StoredRecord): Parameters => ({ [parameter]: id });

const inAssetRules = (field: NamingField<'assetPermissions'>): Tie => ({
  ...inField('assetPermissions', field),
  text: 'review:tie.assetRules',
});
const inApplicationRules = (field: NamingField<'applicationPermissions'>): Tie => ({
  ...inField('applicationPermissions', field),
  text: 'review:tie.applicationRules',
});
const inPlans = <Name extends 'assetPlans' | 'appPlans'>(resource: Name, field: NamingField<Name>): Tie => ({
  ...inField(resource, field),
  text: 'review:tie.plans',
  access: licensed,
});
const reviewing = (resource: 'assetLoginRules' | 'commandRules' | 'loginRules', text: MessageKey): Tie => ({
  ...inLists(resource, ({ reviewers }) => [reviewers]),
  text,
  whenLast: 'review:tie.noReviewer',
});
const accountsBy = <Name extends 'accounts' | 'applicationAccounts'>(
  resource: Name,
  field: NamingField<Name>,
): Tie => ({
  ...inField(resource, field),
  text: `review:tie.${resource}`,
  whenRetired: 'review:tie.retiredAccounts',
  isLoss: true,
  narrow: idAs(field),
});
const syncingWith = (field: NamingField<'syncTasks'>, text: MessageKey): Tie => ({
  ...inField('syncTasks', field),
  text,
  access: licensed,
});

const ofMembers: Tie[] = [
  inAssetRules('users'),
  inApplicationRules('users'),
  { ...inField('groups', 'users'), text: 'review:tie.groups' },
  { ...reviewing('assetLoginRules', 'review:tie.assetLoginReviewers'), access: licensed },
  reviewing('commandRules', 'review:tie.commandReviewers'),
];

const ofSystemUsers: Tie[] = [
  inAssetRules('system_users'),
  inApplicationRules('system_users'),
  { ...inField('assets', 'admin_user'), text: 'review:tie.adminUser', when: ({ type }) => type !== 'common' },
  { ...inField('systemUsers', 'su_from'), text: 'review:tie.switching' },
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

const historyOf = <Name extends ResourceName>(resource: Name, field: NamingField<Name>, parameter: string): Tie[] => [
  { ...inField(resource, field), text: 'review:tie.runs', isLoss: true, narrow: idAs(parameter), access: licensed },
];

/** By the resource that is deleted. It holds for a core and for the embedded server. */
export const TIES: Partial<Record<ResourceName, readonly Tie[]>> = {
  organisationMembers: ofMembers,
  users: [
    ...ofMembers,
    { ...inField('loginRules', 'user'), text: 'review:tie.loginRules', isLoss: true, narrow: idAs('user') },
    reviewing('loginRules', 'review:tie.loginReviewers'),
    {
      ...inLists('ticketFlows', ({ rules }) => rules.map((level) => level.assignees_read_only)),
      text: 'review:tie.flows',
      whenLast: 'review:tie.noApprover',
      access: { permission: 'superAdmin', licence: true },
    },
  ],
  groups: [inAssetRules('user_groups'), inApplicationRules('user_groups')],
  assets: [
    { ...inLists('remoteApps', ({ attrs }) => [attrs.asset]), text: 'review:tie.remoteApps' },
    inAssetRules('assets'),
    accountsBy('accounts', 'asset'),
    inPlans('assetPlans', 'assets'),
  ],
  nodes: [
    { ...inField('assets', 'nodes'), text: 'review:tie.heldAssets', narrow: idAs('node_id') },
    inAssetRules('nodes'),
    { ...inField('systemUsers', 'nodes'), text: 'review:tie.systemUserNodes' },
    inPlans('assetPlans', 'nodes'),
    { ...inField('gatheringTasks', 'nodes'), text: 'review:tie.gathering', access: licensed },
    syncingWith('node', 'review:tie.syncNode'),
  ],
  systemUsers: ofSystemUsers,
  adminUsers: ofSystemUsers,
  remoteApps: ofApplications,
  databases: ofApplications,
  clusters: ofApplications,
  domains: [
    { ...inField('gateways', 'domain'), text: 'review:tie.gateways', isLoss: true },
    { ...inField('assets', 'domain'), text: 'review:tie.direct', narrow: idAs('domain_id') },
    { ...inField('applications', 'domain'), text: 'review:tie.direct' },
  ],
  labels: [
    {
      ...inField('assets', 'labels'),
      text: 'review:tie.labelled',
      narrow: ({ name, value }) => ({ label: `${name}:${value}` }),
    },
  ],
  platforms: [
    {
      ...inField('assets', 'platform'),
      by: 'name',
      text: 'review:tie.onPlatform',
      narrow: ({ base }) => ({ platform__base: base }),
    },
  ],
  commandFilters: [
    { ...inField('commandRules', 'filter'), text: 'review:tie.commandRules', isLoss: true, narrow: idAs('filter') },
    { ...inField('systemUsers', 'cmd_filters'), text: 'review:tie.filtered' },
  ],
  commandRules: [{ ...inField('systemUsers', 'cmd_filters'), by: 'filter', text: 'review:tie.filtered' }],
  cloudAccounts: [syncingWith('account', 'review:tie.syncAccount')],
  assetPlans: historyOf('assetPlanExecutions', 'plan', 'plan_id'),
  appPlans: historyOf('appPlanExecutions', 'plan', 'plan_id'),
  gatheringTasks: historyOf('gatheringExecutions', 'task', 'task'),
};
