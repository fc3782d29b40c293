import { fireEvent, renderHook } from '@testing-library/react';
import { watchPresses } from './presses';
import { useOnce } from './useOnce';

let stop;
beforeEach(() => (stop = watchPresses()));
afterEach(() => stop());

/** How often the work runs when Enter is pressed at these times, each after the one before has been answered. */
async function runsFor(times: number[], { isDone = true, between = () => {} } = {}) {
  const once = renderHook(useOnce).result.current;
  const work = jest.fn(async () => isDone);
  for (const value of times) {
    fireEvent(
      document.body,
      Object.defineProperty(new KeyboardEvent('keydown', { key: 'Enter' }), 'timeStamp', { value }),
    );
    await once(work);
    between();
  }
  return work.mock.calls.length;
}

test('two quick presses are one', async () => expect(await runsFor([0, 200])).toBe(1));
test('a later press counts', async () => expect(await runsFor([0, 900])).toBe(2));
test('what failed can be tried again at once', async () => expect(await runsFor([0, 200], { isDone: false })).toBe(2));
test('a press after an edit counts', async () =>
  expect(await runsFor([0, 200], { between: () => void fireEvent.input(document.body) })).toBe(2));

test('a job that is under way does not start again, and holds up no other', () => {
  const once = renderHook(useOnce).result.current;
  const work = jest.fn(() => new Promise<boolean>(() => {}));
  for (const job of ['a', 'a', 'b']) void once(work, job);
  expect(work).toHaveBeenCalledTimes(2);
});
