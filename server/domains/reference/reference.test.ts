import SwaggerParser from '@apidevtools/swagger-parser';
import { RESOURCES } from '@contract/endpoints';
import { browserOn, createTestServer, newUser, type TestServer } from '@testing/server';
import { MODELS, ROUTES } from '..';
import { fillDemo } from '../../demo';

let server: TestServer;
let api;
beforeAll(async () => {
  server = await createTestServer();
  server.asSystem((context) => fillDemo(context, 'unused'));
  api = await server.admin.get('/api/swagger.json');
});
afterAll(() => server.close());

const validate = (description) =>
  SwaggerParser.validate(JSON.parse(JSON.stringify(description)), { resolve: { external: false } });

const operationsOf = ({ paths }): any[] => Object.values(paths).flatMap((path) => Object.values(path));

test('a validator accepts the description, and would not accept a broken one', async () => {
  await validate(api);
  await expect(validate({ ...api, paths: { '/x': { get: {} } } })).rejects.toThrow('responses');
  const ids = operationsOf(api).map(({ operationId }) => operationId);
  expect(ids.filter((id, place) => ids.indexOf(id) !== place)).toEqual([]);
});

test('a system admin is told of every call', () => {
  const missing = ROUTES.filter(
    ({ method, path, open }) => path.startsWith('/api/v1/') && !open && method !== 'OPTIONS',
  )
    .filter(({ method, path }) => !api.paths[path.replace(/:(\w+)/g, '{$1}')]?.[method.toLowerCase()])
    .map(({ method, path }) => `${method} ${path}`);
  expect(missing).toEqual([]);
});

test('it has fields, limits, filters, paging and the ways to sign in', async () => {
  const { paths, components }: any = await validate(api);
  const { get, post } = paths['/api/v1/assets/assets/'];
  expect(get.parameters.map(({ name }) => name)).toEqual(
    expect.arrayContaining(['limit', 'offset', 'order', 'search', 'hostname', 'is_active', 'X-JMS-ORG']),
  );
  expect(Object.keys(post.responses)).toEqual(['201', '400', '401', '403', '404', '429']);
  expect(components.schemas.AssetsInput).toMatchObject({
    required: expect.arrayContaining(['hostname', 'ip']),
    properties: { hostname: { type: 'string', maxLength: 128 }, nodes: { type: 'array' } },
  });
  expect(components.schemas.UsersInput.properties).toHaveProperty('password');
  expect(components.schemas.Users.properties).not.toHaveProperty('password');
  expect(paths['/api/v1/authentication/auth/'].post.security).toEqual([]);
  expect(paths['/api/v1/prometheus/metrics/'].get.security).toContainEqual({ metricsToken: [] });
});

function misfits(value, schema, place: string): string[] {
  if (!schema) return [`${place} is not described`];
  if (!schema.type) return [];
  if (value === null) return schema.nullable ? [] : [`${place} is null`];
  const type = Array.isArray(value) ? 'array' : typeof value;
  if (type !== schema.type && !(schema.type === 'integer' && Number.isInteger(value))) return [`${place} is ${type}`];
  if (type === 'array') return value.flatMap((item) => misfits(item, schema.items, `${place}[]`));
  if (type !== 'object') return [];
  return Object.entries(value).flatMap(([name, part]) =>
    misfits(part, schema.properties[name] ?? (schema.additionalProperties && {}), `${place}.${name}`),
  );
}

test("the sample data's rows are as described", async () => {
  const found = [];
  let rowCount = 0;
  for (const { name, rules } of MODELS.values()) {
    if (!rules || RESOURCES[name].path.includes(':')) continue;
    const { body } = await server.admin.send('GET', `${RESOURCES[name].path}?limit=20`);
    const schema = api.components.schemas[name[0].toUpperCase() + name.slice(1)];
    for (const row of body.results ?? []) found.push(...misfits(row, schema, name));
    rowCount += body.results?.length ?? 0;
  }
  expect([...new Set(found)]).toEqual([]);
  expect(rowCount).toBeGreaterThan(200);
});

test('a user is told only of what they may call, in their language', async () => {
  await server.admin.post('/users/users/', newUser('reader'));
  const own = await (await server.signIn('reader')).with({ 'accept-language': 'zh' }).get('/api/swagger.json');
  await validate(own);
  expect(own.paths).toHaveProperty(['/api/v1/users/profile/']);
  expect(own.paths).not.toHaveProperty(['/api/v1/users/users/']);
  expect(own.components.schemas).not.toHaveProperty('Users');
  expect(own.info.description).toContain('接口');
});

test('the page lists every call, needs no script, inline style or other site, and has no dead link', async () => {
  const browser = browserOn(server);
  expect((await browser.send('GET', '/api/docs/')).headers.location).toContain('/core/auth/login/?next=');
  const page = await server.admin.get('/api/docs/');
  expect(page.match(/<details>/g)).toHaveLength(operationsOf(api).length);
  expect(page).not.toMatch(/<script|<style| style=|(src|href)="(https?:)?\/\//);
  const targets = new Set([...page.matchAll(/href="#([^"]+)"/g)].map(([, id]) => id));
  expect([...targets].filter((id) => !page.includes(`id="${id}"`))).toEqual([]);
});
