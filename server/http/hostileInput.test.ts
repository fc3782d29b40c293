import { isResourceName, RESOURCES } from '@contract/endpoints';
import { createTestServer, type TestServer } from '@testing/server';
import { fillDemo } from '../demo';
import { MODELS } from '../domains';

const nestedDeeply = Array.from({ length: 40 }).reduce((inner) => ({ inner }), {});

const AWKWARD = [
  null,
  '',
  ' ',
  'x'.repeat(5000),
  "'; drop table users; --",
  '%_\\',
  '\0',
  '\ud800',
  '__proto__',
  'constructor',
  '/',
  -1,
  1e300,
  0.5,
  true,
  [],
  [null],
  [[]],
  [{}],
  {},
  nestedDeeply,
];

const collections = [...MODELS.values()].flatMap(({ name, rules }) =>
  rules && isResourceName(name) && !RESOURCES[name].path.includes(':') ? [RESOURCES[name].path] : [],
);

let server: TestServer;
beforeAll(async () => {
  server = await createTestServer();
  server.asSystem((context) => fillDemo(context, 'unused'));
});

test.each(collections)('%s answers awkward values in each field and filter without failing', async (path) => {
  const { admin } = server;
  const { actions } = (await admin.send('OPTIONS', path)).body;
  const [record] = (await admin.get(`${path}?limit=1&offset=1`)).results;
  const failures = [];
  const attempt = async (method: string, url: string, body?) => {
    const { status } = await admin.send(method, url, body);
    if (status >= 500 && status !== 501)
      failures.push([method, url.slice(0, 200), JSON.stringify(body)?.slice(0, 300)]);
  };
  for (const [name, { filter, read_only }] of Object.entries<any>({
    ...actions.GET,
    search: { filter: true, read_only: true },
  })) {
    for (const value of AWKWARD) {
      if (filter) await attempt('GET', `${path}?${new URLSearchParams({ [name]: String(value), limit: '1' })}`);
      if (read_only || !actions.POST) continue;
      await attempt('POST', path, { ...record, id: undefined, [name]: value });
      if (record) await attempt('PATCH', `${path}${record.id}/`, { [name]: value });
    }
  }
  expect(failures).toEqual([]);
});
