import { readdirSync, readFileSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { isResourceName, RESOURCES } from '@contract/endpoints';
import { createTestServer, newAsset, newUser, PASSWORD, type TestServer } from '@testing/server';
import { fillDemo } from '../demo';
import { MODELS, ROUTES } from '../domains';
import { registerConsole } from './consoleFiles';
import { createHttpServer } from './server';

// The classes of attack that no one domain owns. docs/testing.md names the test of every class.

let server: TestServer;
beforeAll(async () => {
  server = await createTestServer();
  server.services.dialOnly = [];
  server.asSystem((context) => fillDemo(context, PASSWORD));
});

test("no parameter of any list adds a row to what an organisation's admin sees without it", async () => {
  const { id: elsewhere } = await server.admin.post('/orgs/orgs/', { name: 'Elsewhere' });
  await server.admin.in(elsewhere).post('/users/users/', newUser('stranger', { org_roles: ['Admin'] }));
  const stranger = (await server.signIn('stranger')).in(elsewhere);
  const foreign = '00000000-0000-0000-0000-000000000002';
  let compared = 0;
  for (const model of MODELS.values()) {
    if (!model.rules || !isResourceName(model.name) || RESOURCES[model.name].path.includes(':')) continue;
    const { path } = RESOURCES[model.name];
    const own = await stranger.send('GET', path);
    if (own.status !== 200) continue;
    const visible = own.body.map(({ id }) => id);
    const filters = Object.keys(model.fields).filter((name) => model.fields[name].options.filter);
    const keys = [...filters, ...Object.keys(model.filters ?? {}), ...(model.modifiers ?? []), 'search', 'ids', 'spm'];
    for (const query of keys.flatMap((key) => [`${key}=1`, `${key}__not=${foreign}`])) {
      const { status, body } = await stranger.send('GET', `${path}?limit=100&${query}`);
      if (status !== 200) continue;
      compared += 1;
      const added = body.results.filter(({ id }) => !visible.includes(id));
      expect([path, query, added, body.count <= visible.length]).toEqual([path, query, [], true]);
    }
  }
  expect(compared).toBeGreaterThan(300);
});

test('no secret of any model is a filter, a sort, a search or part of a text index', () => {
  const secrets = [...MODELS.values()].flatMap((model) =>
    Object.entries(model.fields).flatMap(([name, field]) => (field.secret ? [{ model, name, field }] : [])),
  );
  expect(secrets.length).toBeGreaterThan(10);
  const exposed = secrets.filter(
    ({ model, name, field: { options } }) =>
      options.filter || options.order || model.filters?.[name] || [model.search, model.textIndex].flat().includes(name),
  );
  expect(exposed.map(({ model, name }) => `${model.name}.${name}`)).toEqual([]);
});

test('no part of any address reaches a file outside its folder', async () => {
  const { folder } = server.services;
  await mkdir(join(folder, 'console/bundles'), { recursive: true });
  await writeFile(join(folder, 'console/index.html'), 'the page');
  for (const name of ['planted', 'planted.log', 'planted.cast']) await writeFile(join(folder, name), 'out of bounds');
  const files = createHttpServer();
  await registerConsole(files, join(folder, 'console'));
  const ways = ['..%2Fplanted', '..%2F..%2Fplanted', '%2e%2e%5cplanted', encodeURIComponent(join(folder, 'planted'))];
  const answers = [];
  for (const way of ways) {
    for (const base of ['/ui/', '/ui/bundles/']) answers.push((await files.inject(base + way)).body);
    for (const { method, path } of ROUTES) {
      if (method === 'GET' && path.includes(':'))
        answers.push((await server.admin.send(method, path.replace(/:\w+/g, way))).body);
    }
  }
  expect(answers).toContain('the page');
  expect(JSON.stringify(answers)).not.toContain('out of bounds');
});

test("a user's text is never taken for a template", async () => {
  const platform = '{{value}} $t(error.internal) ${1+1}';
  const { body } = await server.admin.send('POST', '/assets/assets/', newAsset('web', { platform }));
  expect(body.platform).toEqual([`"${platform}" does not exist in this organisation.`]);
});

test('the server starts no program but itself, evaluates no text, and draws no predictable random number', () => {
  const read = (name: string) => readFileSync(join(__dirname, '..', name), 'utf8');
  const sources = readdirSync(join(__dirname, '..'), { recursive: true, encoding: 'utf8' }).filter((name) =>
    /(?<!\.test)\.ts$/.test(name),
  );
  expect(sources.length).toBeGreaterThan(100);
  expect(sources.filter((name) => /\beval\(|new Function\(|Math\.random/.test(read(name)))).toEqual([]);
  // A scheduled backup is `gatehouse backup`, with arguments from the command line alone and through no shell.
  expect(sources.filter((name) => read(name).includes('child_process'))).toEqual(['domains/backups/files.ts']);
  expect(read('domains/backups/files.ts').match(/.*child_process.*|spawn\(.*?,|shell/g)).toEqual([
    "import { spawn } from 'node:child_process';",
    'spawn(process.execPath,',
  ]);
});
