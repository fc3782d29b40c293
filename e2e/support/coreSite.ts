import { randomUUID } from 'node:crypto';
import type { Browser, Page } from '@playwright/test';
import { removeOrganisation, showLicensedScreens } from './core';
import { type Api, connect, CORE_URL, startGatehouse } from './gatehouse';
import { expect, newAsset, newUser, settled, submitLogin } from './test';

const PEOPLE = { manager: 'Admin', auditor: 'Auditor', user: 'User' };

const ALL_WEEK = [0, 1, 2, 3, 4, 5, 6].map((id) => ({ id, value: '00:00~00:00' }));

const inDays = (days: number) => new Date(Date.now() + days * 86_400_000).toISOString();

async function addPeople(api: Api, url: string) {
  const ids: Record<string, string> = { admin: (await api.get('/users/profile/')).id };
  for (const [username, role] of Object.entries(PEOPLE)) {
    ids[username] = (await api.post('/users/users/', newUser(username, { org_roles: [role] }))).id;
    await (await connect(url, username)).patch('/users/profile/', { is_first_login: false });
  }
  await api.post('/users/groups/', { name: 'Operators', users: [ids.user] });
  await api.post('/acls/login-acls/', {
    name: 'Not from outside',
    user: ids.user,
    action: 'reject',
    reviewers: [],
    rules: { ip_group: ['198.51.100.0/24'], time_period: ALL_WEEK },
  });
  return ids;
}

async function addInventory(api: Api, people: Record<string, string>) {
  const domain = await api.post('/assets/domains/', { name: 'dmz' });
  await api.post('/assets/gateways/', { name: 'door', ip: '192.0.2.2', username: 'jump', domain: domain.id });
  const asset = await api.post('/assets/assets/', newAsset('web-01', { domain: domain.id }));
  await api.post('/assets/labels/', { name: 'env', value: 'prod', assets: [asset.id] });
  const filter = await api.post('/assets/cmd-filters/', { name: 'careful' });
  await api.post(`/assets/cmd-filters/${filter.id}/rules/`, { filter: filter.id, type: 'command', content: 'reboot' });
  const login = { username: 'deploy', password: 'host-secret-1', auto_push: false };
  const shell = await api.post('/assets/system-users/', { name: 'deploy', ...login });
  const dba = await api.post('/assets/system-users/', { name: 'dba', protocol: 'mysql', ...login });
  const addApplication = (name: string, category: string, type: string, attrs: object) =>
    api.post('/applications/applications/', { name, category, type, attrs });
  const database = await addApplication('orders', 'db', 'mysql', { host: '192.0.2.9', port: 3306, database: 'orders' });
  await addApplication('cluster', 'cloud', 'k8s', { cluster: 'https://192.0.2.7:6443' });
  await addApplication('kiosk', 'remote_app', 'chrome', { asset: asset.id, path: 'chrome.exe' });
  const holders = { users: [people.user] };
  await api.post('/perms/asset-permissions/', {
    name: 'web',
    ...holders,
    assets: [asset.id],
    system_users: [shell.id],
  });
  await api.post('/perms/application-permissions/', {
    name: 'orders',
    category: 'db',
    type: 'mysql',
    ...holders,
    applications: [database.id],
    system_users: [dba.id],
  });
  await api.post('/acls/login-asset-acls/', {
    name: 'Ask first',
    users: { username_group: ['*'] },
    assets: { ip_group: ['*'], hostname_group: ['db-01'] },
    system_users: { name_group: ['*'], username_group: ['*'], protocol_group: ['*'] },
    reviewers: [people.manager],
  });
  return { asset, shell };
}

/** All four people take part in it, as in the demo's ticket of that title. */
async function addTicket(api: Api, applicant: Api, people: Record<string, string>, { asset, shell }) {
  await api.post('/tickets/flows/', {
    type: 'apply_asset',
    approval_level: 1,
    rules: [{ strategy: 'custom_user', assignees: [people.admin, people.manager, people.auditor] }],
  });
  await applicant.post('/tickets/tickets/open/?type=apply_asset&action=open', {
    title: 'Compare refund totals',
    type: 'apply_asset',
    org_id: asset.org_id,
    meta: {
      apply_assets: [asset.id],
      apply_system_users: [shell.id],
      apply_actions: ['connect'],
      apply_date_start: inDays(0),
      apply_date_expired: inDays(2),
    },
  });
}

/** What a connector would have reported. */
async function addSession(api: Api, people: Record<string, string>, { asset, shell }) {
  const names = { user: 'user(user)', asset: 'web-01(192.0.2.1)', system_user: 'deploy(deploy)', org_id: asset.org_id };
  const session = await api.post('/terminal/sessions/', {
    ...names,
    user_id: people.user,
    asset_id: asset.id,
    system_user_id: shell.id,
    login_from: 'WT',
    protocol: 'ssh',
    is_finished: true,
  });
  await api.post('/terminal/commands/', [
    {
      ...names,
      session: session.id,
      input: 'uptime',
      output: btoa('up 3 days'),
      timestamp: Math.floor(Date.now() / 1000),
    },
  ]);
}

/** As `inDemo`, on the live core: an organisation with the four people and one record of each kind. */
export async function inCoreSite(
  browser: Browser,
  { role = 'admin', edition = 'enterprise', language = 'en-US' },
  visit: (page: Page, api: Api) => Promise<void>,
) {
  const { url, stop } = await startGatehouse(['--core', CORE_URL]);
  const admin = await connect(url);
  const { id } = await admin.post('/orgs/orgs/', { name: `Site ${randomUUID().slice(0, 6)}` });
  const context = await browser.newContext({ locale: language, baseURL: url });
  try {
    const api = admin.within(id);
    const people = await addPeople(api, url);
    const targets = await addInventory(api, people);
    await addTicket(api, (await connect(url, 'user')).within(id), people, targets);
    await addSession(api, people, targets);
    const page = await context.newPage();
    if (edition === 'enterprise') await showLicensedScreens(context);
    await page.goto(`/ui/?oid=${id}`);
    await submitLogin(page, role);
    await expect(page.getByRole('contentinfo')).toContainText('API v2.16.3');
    await settled(page);
    await visit(page, api);
  } finally {
    await context.close();
    await removeOrganisation(admin, id);
    await stop();
  }
}
