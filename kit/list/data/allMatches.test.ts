import { Incomplete } from '@store/paging';
import { server, startStore, tapRequests } from '@testing/console';
import { readExactly } from './allMatches';

const LABELS = '/assets/labels/';

let send;
let ids: string[];
beforeAll(async () => {
  send = (await startStore()).send;
  const labels = Array.from({ length: 620 }, (_, index) => ({ name: index < 600 ? 'rack' : 'row', value: `${index}` }));
  ids = (await server.admin.post(LABELS, labels)).map(({ id }) => id);
});

const read = async (parameters, count: number) =>
  (await readExactly(send, { resource: 'labels', parameters }, count, { signal: new AbortController().signal }))
    .map(({ id }) => id)
    .sort();

test('it reads the matches on every page, and no other row', async () => {
  expect(await read({ name: 'rack' }, 600)).toEqual(ids.slice(0, 600).sort());
  expect(await read({ ids: ids.slice(60).join(',') }, 560)).toEqual(ids.slice(60).sort());
});

test('a gateway that fails once costs only a retry', async () => {
  const requests = tapRequests(() =>
    requests.length === 2 ? Promise.resolve(new Response('Bad gateway', { status: 502 })) : undefined,
  );
  expect(await read({ name: 'rack' }, 600)).toHaveLength(600);
  expect(requests).toHaveLength(3);
});

test.each([
  ['more', { name: 'rack' }, 599],
  ['fewer', { name: 'rack' }, 601],
  ['no', { name: 'gone' }, 20],
])('with %s matches than the user saw, nothing is selected', (_, parameters, count) =>
  expect(read(parameters, count)).rejects.toBeInstanceOf(Incomplete),
);
