import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import Sqlite from 'better-sqlite3';
import { createTestServer, newAsset, newUser, PASSWORD, type TestServer } from '@testing/server';
import { asSystem } from '../../engine/work/system';
import { registerApi } from '../../http/api';
import { createHttpServer } from '../../http/server';
import { createServices, resetPassword } from '../../installation';
import { DATABASE_FILE, openDataFolder } from '../../storage/dataFolder';
import { userFor } from '../signIn/attempt';
import { settingsOf } from '../settings/values';

const TAKEN = ['This is already in use.'];
const query = (values: Record<string, string>) => new URLSearchParams(values).toString();

describe('in a new folder', () => {
  let server: TestServer;
  beforeEach(async () => (server = await createTestServer()));
  const tryIn = async (username: string, password = PASSWORD) => {
    const { body } = await server.anonymous.send('POST', '/authentication/auth/', { username, password });
    return body.error ?? body.user.username;
  };

  test.each([
    ['Équipe', 'équipe'],
    ['Équipe', 'e\u0301quipe'],
    ['Straße', 'STRASSE'],
    ['ΟΔΥΣΣΕΥΣ', 'οδυσσευς'],
    ['Дмитрий', 'дмитрий'],
    ['ｏｐｓ－１', 'ops-1'],
  ])('%s and %s are one username', async (username, other) => {
    const { admin } = server;
    const user = await admin.post('/users/users/', newUser('first', { username }));
    const second = await admin.post('/users/users/', newUser('second'));
    const refusalOf = async (method: string, path: string, body) => (await admin.send(method, path, body)).body;
    expect(await refusalOf('POST', '/users/users/', newUser('third', { username: other }))).toEqual({
      username: TAKEN,
    });
    expect(await refusalOf('PATCH', `/users/users/${second.id}/`, { username: other })).toEqual({ username: TAKEN });

    for (const path of [
      `/users/users/?${query({ username: other })}`,
      `/users/users/?${query({ search: other })}`,
      `/users/users/?${query({ search: other.slice(3, 5) })}`,
      `/users/users/suggestion/?${query({ search: other })}`,
    ])
      expect([path, await admin.get(path)]).toMatchObject([path, [{ id: user.id }]]);
    await admin.post('/perms/asset-permissions/', { name: 'grant', users_display: ['ＦIRST'] });
    expect(await admin.get(`/perms/asset-permissions/?${query({ username: other })}`)).toMatchObject([
      { users: [user.id] },
    ]);

    expect(await tryIn(other)).toBe(username);
    const password = server.asSystem((context) => resetPassword(context, other));
    expect(await tryIn(username, password)).toBe(username);
    expect(await admin.patch(`/users/users/${user.id}/`, { username: other })).toMatchObject({ username: other });
  });

  test.each([true, false])('guesses under every spelling meet one lockout (the user exists: %s)', async (exists) => {
    if (exists) await server.admin.post('/users/users/', newUser('first', { username: 'Équipe' }));
    const spellings = ['Équipe', 'équipe', 'e\u0301quipe', 'Éｑuipe'];
    const limit = server.asSystem((context) => settingsOf(context).SECURITY_LOGIN_LIMIT_COUNT);
    for (let count = 0; count < limit; count += 1) await tryIn(spellings[count % spellings.length], 'wrong');
    for (const spelling of spellings) expect(await tryIn(spelling)).toBe('block_login');
  });

  test("an identity provider's spelling makes no second user, and takes over none", async () => {
    const user = await server.admin.post('/users/users/', newUser('first', { username: 'Équipe', source: 'openid' }));
    const identity = { source: 'openid', issuer: 'https://id.example.test', username: 'équipe', name: '' } as const;
    const signIn = (subject: string, email: string) =>
      server.asSystem((context) => userFor(context, { ...identity, subjects: [subject], email }));
    expect(signIn('stranger', 'other@example.test')).toBe('backend_not_match');
    expect(signIn('owner', user.email)).toMatchObject({ id: user.id, username: 'Équipe' });
  });

  test.each([
    ['/users/users/', 'email', (name: string, id: string) => newUser(id, { email: `${name}@example.test` })],
    ['/users/groups/', 'name', (name: string) => ({ name })],
    ['/orgs/orgs/', 'name', (name: string) => ({ name })],
    ['/assets/assets/', 'hostname', (name: string) => newAsset(name)],
    ['/assets/nodes/', 'value', (value: string) => ({ value })],
    ['/assets/labels/', 'value', (name: string) => ({ name, value: name })],
    ['/perms/asset-permissions/', 'name', (name: string) => ({ name })],
  ])('%s has one %s for every spelling, but tells accents apart', async (path, field, make) => {
    await server.admin.post(path, make('Équipe', 'first'));
    expect((await server.admin.send('POST', path, make('e\u0301quipe', 'second'))).body).toEqual({ [field]: TAKEN });
    await server.admin.post(path, make('equipe', 'third'));
    expect(await server.admin.get(`${path}?${query({ search: 'équipe' })}`)).toHaveLength(1);
  });
});

