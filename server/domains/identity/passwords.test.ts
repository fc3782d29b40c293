import { browserOn, createTestServer, newUser, PASSWORD, type TestServer } from '@testing/server';
import { resetPassword } from '../../installation';
import { weaknessOf } from './guessability';
import { valuesForPassword } from './passwords';

let server: TestServer;
beforeAll(async () => {
  server = await createTestServer();
});
afterAll(() => server.close());

const secure = (settings: object) => server.admin.patch('/settings/setting/?category=security', settings);

test.each([
  ['123456', 'at least 12 characters', '至少 12 位'],
  ['x7kq9mzp2wv', 'at least 12 characters', '至少 12 位'],
  ['password1234', 'a common password', '常见密码'],
  ['P@ssw0rd1234', 'a common password', '常见密码'],
  ['qwertyuiop12', 'a common password', '常见密码'],
  ['woaini1314520', 'a common password', '常见密码'],
  ['1qaz@WSX3edc', 'too easy to guess', '太容易被猜到'],
  ['Summer2026!!', 'a common password', '常见密码'],
  ['aaaaaaaaaaaa', 'repeats itself', '重复'],
  ['a'.repeat(128), 'repeats itself', '重复'],
  ['abcdefghijklmn', 'the alphabet', '顺序'],
  ['Xiaoqing.Ouyang1', 'name or address', '名称'],
  ['Gatehouse2026!', 'name or address', '名称'],
])('%s is refused, with the cause in both languages', async (password, english, chinese) => {
  const refusal = async (language: string) => {
    const user = newUser('xiaoqing.ouyang', { password });
    return (await server.admin.with({ 'accept-language': language }).send('POST', '/users/users/', user)).body.password;
  };
  expect(await refusal('en')).toEqual([expect.stringContaining(english)]);
  expect(await refusal('zh-CN')).toEqual([expect.stringContaining(chinese)]);
});

test('every way to set a password refuses a guessable one, and the old one still works', async () => {
  const password = 'password1234';
  const twice = { new_password: password, new_password_again: password };
  const { id } = await server.admin.post('/users/users/', newUser('pat'));
  const pat = await server.signIn('pat');
  const rows = [{ values: newUser('kim', { password }) }, { id, values: { password } }];
  const { results } = await server.admin.post('/gatehouse/import/', { resource: 'users', rows });
  const answers = [
    ...results,
    await server.admin.send('PATCH', `/users/users/${id}/`, { password }),
    await server.admin.send('PATCH', '/users/users/', [{ id, password }]),
    await pat.send('PUT', '/users/profile/password/', { old_password: PASSWORD, ...twice }),
  ];
  await server.admin.patch(`/users/users/${id}/`, { need_update_password: true });
  const browser = browserOn(server);
  await browser.logIn('pat');
  answers.push(await browser.submit('/core/auth/login/step/', twice));
  expect(answers.map((answer) => JSON.stringify(answer).includes('too easy to guess'))).toEqual(Array(6).fill(true));
});

test('a weak password from before goes on working', async () => {
  const { id } = await server.admin.post('/users/users/', newUser('old'));
  server.asSystem((context) => context.records('users').set({ id }, valuesForPassword('123456', [], context)));
  await server.admin.patch(`/users/users/${id}/`, { comment: 'edited' });
  expect((await (await server.signIn('old', '123456')).get('/users/profile/')).id).toBe(id);
});

test('a random password of the minimum length passes, and a common one fails at any minimum', () => {
  expect([6, 8, 12].map((length) => weaknessOf('x7kq9mzp2wvb'.slice(0, length), [], length))).toEqual(
    Array(3).fill(undefined),
  );
  expect(weaknessOf('password1234', [], 6)).toBe('common');
});

test('a generated password meets the strictest rules', async () => {
  await secure({
    SECURITY_ADMIN_USER_PASSWORD_MIN_LENGTH: 30,
    SECURITY_PASSWORD_UPPER_CASE: true,
    SECURITY_PASSWORD_LOWER_CASE: true,
    SECURITY_PASSWORD_NUMBER: true,
    SECURITY_PASSWORD_SPECIAL_CHAR: true,
  });
  const password = server.asSystem((context) => resetPassword(context, 'admin')) as string;
  expect((await (await server.signIn('admin', password)).get('/users/profile/')).username).toBe('admin');
});
