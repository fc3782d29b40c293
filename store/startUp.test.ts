import { ROOT_ORGANISATION_ID } from '@contract/identity/identity';
import { PASSWORD, server, startStore, tapRequests } from '@testing/console';
import { eventually } from '@testing/server';
import { readCookie, writeCookie } from './browser/cookies';
import { preferencesChanged } from './preferences';
import { resourceApi } from './resourceApi';
import { refreshViewer, startUp, switchArea, switchOrganisation } from './startUp';
import { createStore } from './store';

let north;
let south;
beforeAll(async () => {
  [north, south] = await server.admin.post('/orgs/orgs/', [{ name: 'North' }, { name: 'South' }]);
  const add = (username: string, org_roles: string[]) =>
    server.admin
      .in(north.id)
      .post('/users/users/', {
        name: username,
        username,
        email: `${username}@example.test`,
        password: PASSWORD,
        org_roles,
      });
  await add('plain', ['User']);
  await server.admin.post('/orgs/org-member-relation/', {
    org: south.id,
    user: (await add('mixed', ['Admin'])).id,
    role: 'Auditor',
  });
});
beforeEach(() => {
  localStorage.clear();
  sessionStorage.clear();
});

const view = ({ getState }) => [getState().viewer.current.organisation?.name, getState().viewer.current.role];

test('without the CSRF cookie it goes to the login page, and asks the server nothing', async () => {
  const requests = tapRequests();
  const store = createStore();
  await store.dispatch(startUp());
  expect([store.getState().viewer, requests]).toEqual([{ signIn: 'missing' }, []]);
});

test.each([
  ['admin', 'Default', 146],
  ['mixed', 'North', 18],
  ['plain', undefined, 1],
])('%s starts in %s as %i', async (username, ...expected) => {
  expect(view((await startStore(username)).store)).toEqual(expected);
});

test('a stale organisation and a role that is too high are repaired', async () => {
  const gone = '3f0c6e1a-0000-4000-8000-00000000dead';
  localStorage.setItem('jms_current_org_mixed', JSON.stringify({ id: gone }));
  localStorage.setItem('jms_current_role_mixed', '146');
  writeCookie('X-JMS-ORG', gone);
  expect(view((await startStore('mixed')).store)).toEqual(['North', 18]);
  expect([readCookie('X-JMS-ORG'), localStorage.getItem('jms_current_role_mixed')]).toEqual([north.id, '18']);
});

test("the tab's own organisation wins over the one that another tab stored", async () => {
  sessionStorage.setItem('jms_current_org_mixed', JSON.stringify(south));
  localStorage.setItem('jms_current_org_mixed', JSON.stringify(north));
  expect(view((await startStore('mixed')).store)).toEqual(['South', 2]);
});

test('a switch takes the role held in the new organisation, and drops what was loaded', async () => {
  const { store, watch } = await startStore('mixed');
  await watch('groups');
  await store.dispatch(switchOrganisation(south.id));
  expect([...view(store), store.getState().api.queries]).toEqual(['South', 2, {}]);
  await store.dispatch(switchArea('user'));
  expect(view(store)).toEqual(['South', 1]);
  expect(view((await startStore('mixed')).store)).toEqual(['South', 1]);
});

test('a change of language is stored, and metadata comes again in the new one', async () => {
  const { store } = await startStore();
  const { metadata } = resourceApi('assets');
  await store.dispatch(metadata.initiate({}));
  store.dispatch(preferencesChanged({ language: 'cn' }));
  expect((await store.dispatch(metadata.initiate({}))).data.actions.GET.hostname.label).toBe('主机名');
  expect([localStorage.getItem('lang'), readCookie('django_language')]).toEqual(['cn', 'zh-hans']);
});

test('a change of language renames the root organisation', async () => {
  const { store } = await startStore();
  await store.dispatch(switchOrganisation(ROOT_ORGANISATION_ID));
  expect(view(store)).toEqual(['All organisations', 146]);
  store.dispatch(preferencesChanged({ language: 'cn' }));
  await eventually(() => expect(view(store)).toEqual(['全部组织', 146]));
});

test('a slow refresh does not undo a switch that overtook it', async () => {
  const { store } = await startStore('mixed');
  let release;
  const held = new Promise((resolve) => (release = resolve));
  tapRequests((request, send) =>
    request.url.includes('/profile/') && request.headers.get('X-JMS-ORG') === north.id
      ? held.then(() => send(request))
      : undefined,
  );
  const refresh = Promise.allSettled([store.dispatch(refreshViewer())]);
  await store.dispatch(switchOrganisation(south.id));
  release();
  await refresh;
  expect(view(store)).toEqual(['South', 2]);
});
