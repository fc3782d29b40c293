import { REMOTE_APP_PATHS } from '@contract/assets/applications';
import { ensureNodePath } from '../domains/assets/nodePaths';
import { randomPassword } from '../domains/identity/passwords';
import type { Context } from '../engine/requests/context';
import type { Values } from '../engine/models/tables';
import { Secret } from '../storage/vault';
import type { Site } from './sites';

const FLEETS = [
  { path: 'Production/Web', role: 'web', environment: 'prod', size: 10, cores: 4 },
  { path: 'Production/API', role: 'api', environment: 'prod', size: 8, cores: 8 },
  { path: 'Production/Databases', role: 'db', environment: 'prod', size: 3, cores: 32 },
  { path: 'Production/Cache', role: 'cache', environment: 'prod', size: 3, cores: 4 },
  { path: 'Staging/Web', role: 'web', environment: 'staging', size: 4, cores: 2 },
  { path: 'Staging/Databases', role: 'db', environment: 'staging', size: 2, cores: 8 },
  { path: 'Tooling/Build', role: 'ci', environment: 'tools', size: 5, cores: 16 },
  { path: 'Office/Desktops', role: 'win', environment: 'office', size: 4, cores: 4 },
];

function addSystemUsers(context: Context): string {
  const filter = context.records('commandFilters').create({ name: 'No shutdowns', comment: 'Keeps hosts up' }).id;
  context.records('commandRules').create({ filter, content: 'reboot\nshutdown\npoweroff', priority: 10 });
  context.records('commandRules').create({ filter, type: 'regex', content: '^rm\\s+-rf\\s+/$', priority: 20 });
  const create = (username: string, values: Values<'systemUsers'>): string =>
    context
      .records('systemUsers')
      .create({ name: username, username, auto_push: false, password: Secret.of(randomPassword()), ...values }).id;
  create('deploy', { priority: 50, cmd_filters: [filter], comment: 'Releases and restarts services' });
  create('readonly', { cmd_filters: [filter], comment: 'Reads logs' });
  create('desktop', { protocol: 'rdp' });
  create('reporting', { protocol: 'mysql' });
  create('cluster-viewer', { protocol: 'k8s', username: '', token: Secret.of(randomPassword()) });
  return create('root', { type: 'admin' });
}

function addApplications(context: Context, { code, network }: Site): void {
  const applications = context.records('applications');
  const [desktop] = context.records('assets').ids({ hostname: `${code}-office-win-01` });
  applications.create({
    name: 'Orders',
    category: 'db',
    type: 'mysql',
    attrs: { host: `${network}.240`, database: 'orders' },
  });
  applications.create({
    name: 'Warehouse',
    category: 'db',
    type: 'postgresql',
    attrs: { host: `${network}.241`, database: 'warehouse' },
  });
  applications.create({
    name: 'Staging cluster',
    category: 'cloud',
    type: 'k8s',
    attrs: { cluster: `https://${network}.242:6443` },
  });
  applications.create({
    name: 'Back office',
    category: 'remote_app',
    type: 'chrome',
    attrs: { asset: desktop, path: REMOTE_APP_PATHS.chrome, chrome_target: 'https://office.example.com' },
  });
}

export function addInventory(context: Context, site: Site): void {
  const adminUser = addSystemUsers(context);
  const domain = context
    .records('domains')
    .create({ name: 'Production network', comment: 'Reached through a gateway' }).id;
  context
    .records('gateways')
    .create({
      name: 'edge',
      ip: `${site.network}.254`,
      username: 'jump',
      password: Secret.of(randomPassword()),
      domain,
    });
  const labels = context.records('labels');
  const label = (name: string, value: string): string =>
    (labels.first({ name, value }) ?? labels.create({ name, value })).id;
  let lastAddress = 9;
  for (const { path, role, environment, size, cores } of FLEETS) {
    const isWindows = role === 'win';
    const shared: Values<'assets'> = {
      platform: context.records('platforms').first({ name: isWindows ? 'Windows' : 'Linux' })?.id,
      protocols: [isWindows ? 'rdp/3389' : 'ssh/22'],
      nodes: [ensureNodePath(context, path).id],
      labels: [label('env', environment), label('role', role)],
      domain: environment === 'prod' ? domain : null,
      admin_user: isWindows ? null : adminUser,
      os: isWindows ? 'Windows Server' : 'Debian',
      os_version: isWindows ? '2022' : '12',
      os_arch: 'x86_64',
      cpu_count: 1,
      cpu_cores: cores,
      memory: `${cores * 4} G`,
      disk_total: role === 'db' ? '2 T' : '120 G',
      comment: 'Sample host',
    };
    for (let number = 1; number <= size * site.scale; number += 1) {
      lastAddress += 1;
      const hostname = `${site.code}-${environment}-${role}-${String(number).padStart(2, '0')}`;
      context
        .records('assets')
        .create({ ...shared, hostname, ip: `${site.network}.${lastAddress}`, is_active: number % 17 !== 0 });
    }
  }
  addApplications(context, site);
}
