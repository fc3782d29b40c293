import { utils } from 'ssh2';
import { CLEARING } from '@contract/api/metadata';
import { createTestServer, newUser, type TestServer } from '@testing/server';
import { generateKeyPair } from '../../adapters/sshKeys';
import { Vault } from '../../storage/vault';
import { MOST_KEYS } from './publicKeys';

const KEYS = '/gatehouse/public-keys/';

let server: TestServer;

beforeAll(async () => {
  server = await createTestServer();
});
afterAll(() => server.close());

async function person(username: string) {
  const { id } = await server.admin.post('/users/users/', newUser(username));
  const api = await server.signIn(username);
  return { id, api, names: async () => (await api.get(KEYS)).map(({ name }) => name).sort() };
}

const key = (comment: string) => ({ public_key: generateKeyPair(comment).public });

test("the core's one key replaces only itself, and clearing it leaves none", async () => {
  const { id, api, names } = await person('ann');
  await api.post(KEYS, { ...key('ignored'), name: 'laptop' });
  await api.put('/users/profile/public-key/', key('first'));
  await server.admin.patch(`/users/users/${id}/`, key('second'));
  await api.post(KEYS, key('desktop'));
  expect(await names()).toEqual(['desktop', 'laptop', 'second']);
  expect(await api.get(`${KEYS}?search=desk`)).toMatchObject([{ name: 'desktop' }]);
  expect((await api.get('/users/profile/')).public_key_comment).toBe('second');
  await server.admin.patch(`/users/users/${id}/`, { public_key: CLEARING });
  expect(await names()).toEqual([]);
});

test("nobody sees or deletes another's key, and adding one is in the operation log", async () => {
  const { api, names } = await person('bob');
  const { id, fingerprint } = await api.post(KEYS, key('own'));
  expect(await server.admin.get(KEYS)).toEqual([]);
  expect((await server.admin.send('DELETE', `${KEYS}${id}/`)).status).toBe(404);
  expect(await names()).toEqual(['own']);
  const [entry] = await server.admin.get('/audits/operate-logs/');
  expect(entry).toMatchObject({ action: 'create', resource: `own ${fingerprint}` });
});

test('what is no single strong public key is refused with the reason', async () => {
  const { api } = await person('cy');
  const pair = generateKeyPair('twice');
  await api.post(KEYS, { public_key: pair.public });
  const refusals = [
    ['', /required/],
    [pair.private, /public key/],
    [`${key('a').public_key}\n${key('b').public_key}`, /public key/],
    [`from="192.0.2.1" ${key('a').public_key}`, /public key/],
    [pair.public.replace('twice', 'again'), /already/],
    [utils.generateKeyPairSync('rsa', { bits: 1024 }).public, /too weak/],
  ] as const;
  for (const [public_key, words] of refusals)
    expect((await api.send('POST', KEYS, { public_key })).body).toEqual({ public_key: [expect.stringMatching(words)] });
  for (let count = 1; count < MOST_KEYS; count += 1) await api.post(KEYS, key('more'));
  expect((await api.send('POST', KEYS, key('one more'))).body.public_key[0]).toMatch(/at most 20/);
});

test('a key of format 3 becomes the first of the list', async () => {
  const sealed = new Vault(Buffer.alloc(32)).seal(key('from before').public_key);
  const script = `update users set public_key = '${sealed}' where username = 'admin'`;
  const old = await createTestServer({ upgraded: { format: 3, script } });
  try {
    expect(await old.admin.get(KEYS)).toMatchObject([{ name: 'from before', date_last_used: null }]);
    await old.admin.put('/users/profile/public-key/', key('new'));
    expect(await old.admin.get(KEYS)).toMatchObject([{ name: 'new' }]);
  } finally {
    await old.close();
  }
});
