import type { ReactNode } from 'react';
import { categoryOf, protocolFor } from '@contract/assets/applications';
import type { ApplicationPermissionRow } from '@contract/endpoints/permissions';
import {
  ApplicationFilter,
  applicationPicker,
  screensOfApplication,
  useApplicationSubset,
} from '@features/applications/public';
import { systemUserPicker } from '@features/assets/public';
import { groupPicker, userPicker } from '@features/users/public';
import { effectGroup } from '@kit/consequences/effectGroup';
import { overview, quickActions } from '@kit/detail/overview';
import { relationCard } from '@kit/detail/RelationCard';
import { throughField, throughLinks } from '@kit/detail/relations';
import type { FormState } from '@kit/form/definition';
import type { Picker } from '@kit/form/inputs/picker';
import { pickMany } from '@kit/form/inputs/RemotePicker';
import { ListPage } from '@kit/list/ResourceList';
import { defineScreens } from '@kit/screens';
import type { FactList } from '@kit/values/Facts';
import { coverageTab } from '../coverageTab';
import { otherGroup, validityGroup, whoGroup } from '../grantParts';
import { applicationPermissionList } from './list';

const resource = 'applicationPermissions';
const own = 'applicationpermission';

const applicationsFor = ({ type }: { type?: string | null }): Picker => applicationPicker(type ?? '');
const systemUsersFor = ({ type }: { type?: string | null }): Picker =>
  systemUserPicker({ protocol: protocolFor(type ?? '') });

const presetType = ({ query }: FormState<ApplicationPermissionRow>): string =>
  (categoryOf(query.get('type') ?? '') && query.get('type')) ?? 'mysql';

function ApplicationPermissionList(): ReactNode {
  return (
    <ListPage
      source={{ resource }}
      definition={applicationPermissionList}
      subset={{ resource, parameters: useApplicationSubset() }}
      side={<ApplicationFilter />}
    />
  );
}

const facts: FactList<ApplicationPermissionRow> = [
  'name',
  'category',
  'type',
  'users_amount',
  'user_groups_amount',
  'applications_amount',
  'system_users_amount',
  'is_valid',
  'date_start',
  'date_expired',
  'date_created',
  'created_by',
  'comment',
];

const usersTab = coverageTab<ApplicationPermissionRow>(
  {
    resource: 'applicationPermissionAllUsers',
    key: 'user',
    title: 'navigation:users',
    field: 'users',
    target: () => 'users',
    picker: userPicker,
    relation: throughLinks('applicationPermissionUsers', own, 'user'),
    addTitle: 'permissions:addUsers',
    named: { resource: 'applicationPermissionUsers', own },
  },
  [
    relationCard({
      title: 'navigation:groups',
      picker: groupPicker,
      field: 'user_groups',
      relation: throughField('user_groups'),
    }),
  ],
);

const applicationsTab = coverageTab<ApplicationPermissionRow>(
  {
    resource: 'applicationPermissionAllApplications',
    key: 'application',
    title: 'navigation:tab.applications',
    field: 'applications',
    target: screensOfApplication,
    picker: applicationsFor,
    relation: throughLinks('applicationPermissionApplications', own, 'application'),
    addTitle: 'permissions:addApplications',
  },
  [
    relationCard({
      title: 'navigation:systemUsers',
      picker: systemUsersFor,
      field: 'system_users',
      relation: throughField('system_users'),
      keepsLast: 'permissions:keepsLastSystemUser',
    }),
  ],
);

export default defineScreens(resource, {
  list: ApplicationPermissionList,
  form: {
    groups: [
      { title: 'group.basic', fields: ['name'] },
      whoGroup,
      {
        title: 'permissions:group.what',
        fields: [
          { field: 'category', initial: (state) => categoryOf(presetType(state)), disabled: true },
          {
            field: 'type',
            initial: presetType,
            // Free only when the form was opened without one, as from the palette.
            disabled: ({ query, record }) => query.has('type') || record !== undefined,
            affects: (type) => ({ category: categoryOf(type ?? ''), applications: [], system_users: [] }),
          },
          {
            field: 'applications',
            input: pickMany<ApplicationPermissionRow>(({ values }) => applicationsFor(values)),
            initial: ({ query }) => query.getAll('application'),
          },
          { field: 'system_users', input: pickMany<ApplicationPermissionRow>(({ values }) => systemUsersFor(values)) },
        ],
      },
      validityGroup,
      otherGroup,
      effectGroup(resource),
    ],
  },
  detail: {
    tabs: [
      overview('ApplicationPermissionDetail', facts, [quickActions([{ field: 'is_active' }])]),
      { key: 'ApplicationPermissionUser', title: 'permissions:tab.users', content: usersTab },
      { key: 'ApplicationsPermission', title: 'permissions:tab.applications', content: applicationsTab },
    ],
  },
  actions: applicationPermissionList.actions,
});
