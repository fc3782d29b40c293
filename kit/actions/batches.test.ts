import { runInBatches } from './batches';

const items = Array.from({ length: 450 }, (_, index) => index);
const run = (work, stopper = new AbortController()) =>
  runInBatches(items, work, { signal: stopper.signal, onProgress() {} });

test('rows that are refused are named, and hold back no other', async () => {
  const written = [];
  const { done, failures, waiting } = await run((batch) => {
    if (batch.includes(7) || batch.includes(301)) throw { status: 400, body: {} };
    written.push(...batch);
  });
  expect(failures.map(({ item }) => item)).toEqual([7, 301]);
  expect(written).toEqual(items.filter((item) => item !== 7 && item !== 301));
  expect([done, waiting]).toEqual([written, []]);
});

test('a lost connection ends the run, and what a call had finished is not sent again', async () => {
  const { done, failures, waiting } = await run((batch) => {
    if (batch[0] === 100) throw { status: 'network', done: 50 };
  });
  expect([done.length, failures.length, waiting.length]).toEqual([150, 50, 250]);
});

test('stopping lets the batch under way finish', async () => {
  const stopper = new AbortController();
  const { done, waiting } = await run((batch) => batch[0] === 100 && stopper.abort(), stopper);
  expect([done.length, waiting.length]).toEqual([200, 250]);
});
