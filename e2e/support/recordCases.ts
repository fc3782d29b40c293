import { type Api, PASSWORD } from './gatehouse';
import { newAsset, newUser } from './samples';

export interface Case {
  kind: string;
  /** Sets up what the record needs, and returns the list's path and the collection's. */
  at: [list: string, collection: string] | ((api: Api) => Promise<[string, string]>);
  /** The palette's entry for creating, where the list has several. */
  create?: string;
  nameField?: string;
  fill?: Record<string, string>;
  /** What a clone has to be given again: secrets, and values that must be unique. */
  refill?: Record<string, string>;
  /** What saving a clone asks first. */
  cloneQuestion?: string;
  /** The field to edit. */
  edit?: string;
  stored?: object;
  lacks?: ('detail' | 'clone')[];
}

const secret = { password: 'host-secret-1' };
const login = { username: 'deploy', ...secret };

async function withFixtures(api: Api, list: string, collection: string): Promise<[string, string]> {
  await api.post('/assets/assets/', newAsset('win-host', { platform: 'Windows' }));
  await api.post('/users/users/', newUser(`fixture-${Date.now()}`));
  await api.post('/applications/applications/', {
    name: 'orders',
    category: 'db',
    type: 'mysql',
    attrs: { host: '192.0.2.9', database: 'orders' },
  });
  return [list, collection];
}

const systemUser = (
  protocol: string,
  title: string,
  fill: Record<string, string> = login,
  refill: Record<string, string> = secret,
): Case => ({
  kind: `${title} system user`,
  at: ['/assets/system-users', '/assets/system-users/'],
  create: `New ${title} user`,
  fill,
  refill,
  stored: { protocol, type: 'common', auto_push: false },
});

const database = (type: string, title: string, port: number): Case => ({
  kind: `${title} database`,
  at: ['/applications/databases', '/applications/applications/'],
  create: `New for ${title}`,
  fill: { 'attrs.host': 'db.example.test', 'attrs.database': 'orders' },
  stored: { type, attrs: { port } },
});

const remoteApp = (type: string, title: string, fill = {}): Case => ({
  kind: `${title} remote app`,
  at: (api) => withFixtures(api, '/applications/remote-apps', '/applications/applications/'),
  create: `New for ${title}`,
  fill: { 'attrs.asset': 'win-host', ...fill, [`attrs.${type.replace('_client', '')}_username`]: 'kiosk' },
  stored: { type, attrs: { asset_info: { hostname: 'win-host' } } },
});

/** How each kind of record is made. `expect` is the test runner's own. */
export const recordCases = (expect): Case[] => [
  {
    kind: 'user',
    at: ['/users/users', '/users/users/'],
    fill: { username: 'table-user', email: 'table@example.test', password: PASSWORD },
    refill: { username: 'table-copy', email: 'copy@example.test', password: PASSWORD },
  },
  {
    kind: 'group',
    at: (api) => withFixtures(api, '/users/groups', '/users/groups/'),
    fill: { users: 'fixture' },
    stored: { users_amount: 1 },
  },
  {
    kind: 'login rule',
    async at(api) {
      const { id } = await api.post('/users/users/', newUser('ruled'));
      return [`/users/users/${id}?activeTab=UserLoginACLList`, `/acls/login-acls/?user=${id}`];
    },
    fill: { 'rules.ip_group': '192.0.2.0/24， 198.51.100.7' },
    stored: { action: 'reject', rules: { ip_group: ['192.0.2.0/24', '198.51.100.7'] } },
    lacks: ['clone'],
  },
  { kind: 'organisation', at: ['/xpack/orgs', '/orgs/orgs/'] },
  {
    kind: 'asset',
    at: ['/assets/assets', '/assets/assets/'],
    nameField: 'hostname',
    fill: { ip: '192.0.2.5', nodes: 'Org' },
    stored: { platform: 'Linux', protocols: ['ssh/22'] },
  },
  {
    kind: 'domain',
    at: (api) => withFixtures(api, '/assets/domains', '/assets/domains/'),
    fill: { assets: 'win-host' },
    cloneQuestion: 'Take these assets out of their domain?',
  },
  {
    kind: 'gateway',
    at: async (api) => [
      `/assets/domains/${(await api.post('/assets/domains/', { name: 'dmz' })).id}?activeTab=GatewayList`,
      '/assets/gateways/',
    ],
    fill: { ip: '192.0.2.6', ...login },
    stored: { port: 22 },
    lacks: ['detail'],
  },
  systemUser('ssh', 'SSH'),
  systemUser('rdp', 'RDP'),
  systemUser('telnet', 'Telnet'),
  systemUser('vnc', 'VNC', secret),
  systemUser('mysql', 'MySQL'),
  systemUser('mariadb', 'MariaDB'),
  systemUser('oracle', 'Oracle'),
  systemUser('postgresql', 'PostgreSQL'),
  systemUser('k8s', 'Kubernetes', { token: 'token-1' }, { token: 'token-2' }),
  {
    kind: 'privileged user',
    at: ['/assets/system-users?activeTab=AdminUserList', '/assets/admin-users/'],
    fill: login,
    refill: secret,
    stored: { type: 'admin' },
  },
  { kind: 'command filter', at: ['/assets/cmd-filters', '/assets/cmd-filters/'] },
  {
    kind: 'command rule',
    async at(api) {
      const { id } = await api.post('/assets/cmd-filters/', { name: 'careful' });
      return [`/assets/cmd-filters/${id}?activeTab=rules`, `/assets/cmd-filters/${id}/rules/`];
    },
    nameField: 'content',
    stored: { type: 'regex', action: 0 },
    lacks: ['detail', 'clone'],
  },
  { kind: 'platform', at: ['/assets/platforms', '/assets/platforms/'], stored: { base: 'Linux' } },
  { kind: 'label', at: ['/assets/labels', '/assets/labels/'], fill: { value: 'prod' }, edit: 'value' },
  database('mysql', 'MySQL', 3306),
  database('mariadb', 'MariaDB', 3306),
  database('postgresql', 'PostgreSQL', 5432),
  database('oracle', 'Oracle', 1521),
  remoteApp('chrome', 'Chrome'),
  remoteApp('mysql_workbench', 'MySQL Workbench'),
  remoteApp('vmware_client', 'vSphere Client'),
  remoteApp('custom', 'a custom program', { 'attrs.path': 'C:\\tool.exe' }),
  {
    kind: 'Kubernetes cluster',
    at: ['/applications/kubernetes', '/applications/applications/'],
    fill: { 'attrs.cluster': 'https://192.0.2.7:6443' },
    stored: { type: 'k8s' },
  },
  {
    kind: 'asset permission',
    at: (api) => withFixtures(api, '/perms/asset-permissions', '/perms/asset-permissions/'),
    fill: { users: 'fixture', assets: 'win-host' },
    stored: { users_amount: 1, assets_amount: 1, is_valid: true, actions: expect.arrayContaining(['all']) },
  },
  {
    kind: 'application permission',
    at: (api) => withFixtures(api, '/perms/app-permissions', '/perms/application-permissions/'),
    create: 'New for MySQL',
    fill: { users: 'fixture', applications: 'orders' },
    stored: { category: 'db', users_amount: 1, applications_amount: 1 },
  },
  {
    kind: 'asset login rule',
    at: (api) => withFixtures(api, '/acl/asset-acl', '/acls/login-asset-acls/'),
    fill: { 'assets.hostname_group': 'db-01,db-02', reviewers: 'fixture' },
    stored: { assets: { hostname_group: ['db-01', 'db-02'], ip_group: ['*'] } },
  },
];
