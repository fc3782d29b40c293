import { LONGEST_IDLE, MOST_READERS, ReaderPool } from './readerPool';

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

/** Its threads answer when the test says so. */
async function startPool() {
  const working = new Map<number, { url: string; finish(): void }>();
  const ended = [];
  let threads = 0;
  const pool = new ReaderPool(() => {
    const number = (threads += 1);
    const ask = (order: any): any =>
      order.kind === 'ping'
        ? Promise.resolve()
        : new Promise((resolve) => {
            expect(working.has(number)).toBe(false);
            working.set(number, { url: order.request.url, finish: () => resolve(working.delete(number)) });
          });
    return { ask, end: async () => void ended.push(number) };
  });
  await pool.add();
  return {
    ask: (url: string) => void pool.answer({ kind: 'request', request: { url } } as any),
    working: () => [...working.values()],
    threads: () => threads - ended.length,
  };
}

test('an idle server keeps two readers, and slow reads bring more, up to the limit', async () => {
  const pool = await startPool();
  await jest.advanceTimersByTimeAsync(10_000);
  expect(pool.threads()).toBe(2);
  for (let number = 0; number < 10; number += 1) pool.ask(`/slow/${number}`);
  await jest.advanceTimersByTimeAsync(10_000);
  expect([pool.threads(), pool.working().length]).toEqual([MOST_READERS, MOST_READERS]);
});

test('any number of the same slow read leave a thread for another, and are all answered in the end', async () => {
  const pool = await startPool();
  for (let number = 0; number < 10; number += 1) pool.ask('/slow');
  await jest.advanceTimersByTimeAsync(10_000);
  pool.ask('/quick');
  await jest.advanceTimersByTimeAsync(0);
  expect(pool.working().map(({ url }) => url)).toEqual(['/slow', '/slow', '/quick']);
  let answered = 0;
  for (let next = pool.working()[0]; next; next = pool.working()[0]) {
    next.finish();
    answered += 1;
    await jest.advanceTimersByTimeAsync(0);
  }
  expect(answered).toBe(11);
});

test('after a rush the idle readers end, but for two, and never one that is at work', async () => {
  const pool = await startPool();
  for (let number = 0; number < MOST_READERS; number += 1) pool.ask(`/slow/${number}`);
  await jest.advanceTimersByTimeAsync(3 * LONGEST_IDLE);
  expect(pool.threads()).toBe(MOST_READERS);
  const [last, ...others] = pool.working();
  for (const read of others) read.finish();
  await jest.advanceTimersByTimeAsync(3 * LONGEST_IDLE);
  expect(pool.threads()).toBe(3);
  last.finish();
  await jest.advanceTimersByTimeAsync(3 * LONGEST_IDLE);
  expect(pool.threads()).toBe(2);
  pool.ask('/quick');
  await jest.advanceTimersByTimeAsync(0);
  expect(pool.working()).toMatchObject([{ url: '/quick' }]);
});
