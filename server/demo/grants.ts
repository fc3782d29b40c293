import { GRANT_ACTION_FLAGS } from '@contract/access/grants';
import { ensureNodePath } from '../domains/assets/nodePaths';
import type { Context } from '../engine/requests/context';
import { DAY } from '../engine/fields/common';

/** Live, ending soon, not yet started and expired, so that each state can be seen. Days count from now. */
const ASSET_GRANTS = [
  { name: 'Operations on production', group: 'Operations', path: 'Production', account: 'deploy', from: -200, to: 165 },
  { name: 'Operations on desktops', group: 'Operations', path: 'Office', account: 'desktop', from: -200, to: 165 },
  { name: 'Developers on staging', group: 'Developers', path: 'Staging', account: 'deploy', from: -90, to: 275 },
  {
    name: 'Incident: developers read web logs',
    group: 'Developers',
    path: 'Production/Web',
    account: 'readonly',
    from: -1,
    to: 3,
  },
  {
    name: 'DBAs on databases',
    group: 'Database admins',
    path: 'Production/Databases',
    account: 'deploy',
    from: -200,
    to: 165,
  },
  { name: 'Build migration', group: 'Contractors', path: 'Tooling', account: 'deploy', from: 7, to: 37 },
  {
    name: 'Last quarter’s load test',
    group: 'Contractors',
    path: 'Staging/Web',
    account: 'readonly',
    from: -100,
    to: -70,
  },
];

const APPLICATION_GRANTS = [
  { application: 'Orders', account: 'reporting' },
  { application: 'Staging cluster', account: 'cluster-viewer' },
  { application: 'Back office', account: 'desktop' },
];

export function addGrants(context: Context): void {
  const { time } = context.request;
  const groupIds = (name: string): string[] => context.records('groups').ids({ name });
  const accountIds = (name: string): string[] => context.records('systemUsers').ids({ name });
  for (const { name, group, path, account, from, to } of ASSET_GRANTS) {
    context
      .records('assetPermissions')
      .create({
        name,
        user_groups: groupIds(group),
        nodes: [ensureNodePath(context, path).id],
        system_users: accountIds(account),
        actions: account === 'readonly' ? GRANT_ACTION_FLAGS.connect : GRANT_ACTION_FLAGS.all,
        date_start: time + from * DAY,
        date_expired: time + to * DAY,
      });
  }
  for (const { application, account } of APPLICATION_GRANTS) {
    for (const { id, category, type } of context.records('applications').all({ name: application })) {
      const members = { user_groups: groupIds('Developers'), applications: [id], system_users: accountIds(account) };
      context
        .records('applicationPermissions')
        .create({ name: `Developers on ${application}`, category, type, ...members });
    }
  }
  context.records('assetLoginRules').create({
    name: 'Approve contractors',
    reviewers: context.records('users').ids({ username: 'manager' }),
    users: {
      username_group: context
        .records('users')
        .all({ name: 'Sample Contractor 2' })
        .map(({ username }) => username),
    },
    assets: { hostname_group: ['*'], ip_group: ['*'] },
    system_users: { name_group: ['*'], username_group: ['*'], protocol_group: ['ssh'] },
  });
}
