import { atFullCost } from '@testing/jest/cheapHashes';
import { createTestServer } from '@testing/server';

test('a password is stored as Argon2id with 19 MiB and two passes, and signs in', () =>
  atFullCost(async () => {
    const server = await createTestServer();
    const admin = server.asSystem((context) => context.records('users').first({ username: 'admin' }));
    expect(admin.password_hashes[0]).toMatch(/^\$argon2id\$v=19\$m=19456,t=2,p=1\$/);
    expect(await server.admin.get('/users/profile/')).toMatchObject({ username: 'admin' });
    await server.close();
  }));
