import type { BrowserContext } from '@playwright/test';
import type { Api } from './gatehouse';

/**
 * The console keeps organisations, tickets, accounts and remote apps for licensed sites, while every core serves their
 * API. So the browser is told of a licence, and those screens meet the core too. The add-on's own lists are empty.
 */
export async function showLicensedScreens(context: BrowserContext) {
  await context.route('**/api/v1/settings/public/', async (route) => {
    const { data } = await (await route.fetch()).json();
    await route.fulfill({ json: { data: { ...data, XPACK_ENABLED: true, XPACK_LICENSE_IS_VALID: true } } });
  });
  await context.route(/\/api\/v1\/xpack\/.*[?&]limit=/, (route) =>
    route.fulfill({ json: { count: 0, next: null, previous: null, results: [] } }),
  );
  await context.route('**/api/v1/xpack/license/detail', (route) =>
    route.fulfill({ json: { corporation: 'Browser tests', date_expired: '2099-01-01' } }),
  );
}

/** In an order in which nothing is still in use when its turn comes. */
const COLLECTIONS = [
  '/perms/asset-permissions/',
  '/perms/application-permissions/',
  '/acls/login-asset-acls/',
  '/applications/applications/',
  '/assets/assets/',
  '/assets/system-users/',
  '/assets/gateways/',
  '/assets/domains/',
  '/assets/labels/',
  '/assets/cmd-filters/',
  '/users/groups/',
];

async function removeAll(api: Api, collection: string) {
  const ids = (await api.get(collection)).map(({ id }) => id);
  if (ids.length === 0) return;
  const { spm } = await api.post('/common/resources/cache/', { resources: ids });
  await api.delete(`${collection}?spm=${spm}`);
}

/** A core outlives the run, and deletes only an empty organisation. */
export async function removeOrganisation(admin: Api, id: string) {
  const api = admin.within(id);
  const { id: me } = await admin.get('/users/profile/');
  for (const ticket of await api.get(`/tickets/tickets/?status=open&assignees__id=${me}`))
    if (ticket.org_id === id) await api.put(`/tickets/tickets/${ticket.id}/reject/`);
  for (const collection of COLLECTIONS) await removeAll(api, collection);
  const nodes = (await api.get('/assets/nodes/')).filter(({ key }) => key.includes(':'));
  for (const node of nodes.sort((a, b) => b.key.length - a.key.length)) await api.delete(`/assets/nodes/${node.id}/`);
  for (const user of await api.get('/users/users/'))
    await (user.id === me
      ? api.post(`/users/users/${me}/remove/`)
      : admin.within('ROOT').delete(`/users/users/${user.id}/`));
  await admin.delete(`/orgs/orgs/${id}/`);
}
