import { createHash, createHmac } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { answerEc2, type Fleet, regionOf } from '@server/demo/practiceCloud';

const KEY = { access_key_id: 'STANDIN', access_key_secret: 'cloud-secret-1' };

const hash = (content: string) => createHash('sha256').update(content).digest('hex');

/** Signature version 4, worked out afresh. */
function isSigned({ method, url, headers }: IncomingMessage, body: string) {
  const [, keyId, scope = '', names = '', signature] =
    /Credential=(\w+)\/([^,]+), SignedHeaders=([^,]+), Signature=(\w+)/.exec(headers.authorization ?? '') ?? [];
  const lines = names.split(';').map((name) => `${name}:${headers[name]}\n`);
  const request = [method, url, '', lines.join(''), names, hash(body)].join('\n');
  const parts = [...scope.split('/'), ['AWS4-HMAC-SHA256', headers['x-amz-date'], scope, hash(request)].join('\n')];
  const expected = parts.reduce(
    (key, part) => createHmac('sha256', key).update(part).digest(),
    Buffer.from(`AWS4${KEY.access_key_secret}`),
  );
  return keyId === KEY.access_key_id && expected.toString('hex') === signature;
}

export const refuse = (response: ServerResponse, status: number, code: string) =>
  response
    .writeHead(status, { 'content-type': 'text/xml' })
    .end(`<Response><Errors><Error><Code>${code}</Code><Message>Refused</Message></Error></Errors></Response>`);

export const instance = (number: number, extra = {}) => ({
  id: `i-${String(number).padStart(4, '0')}`,
  name: 'web',
  privateAddresses: [`192.0.2.${number}`],
  publicAddress: null,
  isWindows: false,
  ...extra,
});

/** Stands in for EC2 on loopback: it checks signatures and answers two instances a page. */
export async function startEc2() {
  const state = {
    fleet: {} as Fleet,
    calls: [] as string[],
    /** Returns something when it has dealt with the call itself. */
    interfere: (() => undefined) as (call: string, response: ServerResponse, answer: string) => unknown,
  };
  const server = createServer(async (request, response) => {
    const body = await text(request);
    if (!isSigned(request, body)) return refuse(response, 401, 'AuthFailure');
    const query = new URLSearchParams(body);
    const call = [regionOf(request), query.get('Action'), query.get('NextToken') ?? ''].join(' ').trim();
    const answer = answerEc2(state.fleet, regionOf(request), body, 2);
    state.calls.push(call);
    return (await state.interfere(call, response, answer)) || response.end(answer);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return Object.assign(state, {
    attrs: { ...KEY, api_endpoint: `http://127.0.0.1:${(server.address() as AddressInfo).port}` },
    stop: () => (server.closeAllConnections(), once(server.close(), 'close')),
  });
}
