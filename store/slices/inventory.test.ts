import { generateKeyPair } from '@server/adapters/sshKeys';
import { applicationResources } from '@contract/endpoints/applications';
import { assetResources } from '@contract/endpoints/assets';
import { identityResources } from '@contract/endpoints/identity';
import { permissionResources } from '@contract/endpoints/permissions';
import { PASSWORD, server } from '@testing/console';
import { type Slices, testSlices } from '@testing/slices';
import { everyDay } from '@testing/week';

/** One record of every kind. */
const ids: Record<string, string> = {};
const user = (username: string) => ({
  name: username,
  username,
  email: `${username}@example.test`,
  password_strategy: 'custom',
  password: PASSWORD,
});
const systemUser = (name: string, protocol = 'ssh') => ({ name, username: name, password: 'secret', protocol });
const database = (name: string) => ({
  name,
  category: 'db',
  type: 'mysql',
  attrs: { host: 'db.example.test', database: name },
});

const records: Slices['records'] = {
  users: () => [user('new-user')],
  loginRules: () => [
    { name: 'new', user: ids.other, reviewers: [], rules: { time_period: everyDay() } },
    { user: ids.other },
  ],
  assets: () => [{ hostname: 'new', ip: '192.0.2.2', platform: 'Linux', is_active: false, protocols: ['rdp/3389'] }],
  labels: () => [{ name: 'new', value: 'new', assets: [ids.asset] }],
  platforms: () => [{ name: 'new', base: 'Windows', meta: { security: 'nla' } }],
  domains: () => [{ name: 'new', assets: [ids.asset] }],
  gateways: () => [{ name: 'new', ip: '192.0.2.3', port: 2222, domain: ids.domain }],
  commandRules: () => [{ filter: ids.filter, content: 'halt', priority: 7 }, { filter: ids.filter }],
  systemUsers: () => [{ ...systemUser('new'), priority: 7 }],
  adminUsers: () => [systemUser('new-root')],
  accounts: () => [{ asset: ids.asset, systemuser: ids.spare, username: 'own' }],
  applications: () => [database('new'), { type: 'mysql' }],
  databases: () => [database('new')],
  clusters: () => [{ name: 'new', category: 'cloud', type: 'k8s', attrs: { cluster: 'https://192.0.2.4' } }],
  remoteApps: () => [
    { name: 'new', category: 'remote_app', type: 'chrome', attrs: { asset: ids.asset, chrome_username: 'kiosk' } },
  ],
  assetPermissions: () => [{ name: 'new', users: [ids.other], actions: ['connect'] }],
  applicationPermissions: () => [{ name: 'new', category: 'db', type: 'mysql', users: [ids.other] }],
  assetLoginRules: () => [
    { name: 'new', users: {}, assets: { hostname_group: ['db'] }, system_users: {}, reviewers: [ids.other] },
  ],
};

const links: Slices['links'] = {
  groupMembers: () => ({ user: ids.other, usergroup: ids.group }),
  organisationMembers: () => ({ org: '00000000-0000-0000-0000-000000000002', user: ids.other, role: 'Auditor' }),
  accessKeys: () => ({}),
  publicKeys: () => ({ public_key: generateKeyPair('laptop').public }),
  nodes: () => ({ value: 'new' }),
  favourites: () => ({ asset: ids.asset }),
  systemUserAssets: () => ({ systemuser: ids.spare, asset: ids.asset }),
  systemUserNodes: () => ({ systemuser: ids.systemUser, node: ids.node }),
  applicationAccounts: () => ({ systemuser: ids.spareReader, app: ids.application }),
  assetPermissionUsers: () => ({ assetpermission: ids.emptyRule, user: ids.other }),
  assetPermissionGroups: () => ({ assetpermission: ids.emptyRule, usergroup: ids.group }),
  assetPermissionAssets: () => ({ assetpermission: ids.emptyRule, asset: ids.asset }),
  assetPermissionNodes: () => ({ assetpermission: ids.emptyRule, node: ids.node }),
  assetPermissionSystemUsers: () => ({ assetpermission: ids.emptyRule, systemuser: ids.systemUser }),
  applicationPermissionUsers: () => ({ applicationpermission: ids.emptyApplicationRule, user: ids.other }),
  applicationPermissionGroups: () => ({ applicationpermission: ids.emptyApplicationRule, usergroup: ids.group }),
  applicationPermissionApplications: () => ({
    applicationpermission: ids.emptyApplicationRule,
    application: ids.application,
  }),
  applicationPermissionSystemUsers: () => ({ applicationpermission: ids.emptyApplicationRule, systemuser: ids.reader }),
};

