import { listen } from '@testing/bentCore';
import { CoreClient } from './client';
import { signIn } from './signIn';

const closing: (() => void)[] = [];
afterEach(() => closing.splice(0).forEach((close) => close()));

async function clientOf(handle) {
  const { url, close } = await listen(handle);
  closing.push(close);
  return new CoreClient(url, { pageSize: 4, waits: [1, 1] });
}

/** `change` runs before each answer, with the number of the request. */
function serving(ids: number[], change: (request: number, response) => unknown = () => undefined) {
  let count = 0;
  return clientOf((request, response) => {
    change((count += 1), response);
    if (response.destroyed || response.writableEnded) return;
    const query = new URL(request.url, 'http://core').searchParams;
    const rows = ids.map((id) => ({ id }));
    const offset = Number(query.get('offset'));
    const page = { count: rows.length, results: rows.slice(offset, offset + Number(query.get('limit'))) };
    response.end(JSON.stringify(query.has('limit') ? page : rows));
  });
}

const upTo = (count: number) => Array.from({ length: count }, (_, index) => index + 1);
const idsFrom = async (client: CoreClient) => (await client.list<{ id: number }>('/rows/')).map(({ id }) => id);

test.each([0, 1, 4, 5, 7, 13])('a list of %i rows is read whole', async (count) => {
  expect(await idsFrom(await serving(upTo(count)))).toEqual(upTo(count));
});

test.each([
  ['an earlier row goes', (ids) => ids.shift()],
  ['an earlier row comes', (ids) => ids.unshift(99)],
  ['an earlier row goes and a later one comes, so that the count stays', (ids) => ids.push(ids.shift() + 100)],
])('no row is lost or repeated when %s between two pages', async (_, shift) => {
  const ids = upTo(10);
  expect(await idsFrom(await serving(ids, (request) => request === 2 && shift(ids)))).toEqual(ids);
});

test('a list whose order changes with each request is read in one answer', async () => {
  const ids = upTo(10);
  const read = await idsFrom(await serving(ids, () => ids.reverse()));
  expect(read.sort((left, right) => left - right)).toEqual(upTo(10));
});

test('a broken connection and a busy core are tried again, but not for ever', async () => {
  const flaky = await serving(upTo(6), (request, response) => {
    if (request === 2) response.destroy();
    if (request === 3) response.writeHead(502).end();
  });
  expect(await idsFrom(flaky)).toEqual(upTo(6));
  const dead = await serving(upTo(6), (request, response) => request > 1 && response.destroy());
  await expect(idsFrom(dead)).rejects.toThrow('reading /rows/ failed: the connection failed');
});

const credentials = {
  username: 'admin',
  token: 'secret-token',
  password: async () => 'x',
  code: async () => undefined,
};

test('a redirect is not followed, whether it comes first or later', async () => {
  const reached: string[] = [];
  const other = await clientOf((request, response) => response.end(String(reached.push(request.url))));
  const moved = await clientOf((request, response) =>
    response.writeHead(307, { location: other.origin + request.url }).end(),
  );
  await expect(signIn(moved, credentials)).rejects.toThrow(`it redirects to ${other.origin}`);
  await expect(moved.list('/rows/')).rejects.toThrow('status 307');
  expect(reached).toEqual([]);
});

test.each([
  ['<html>Welcome</html>', 'does not answer as a JumpServer core'],
  ['{"data":{"XPACK_ENABLED":true,"GATEHOUSE":{}}}', 'a Gatehouse with its own data'],
])('what answers %s gets no credentials', async (body, message) => {
  const seen: unknown[] = [];
  const client = await clientOf((request, response) => {
    seen.push([request.method, request.headers.authorization]);
    response.end(body);
  });
  await expect(signIn(client, credentials)).rejects.toThrow(message);
  expect(seen).toEqual([['GET', undefined]]);
});
