import { DEFAULT_ORGANISATION_ID } from '@contract/identity/identity';
import { createTestServer } from '@testing/server';
import { pinnedKey } from '../../../domains/hosts/hostKeys';

test('a host key of format 2 stays pinned for SSH, and for nothing else', async () => {
  const script = `insert into host_keys values
    ('pin', '${DEFAULT_ORGANISATION_ID}', '192.0.2.99', 22, null, 'ssh-ed25519', 'SHA256:old', '', '', null, 0)`;
  const server = await createTestServer({ upgraded: { format: 2, script } });
  const endpoint = { host: '192.0.2.99', port: 22, domain: null };
  expect(server.asSystem((context) => pinnedKey(context, endpoint))).toMatchObject({ fingerprint: 'SHA256:old' });
  expect(server.asSystem((context) => pinnedKey(context, endpoint, 'database'))).toBeUndefined();
  await server.close();
});
