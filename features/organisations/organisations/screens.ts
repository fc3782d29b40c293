import type { OrganisationRow } from '@contract/endpoints/identity';
import { type Action, unlessEveryRow } from '@kit/actions/action';
import { clone, create, removeOne, update } from '@kit/actions/standard';
import { overview } from '@kit/detail/overview';
import { defineScreens } from '@kit/screens';
import { refreshViewer } from '@store/startUp';
import { MembersTab } from './MembersTab';

const COUNTS = (
  ['users', 'groups', 'assets', 'admin_users', 'system_users', 'applications', 'asset_perms', 'app_perms'] as const
).map((name) => `resource_statistics.${name}_amount` as const);

const isNotDefault = unlessEveryRow<OrganisationRow>(
  (organisation) => !organisation.is_default,
  'organisations:blocked.default',
);
const isNotCurrent = unlessEveryRow<OrganisationRow>(
  (organisation, { viewer }) => organisation.id !== viewer.organisation?.id,
  'organisations:blocked.current',
);

const remove: Action<OrganisationRow> = {
  ...removeOne,
  warning: 'organisations:deleteWarning',
  blocked: (context) => isNotDefault(context) ?? isNotCurrent(context),
  async run(context) {
    await removeOne.run(context);
    await context.dispatch(refreshViewer());
  },
};

export default defineScreens('organisations', {
  list: { columns: ['name', ...COUNTS, 'comment'] },
  form: {
    groups: [{ title: 'group.basic', fields: ['name', 'comment'] }],
    created: 'organisations:created',
    // The selector lists what the profile says.
    onSaved: ({ dispatch }) => dispatch(refreshViewer()),
  },
  detail: {
    tabs: [
      overview('OrganizationDetail', ['id', 'name', 'created_by', ...COUNTS, 'date_created', 'comment']),
      { key: 'OrganizationMembershipList', title: 'organisations:members', content: MembersTab },
    ],
  },
  actions: [create, update, clone, remove],
});
