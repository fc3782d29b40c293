import { createTestServer, type TestServer } from '@testing/server';
import { DOMAINS, ROUTES } from '../domains';
import { forbidden } from '../engine/requests/errors';
import { signedIn } from '../engine/requests/rules';
import { defineWrite, pack, unpack } from '../engine/work/writes';
import { Secret } from '../storage/vault';

const addLabel = (context, value: string) => context.records('labels').create({ name: 'site', value }).value;
const listed = defineWrite('listed', (context, value: string) => {
  const made = addLabel(context, value);
  if (value === 'refused') throw forbidden('No');
  return made;
});
const route = (name: string, handler) => ({ method: 'GET', path: `/api/v1/${name}/`, rule: signedIn, ...handler });
const asking = (write) => ({
  thread: 'main',
  prepare: (context) => write(context, context.request.query.value),
  run: (_, made) => made,
});

let server: TestServer;
beforeAll(async () => {
  const routes = [
    ...ROUTES,
    route('reader', { run: (context) => addLabel(context, 'reader') }),
    route('main', { thread: 'main', run: (context) => addLabel(context, 'main') }),
    route('listed', asking(listed)),
    route('unlisted', asking(defineWrite('unlisted', addLabel))),
  ];
  (DOMAINS.find(({ writes }) => writes).writes as any[]).push(listed);
  server = await createTestServer({ routes } as any);
  server.http.log.level = 'silent';
});
afterAll(() => server.close());

const values = async () => (await server.admin.get('/assets/labels/')).map(({ value }) => value);

test('a read that writes starts again in the writer, once', async () => {
  expect(await server.admin.get('/reader/')).toBe('reader');
  expect(await values()).toEqual(['reader']);
});

test('the main thread cannot write, but can ask for a listed write, with its caller and scope', async () => {
  const other = await server.admin.post('/orgs/orgs/', { name: 'Other' });
  const admin = server.admin.in(other.id);
  const statusOf = async (path: string) => (await admin.send('GET', path)).status;
  expect(await statusOf('/main/')).toBe(500);
  expect(await statusOf('/unlisted/?value=unlisted')).toBe(500);
  expect(await statusOf('/listed/?value=refused')).toBe(403);
  expect(await admin.get('/listed/?value=kept')).toBe('kept');
  expect(await admin.get('/assets/labels/')).toMatchObject([{ value: 'kept' }]);
  const [entry] = await admin.get('/audits/operate-logs/?search=kept');
  expect(entry.user).toBe('Administrator(admin)');
});

test("a write's data keeps its secrets", () => {
  const { password, text } = unpack<any>(pack({ password: Secret.of('hush'), text: '[secret]' }));
  expect([password.reveal(), JSON.stringify(password), text]).toEqual(['hush', '"[secret]"', '[secret]']);
});

test('no two writes share a name', () => {
  const names = DOMAINS.flatMap(({ writes = [] }) => writes.map(({ id }) => id));
  expect(new Set(names).size).toBe(names.length);
});
