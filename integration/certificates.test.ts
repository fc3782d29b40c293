import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { startDirectory } from '@testing/directoryServer';
import { startMailServer } from '@testing/mailServer';
import { connect, startGatehouse, temporaryFolder } from '../e2e/support/gatehouse';

// Node reads further authorities only as it starts, so this runs the built product.
test('mail, LDAP and OpenID Connect work over TLS once the certificate is trusted, and only LDAP pins it before', async () => {
  const directory = await startDirectory([{ uid: 'ada' }]);
  const tls = { key: readFileSync(directory.tls.key), cert: readFileSync(directory.tls.certificate) };
  const [direct, upgraded] = await Promise.all([true, false].map((secure) => startMailServer({ ...tls, secure })));
  const provider = createServer(tls, (_, response) =>
    response
      .setHeader('content-type', 'application/json')
      .end(JSON.stringify({ issuer, authorization_endpoint: `${issuer}/auth` })),
  );
  await once(provider.listen(0, '127.0.0.1'), 'listening');
  const issuer = `https://127.0.0.1:${(provider.address() as AddressInfo).port}`;

  async function tryAll(environment: object) {
    const server = await startGatehouse(['--data', temporaryFolder()], environment);
    try {
      const api = await connect(server.url);
      const configure = (category: string, values: object) =>
        api.patch(`/settings/setting/?category=${category}`, values);
      const outcome = (call: Promise<unknown>) => call.then(() => 'works', String);
      const mailThrough = async ({ settings }, isDirect: boolean) => {
        await configure('email', { ...settings, EMAIL_USE_SSL: isDirect });
        return outcome(api.post('/settings/mail/testing/', {}));
      };
      const setOut = async (isLax: boolean) => {
        const values = { AUTH_OPENID: true, AUTH_OPENID_CLIENT_ID: 'any', AUTH_OPENID_PROVIDER_ENDPOINT: issuer };
        await configure('oidc', { ...values, AUTH_OPENID_IGNORE_SSL_VERIFICATION: isLax });
        const answer = await fetch(`${server.url}/core/auth/openid/login/`, { redirect: 'manual' });
        return answer.headers.get('location')?.startsWith(`${issuer}/auth?`) ? 'works' : answer.text();
      };
      for (const url of [directory.url, directory.secureUrl])
        await api.post('/settings/ldap/testing/config/', { ...directory.settings, AUTH_LDAP_SERVER_URI: url });
      return [
        ...(await api.get('/gatehouse/host-keys/')).map(({ state }) => state),
        await mailThrough(direct, true),
        await mailThrough(upgraded, false),
        await setOut(false),
        await setOut(true),
      ];
    } finally {
      await server.stop();
    }
  }

  try {
    expect(await tryAll({})).toEqual([
      'pinned',
      'pinned',
      ...Array(3).fill(expect.stringMatching(/self.signed certificate/)),
      'works',
    ]);
    expect(await tryAll({ NODE_EXTRA_CA_CERTS: directory.tls.certificate })).toEqual([
      'vouched',
      'vouched',
      ...Array(4).fill('works'),
    ]);
    expect([direct.mails.length, upgraded.mails.length]).toEqual([1, 1]);
  } finally {
    provider.close();
    await Promise.all([directory.stop(), direct.close(), upgraded.close()]);
  }
});
