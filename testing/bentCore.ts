import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { revealOnAsset } from '@server/domains/assets/accounts';
import { createTestServer } from './server';

export const MFA_CODE = '424242';

export async function listen(handle) {
  const server = createServer(handle).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => void server.close().closeAllConnections(),
  };
}

/** An embedded server on loopback, with its answers bent to a core's wherever `import-core` meets a difference. */
export async function startBentCore() {
  const server = await createTestServer();
  const core = {
    server,
    admin: server.admin,
    requests: [] as string[],
    /** Its admin signs in with `MFA_CODE`, which also opens the accounts' secrets. */
    hasMfa: false,
    /** By the end of a list's path: changes each row, into what only a core would hold. */
    bends: {} as Record<string, (row) => object>,
  };
  const secretsOf = (kind: string, id: string) =>
    server.asSystem((context) => {
      const record = context.lookup(kind, id);
      const names = ['password', 'private_key', 'public_key', 'token'];
      return Object.fromEntries(names.map((name) => [name, record[name]?.reveal() ?? '']));
    });
  const accountSecrets = (id: string) =>
    server.asSystem((context) => {
      const link = context.lookup('accounts', id);
      return Object.fromEntries(['password', 'private_key'].map((name) => [name, revealOnAsset(link, name, context)]));
    });

  async function answer(request, body): Promise<{ status?: number; headers?: object; body? }> {
    const { pathname: path, searchParams: query } = new URL(request.url, 'http://core');
    const { cookie = '', authorization, date, 'x-jms-org': organisation } = request.headers;
    const headers = Object.entries({ authorization, date, 'x-jms-org': organisation }).filter(([, value]) => value);
    const caller = server.anonymous.with(Object.fromEntries(headers));
    if (query.get('format') === 'csv') {
      const clock = new Date(Date.now() + 8 * 3_600_000)
        .toISOString()
        .slice(0, 19)
        .replace('T', '_')
        .replaceAll(':', '-');
      return { headers: { 'content-disposition': `attachment; filename="download_${clock}.csv"` } };
    }
    if (/\/(mfa\/challenge|otp\/verify)\//.test(path)) {
      if (body.code !== MFA_CODE) return { status: 400, body: { error: 'mfa_failed', msg: 'Wrong code' } };
      return { headers: { 'set-cookie': `sessionid=${path.includes('otp') ? 'verified' : 'mfa'}; Path=/` }, body: {} };
    }
    if (path.endsWith('/auth/') && core.hasMfa && !cookie.includes('sessionid=mfa'))
      return { body: { error: 'mfa_required' } };
    if (path.endsWith('/auth-info/')) return { body: secretsOf('systemUsers', path.split('/').at(-3)) };
    const isVault = path.endsWith('/account-secrets/');
    if (isVault && !cookie.includes('sessionid=verified'))
      return { status: 400, body: { code: 'mfa_verify_required' } };
    const url = request.url.replace('account-secrets', 'accounts').replace('gateway=1&', '');
    // A signature does not cover an address that has been changed.
    const sender = url === request.url ? caller : server.admin.in(organisation);
    const { status, body: sent } = await sender.send(request.method, url, body);
    if (path.endsWith('/settings/public/')) delete sent.data.GATEHOUSE;
    if (path.endsWith('/profile/')) sent.is_otp_secret_key_bound = core.hasMfa;
    for (const row of sent.results ?? []) {
      delete row.allows_forwarding;
      if (isVault) Object.assign(row, accountSecrets(row.id));
      if (query.has('gateway')) {
        const gateways = await sender.get(`/assets/gateways/?domain=${row.id}`);
        row.gateways = gateways
          .filter(({ is_active }) => is_active)
          .map((gateway) => ({ ...gateway, ...secretsOf('gateways', gateway.id) }));
      }
      for (const [end, bend] of Object.entries(core.bends)) if (path.endsWith(end)) Object.assign(row, bend(row));
    }
    return { status, body: sent };
  }

  const { url, close } = await listen(async (request, response) => {
    core.requests.push(`${request.method} ${request.url}`);
    const given = await text(request);
    const { status = 200, headers = {}, body } = await answer(request, given ? JSON.parse(given) : undefined);
    response.writeHead(status, { ...headers }).end(JSON.stringify(body));
  });
  return Object.assign(core, {
    url,
    async close() {
      close();
      await server.close();
    },
  });
}
