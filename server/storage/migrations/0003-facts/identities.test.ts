import { createTestServer } from '@testing/server';
import { sql } from '../../sql';

test('links and sign-ins of format 2 stay for accounts from the provider, and go where a name opened another', async () => {
  const script = `
    update users set source = 'openid' where username = 'user';
    insert into open_id_accounts select username, id, 'https://provider.test', username from users
      where username in ('user', 'auditor');
    insert into sign_ins (id, owner, kind, csrf_token, passed_mfa, date_expired, backend)
      select username, id, 'browser', '', 0, 9e15, 'OpenID' from users where username in ('user', 'auditor');`;
  const server = await createTestServer({ upgraded: { format: 2, script } });
  const { database } = server.services;
  expect(database.all(sql`select source, issuer, subject, username from outside_identities`)).toEqual([
    { source: 'openid', issuer: 'https://provider.test', subject: 'user', username: 'user' },
  ]);
  expect(database.all(sql`select id from sign_ins where backend = 'OpenID'`)).toEqual([{ id: 'user' }]);
  await server.close();
});
