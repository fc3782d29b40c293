import { DEFAULT_ORGANISATION_ID } from '@contract/identity/identity';
import { server, signIn, tapRequests } from '@testing/console';
import { writeCookie } from './browser/cookies';
import { askEarly } from './earlyRequests';
import { refreshViewer, startUp } from './startUp';
import { createStore } from './store';

afterEach(() => jest.restoreAllMocks());

const pathsOf = (seen) => seen.map(({ url }) => url.pathname).sort();
const BOTH = ['/api/v1/settings/public/', '/api/v1/users/profile/'];

test('the guard takes the answers that the page asked for, once', async () => {
  await signIn();
  writeCookie('X-JMS-ORG', DEFAULT_ORGANISATION_ID);
  const seen = tapRequests();
  askEarly();
  const store = createStore();
  await store.dispatch(startUp());
  expect(store.getState().viewer.current.profile.username).toBe('admin');
  expect(pathsOf(seen)).toEqual(BOTH);
  await store.dispatch(refreshViewer());
  expect(pathsOf(seen.slice(2))).toEqual(BOTH);
});

test('a profile that was asked for in another organisation is never used', async () => {
  const other = await server.admin.post('/orgs/orgs/', { name: 'Other' });
  await signIn();
  writeCookie('X-JMS-ORG', other.id);
  askEarly();
  // Another tab switches meanwhile.
  writeCookie('X-JMS-ORG', DEFAULT_ORGANISATION_ID);
  const seen = tapRequests();
  await createStore().dispatch(startUp());
  expect(seen.map(({ url, headers }) => [url.pathname, headers.get('X-JMS-ORG')])).toEqual([
    [BOTH[1], DEFAULT_ORGANISATION_ID],
  ]);
  expect(window.earlyAnswers).toBeUndefined();
});