const views: Slices['views'] = {
  unlinkedIdentities: () => [{}, { label: 'LDAP: other' }],
  switchSources: () => [{}, { id: ids.systemUser }],
  switchTargets: () => [{ systemUser: ids.systemUser }, { id: ids.spare }],
  systemUserRules: () => [{ systemUser: ids.systemUser }, { content: 'reboot' }],
  assetPermissionAllUsers: () => [{ permission: ids.rule }, { user: ids.admin }],
  assetPermissionAllAssets: () => [{ permission: ids.rule }, { asset: ids.asset }],
  myAssets: () => [{}, { id: ids.asset }],
  myNodeAssets: () => [{ node: ids.node }, { id: ids.asset }],
  userAssets: () => [{ user: ids.admin }, { id: ids.asset }],
  userNodeAssets: () => [{ user: ids.admin, node: ids.node }, { id: ids.asset }],
  groupAssets: () => [{ group: ids.group }, { id: ids.asset }],
  groupNodeAssets: () => [{ group: ids.group, node: ids.node }, { id: ids.asset }],
  assetUsers: () => [{ asset: ids.asset }, { id: ids.admin }],
  assetGroups: () => [{ asset: ids.asset }, { id: ids.group }],
  assetUserRules: () => [{ asset: ids.asset, user: ids.admin }, { id: ids.rule }],
  assetGroupRules: () => [{ asset: ids.asset, group: ids.group }, { id: ids.rule }],
  applicationPermissionAllUsers: () => [{ permission: ids.applicationRule }, { user: ids.admin }],
  applicationPermissionAllApplications: () => [{ permission: ids.applicationRule }, { application: ids.application }],
  myApplications: () => [{ category: 'db' }, { id: ids.application }],
  userApplications: () => [{ user: ids.admin }, { id: ids.application }],
};

beforeAll(async () => {
  const add = async (name: string, path: string, body: object) =>
    (ids[name] = (await server.admin.post(path, body)).id);
  ids.admin = (await server.admin.get('/users/profile/')).id;
  await add('other', '/users/users/', user('other'));
  server.asSystem((context) => context.records('outsideIdentities').insert({ source: 'ldap', username: 'other' }));
  await add('group', '/users/groups/', { name: 'team', users: [ids.admin] });
  await add('node', '/assets/nodes/', { value: 'web' });
  await add('asset', '/assets/assets/', { hostname: 'web-01', ip: '192.0.2.1', platform: 'Linux', nodes: [ids.node] });
  await add('domain', '/assets/domains/', { name: 'dmz' });
  await add('filter', '/assets/cmd-filters/', { name: 'careful' });
  await add('commandRule', `/assets/cmd-filters/${ids.filter}/rules/`, { filter: ids.filter, content: 'reboot' });
  await add('systemUser', '/assets/system-users/', { ...systemUser('deploy'), cmd_filters: [ids.filter] });
  await add('spare', '/assets/system-users/', { ...systemUser('spare'), su_enabled: true, su_from: ids.systemUser });
  for (const name of ['reader', 'spareReader']) await add(name, '/assets/system-users/', systemUser(name, 'mysql'));
  await add('application', '/applications/applications/', database('orders'));
  await add('rule', '/perms/asset-permissions/', { name: 'rule', user_groups: [ids.group], nodes: [ids.node] });
  await add('emptyRule', '/perms/asset-permissions/', { name: 'empty' });
  await add('applicationRule', '/perms/application-permissions/', {
    name: 'rule',
    category: 'db',
    type: 'mysql',
    user_groups: [ids.group],
    applications: [ids.application],
  });
  await add('emptyApplicationRule', '/perms/application-permissions/', {
    name: 'empty',
    category: 'db',
    type: 'mysql',
  });
});

testSlices(
  { ...identityResources, ...assetResources, ...applicationResources, ...permissionResources },
  { records, links, views },
);