test('a pair in a format-2 folder each sign in as themselves, can be edited, and are locked out apart', async () => {
  const password = 'Fixture-password-1';
  const folder = mkdtempSync(join(tmpdir(), 'gatehouse-'));
  const file = join(folder, DATABASE_FILE);
  writeFileSync(file, gunzipSync(readFileSync(join(__dirname, '../../../testing/formats/2.sqlite.gz'))));
  const released = new Sqlite(file);
  for (const username of ['Équipe', 'équipe']) {
    released.exec(`create temp table copy as select * from users where username = 'admin';
      update copy set id = '${crypto.randomUUID()}', username = '${username}', email = '${username}@example.test';
      insert into users select * from copy; drop table copy`);
  }
  const writtenAt = Number(released.prepare('select max(datetime) from operation_logs').pluck().get());
  released.close();

  const services = createServices(openDataFolder(folder, '00'.repeat(32)), { clock: () => writtenAt });
  try {
    const http = createHttpServer();
    await registerApi(http, services);
    const send = async (method, path: string, payload?, token?: string) => {
      const headers = { 'accept-language': 'en', ...(token && { authorization: `Bearer ${token}` }) };
      return (await http.inject({ method, url: `/api/v1${path}`, payload, headers })).json();
    };
    const signIn = (username: string, tried = password) =>
      send('POST', '/authentication/auth/', { username, password: tried });
    const { token } = await signIn('admin');
    const edit = (id: string, values: object) => send('PATCH', `/users/users/${id}/?oid=root`, values, token);

    const ids = [];
    for (const username of ['Équipe', 'équipe']) {
      const { user } = await signIn(username);
      expect(user.username).toBe(username);
      expect(await send('GET', `/users/users/?${query({ oid: 'root', username })}`, undefined, token)).toMatchObject([
        { id: user.id },
      ]);
      expect(await edit(user.id, { username, comment: 'edited' })).toMatchObject({ username, comment: 'edited' });
      ids.push(user.id);
    }
    expect(await signIn('e\u0301quipe')).toMatchObject({ error: 'password_failed' });
    expect(await edit(ids[0], { username: 'équipe' })).toEqual({ username: TAKEN });
    const third = newUser('third', { username: 'e\u0301quipe' });
    expect(await send('POST', '/users/users/', third, token)).toEqual({ username: TAKEN });

    // Were the counter shared, the one could clear it between guesses at the other's password.
    const limit = asSystem(services, (context) => settingsOf(context).SECURITY_LOGIN_LIMIT_COUNT);
    for (let count = 0; count < limit; count += 1) {
      await signIn('Équipe', 'wrong');
      expect((await signIn('équipe')).user.id).toBe(ids[1]);
    }
    expect(await signIn('Équipe')).toMatchObject({ error: 'block_login' });
    expect(await edit(ids[0], { username: 'Équipe-2' })).toMatchObject({ username: 'Équipe-2' });
  } finally {
    await services.background.stop();
    services.database.close();
    rmSync(folder, { recursive: true });
  }
});
