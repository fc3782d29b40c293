import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileHeaders } from '@testing/coreClock';
import { registerCoreProxy } from './coreProxy';
import { pinSignInZone } from './coreSignInZone';
import { createHttpServer } from './server';

test.each([
  ['its present offset', undefined, true, 'Etc/GMT-8'],
  ['the zone that was given', 'Europe/Berlin', true, 'Europe/Berlin'],
  ["no client's choice, where its zone is not known", undefined, false, 'none'],
])('a core judges a sign-in by %s', async (_, given, tellsClock, expected) => {
  const core = createServer(({ url, headers }, response) =>
    response
      .writeHead(200, tellsClock && url.endsWith('format=csv') ? fileHeaders('Asia/Shanghai') : {})
      .end(headers['x-tz'] ?? 'none'),
  );
  await once(core.listen(0, '127.0.0.1'), 'listening');
  const front = createHttpServer();
  pinSignInZone(front, given);
  await registerCoreProxy(front, new URL(`http://127.0.0.1:${(core.address() as AddressInfo).port}`), ['127.0.0.0/8']);
  const zoneAt = async (url: string, headers = {}) => (await front.inject({ method: 'POST', url, headers })).body;
  try {
    const chosen = { 'x-tz': 'Pacific/Auckland' };
    expect(await zoneAt('/core/auth/login/')).toBe(expected);
    expect(await zoneAt('/api/v1/authentication/auth/', chosen)).toBe(expected);
    expect(await zoneAt('/core/%61uth/login/', chosen)).toBe(expected);
    expect(await zoneAt('/api/v1/users/users/', chosen)).toBe('Pacific/Auckland');
  } finally {
    await front.close();
    core.close();
  }
});
