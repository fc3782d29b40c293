import { type StartedStore, startStore, tapRequests } from '@testing/console';
import { api } from './api';
import { KEEP_ALIVE_DELAY, REQUEST_TIMEOUT } from './baseQuery';
import { readCookie } from './browser/cookies';
import { operationApi } from './operationApi';
import { resourceApi } from './resourceApi';
import { LONGEST_DELAY } from './retry';

const answer = (status: number, body: object = {}) => Promise.resolve(Response.json(body, { status }));

let app: StartedStore;
beforeEach(async () => {
  history.replaceState(null, '', '/ui/');
  app = await startStore();
});

const state = () => app.store.getState();

test('each request carries the CSRF token, the zone and the organisation, and an oid in the address wins', async () => {
  const requests = tapRequests();
  await app.send(resourceApi('groups').list);
  history.replaceState(null, '', '/ui/?oid=root');
  await app.send(resourceApi('groups').list);
  expect(requests[0].headers.get('X-CSRFToken')).toBe(readCookie('csrftoken'));
  expect(requests[0].headers.get('X-TZ')).toBe(Intl.DateTimeFormat().resolvedOptions().timeZone);
  expect(requests.map(({ headers }) => headers.get('X-JMS-ORG'))).toEqual([
    '00000000-0000-0000-0000-000000000002',
    '00000000-0000-0000-0000-000000000000',
  ]);
});

test("a screen's failed read raises a notice, and whoever sends reports for themselves", async () => {
  tapRequests(() => answer(409));
  await expect(app.send(resourceApi('groups').create, { body: {} })).rejects.toMatchObject({ status: 409 });
  await expect(app.send(resourceApi('groups').list)).rejects.toMatchObject({ status: 409 });
  expect(state().notices).toEqual([]);
  await app.store.dispatch(resourceApi('groups').list.initiate({}));
  expect(state().notices).toMatchObject([{ intent: 'error', error: { status: 409 } }]);
});

test('a 401 asks to sign in again without a toast, and on the profile it leaves at once', async () => {
  tapRequests(() => answer(401));
  await app.send(resourceApi('groups').list).catch(() => {});
  expect([state().viewer.signIn, state().notices]).toEqual(['expired', []]);
  await app.send(operationApi('profile')).catch(() => {});
  expect(state().viewer.signIn).toBe('missing');
});

test("no answer, and a proxy's error page, are errors of their own", async () => {
  tapRequests(({ method }) =>
    method === 'GET'
      ? Promise.reject(new TypeError('offline'))
      : Promise.resolve(new Response('<h1>Bad gateway</h1>', { status: 502 })),
  );
  await expect(app.send(resourceApi('groups').list)).rejects.toEqual({ status: 'network' });
  await expect(app.send(resourceApi('groups').create, { body: {} })).rejects.toEqual({ status: 502, isInDoubt: true });
});

describe('timers', () => {
  beforeEach(() => jest.useFakeTimers());

  test('a request gives up after 60 seconds', async () => {
    tapRequests(
      ({ signal }) => new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason))),
    );
    const outcome = jest.fn();
    app.send(resourceApi('groups').list).catch(outcome);
    await jest.advanceTimersByTimeAsync(REQUEST_TIMEOUT - 1);
    expect(outcome).not.toHaveBeenCalled();
    await jest.advanceTimersByTimeAsync(2);
    expect(outcome).toHaveBeenCalledWith({ status: 'timeout' });
  });

  test('one keep-alive follows 30 seconds after the last other answer', async () => {
    const requests = tapRequests(() => answer(200, []));
    const pings = () => requests.filter(({ url }) => url.pathname.endsWith('/profile/')).length;
    for (let burst = 0; burst < 2; burst += 1) {
      void app.send(resourceApi('groups').list);
      await jest.advanceTimersByTimeAsync(KEEP_ALIVE_DELAY - 1000);
    }
    expect(pings()).toBe(0);
    await jest.advanceTimersByTimeAsync(10 * KEEP_ALIVE_DELAY);
    expect(pings()).toBe(1);
  });

  test('a tree that is being rebuilt is asked for again, with no toast', async () => {
    const statuses = [409, 503, 200];
    tapRequests(() => answer(statuses.shift() ?? 200, ['tree']));
    const read = app.store.dispatch(api.endpoints.read.initiate({ operation: 'nodeTree', retries: 20 }));
    await jest.advanceTimersByTimeAsync(2 * LONGEST_DELAY);
    expect([(await read).data, state().notices]).toEqual([['tree'], []]);
  });
});
