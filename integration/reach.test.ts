import { connectToAsset } from '@server/domains/jobs/reach/connect';
import { loginFor } from '@server/domains/jobs/reach/logins';
import { ROOT_PASSWORD, startOpenSsh } from '@testing/openSsh';
import { createTestServer, newAsset, newSystemUser } from '@testing/server';

test('signs in, directly and through a gateway, and pins the key', async () => {
  const [host, server] = [await startOpenSsh(), await createTestServer()];
  const { admin } = server;
  host.addUser('deploy', 'host-secret-1');
  const user = await admin.post('/assets/system-users/', newSystemUser('deploy'));
  const domain = await admin.post('/assets/domains/', { name: 'behind' });
  const gateway = { name: 'door', ip: '127.0.0.1', port: host.port, username: 'root', password: ROOT_PASSWORD };
  await admin.post('/assets/gateways/', { ...gateway, domain: domain.id });
  for (const [name, extra] of Object.entries({ near: {}, far: { domain: domain.id } })) {
    const { id } = await admin.post('/assets/assets/', newAsset(name, { ...host.asset, ...extra }));
    const context = server.asSystem((context) => context) as any;
    const asset = context.lookup('assets', id);
    const login = loginFor(context, asset, context.lookup('systemUsers', user.id));
    (await connectToAsset(context, asset, login, new AbortController().signal)).end();
  }
  expect(await admin.get('/gatehouse/host-keys/')).toMatchObject(Array(2).fill({ fingerprint: host.fingerprint }));
  expect(host.replaceHostKey()).not.toBe(host.fingerprint);
  await server.close();
  await host.stop();
});
