import { randomBytes } from 'node:crypto';
import { createTestServer, type TestServer } from '@testing/server';
import { createServices } from '../installation';
import { Vault } from '../storage/vault';
import { registerApi } from './api';
import { limitRate } from './limits';
import { createHttpServer } from './server';

let server: TestServer;
beforeAll(async () => (server = await createTestServer()));

const nested = (depth: number) => `${'{"meta":'.repeat(depth)}1${'}'.repeat(depth)}`;
const padded = (megabytes: number) => JSON.stringify({ comment: 'x'.repeat(megabytes * 1024 * 1024) });

test.each([
  ['a body', 'POST /assets/assets/', () => padded(10), 413, 'larger than 10 MB'],
  ['a body before sign-in', 'POST /authentication/auth/', () => padded(1), 413, 'larger than 1 MB'],
  ['nesting', 'POST /assets/platforms/', () => nested(33), 400, 'more than 32 levels'],
  ['nesting, by far', 'POST /assets/platforms/', () => nested(500_000), 400, 'more than 32 levels'],
  ['a bulk write', 'POST /assets/assets/', () => JSON.stringify(Array(10_001).fill({})), 400, 'at most 10000 records'],
  ['a page', 'GET /assets/assets/?limit=10001', () => undefined, 400, 'from 1 to 10000'],
  [
    'a selection',
    'POST /common/resources/cache/',
    () => JSON.stringify({ resources: Array(10_001).fill('a') }),
    400,
    '10000',
  ],
  ['a search', `GET /assets/assets/?search=${'a+'.repeat(21)}`, () => undefined, 400, 'at most 20'],
  ['a search term', `GET /assets/assets/?search=${'a'.repeat(1001)}`, () => undefined, 400, '1000 characters'],
  ['a sort', `GET /assets/assets/?order=${'ip,'.repeat(2500)}ip`, () => undefined, 400, 'cannot be sorted'],
])('%s beyond its limit is refused with the limit named', async (_, call, body, status, message) => {
  const [method, path] = call.split(' ');
  const answer = await server.admin.with({ 'content-type': 'application/json' }).send(method, path, body());
  expect([answer.status, JSON.stringify(answer.body)]).toEqual([status, expect.stringContaining(message)]);
});

test('a body at the limit of nesting is taken', async () => {
  await server.admin.post('/assets/platforms/', { name: 'Deep', base: 'Linux', meta: JSON.parse(nested(31)) });
});

test('each address has an allowance, and a smaller one for attempts to sign in, which a forged header does not renew', async () => {
  const http = createHttpServer();
  await registerApi(http, createServices({ ...server.services, vault: new Vault(randomBytes(32)) }));
  await limitRate(http, 40);
  const statuses = async (count: number, method, path: string, remoteAddress = '192.0.2.1') => {
    const answers = [];
    for (let index = 0; index < count; index += 1) {
      const headers = { 'accept-language': 'en', 'x-forwarded-for': `198.51.100.${index}` };
      answers.push(await http.inject({ method, url: `/api/v1/${path}`, remoteAddress, headers }));
    }
    return answers;
  };
  expect((await statuses(3, 'POST', 'authentication/auth/')).map(({ statusCode }) => statusCode)).toEqual([
    400, 400, 429,
  ]);
  const answers = await statuses(41, 'GET', 'health/');
  expect(answers.map(({ statusCode }) => statusCode)).toEqual([...Array(40).fill(200), 429]);
  expect(answers[40].json().detail).toMatch(/more than 40 .* Try again in \d+ s/);
  expect(Number(answers[40].headers['retry-after'])).toBeGreaterThan(0);
  expect((await statuses(1, 'GET', 'health/', '192.0.2.2'))[0].statusCode).toBe(200);
});
