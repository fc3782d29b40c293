import { type StartedStore, startStore, tapRequests } from '@testing/console';
import { operationApi } from './operationApi';
import { resourceApi } from './resourceApi';

const { list } = resourceApi('groups');
const answer = (status: number, body: object = []) => Promise.resolve(Response.json(body, { status }));
const FAILURES = {
  'no answer': () => Promise.reject(new TypeError('offline')),
  "a proxy's own page": () => Promise.resolve(new Response('<h1>Sign in to the Wi-Fi</h1>')),
  ...Object.fromEntries([409, 429, 500, 502, 503, 504].map((status) => [status, () => answer(status)])),
};

let app: StartedStore;
beforeAll(async () => void (app = await startStore()));
beforeEach(() => jest.useFakeTimers());

async function settled(work: Promise<unknown>) {
  const outcome = work.catch((error) => error);
  await jest.advanceTimersByTimeAsync(25_000);
  return outcome;
}

test.each(Object.keys(FAILURES))('a read is tried again after %s', async (kind) => {
  const requests = tapRequests(() => (requests.length < 3 ? FAILURES[kind]() : answer(200, [{ id: 'a' }])));
  expect(await settled(app.send(list, { retries: 2 }))).toMatchObject({ results: [{ id: 'a' }] });
});

test.each([400, 403, 404, 501])('a %s is final', async (status) => {
  const requests = tapRequests(() => answer(status));
  expect(await settled(app.send(list, { retries: 5 }))).toMatchObject({ status });
  expect(requests).toHaveLength(1);
});

test('a read is tried once unless it asks for more', async () => {
  const requests = tapRequests(() => answer(503));
  await settled(app.send(list));
  expect(requests).toHaveLength(1);
});

test('the waits double up to five seconds, and a screen gets one toast at the end', async () => {
  const times: number[] = [];
  tapRequests(() => (times.push(Date.now()), answer(503)));
  await settled(app.store.dispatch(list.initiate({ retries: 6 }, { subscribe: false })));
  expect(times.slice(1).map((time, index) => time - times[index])).toEqual([500, 1000, 2000, 4000, 5000, 5000]);
  expect(app.store.getState().notices).toMatchObject([{ error: { status: 503 } }]);
});

test.each(['inviteUsers', 'runTask'] as const)('the write %s is sent once, whatever it asks', async (operation) => {
  const requests = tapRequests(() => answer(502));
  const writing = app.send(operationApi(operation), { parameters: { id: 'a' }, retries: 5 });
  expect(await settled(writing)).toMatchObject({ status: 502, isInDoubt: true });
  expect(requests).toHaveLength(1);
});

test('stopping ends the wait, and nothing more is asked', async () => {
  const requests = tapRequests(() => answer(503));
  const stopper = new AbortController();
  const outcome = app.send(list, { retries: 5 }, stopper.signal).catch((error) => error);
  await jest.advanceTimersByTimeAsync(100);
  stopper.abort();
  expect(await outcome).toBe(stopper.signal.reason);
  await jest.advanceTimersByTimeAsync(20_000);
  expect(requests).toHaveLength(1);
});
