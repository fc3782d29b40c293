import { once } from 'node:events';
import { createServer as createHttpServer } from 'node:http';
import { createServer as createHttpsServer } from 'node:https';
import { type AddressInfo, createServer, type Socket } from 'node:net';

export interface Answer {
  status?: number;
  body?: string | object;
  headers?: Record<string, string>;
}

/** Takes webhooks on loopback. Set `answer` to change what it says. */
export async function startWebhookReceiver(tls?: { key: string; cert: string }) {
  const requests: { url: URL; headers: Record<string, any>; text: string; body: any; status: number }[] = [];
  const receiver = { requests, answer: (() => ({})) as (body) => Answer, url: '', stop: async () => {} };
  const handle = async (request, response) => {
    const text = Buffer.concat(await request.toArray()).toString();
    const body = JSON.parse(text);
    const { status = 200, body: said = 'ok', headers } = receiver.answer(body);
    requests.push({ url: new URL(request.url, receiver.url), headers: request.headers, text, body, status });
    response.writeHead(status, headers).end(typeof said === 'string' ? said : JSON.stringify(said));
  };
  const server = tls ? createHttpsServer(tls, handle) : createHttpServer(handle);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  receiver.url = `${tls ? 'https://localhost' : 'http://127.0.0.1'}:${(server.address() as AddressInfo).port}`;
  receiver.stop = async () => {
    server.closeAllConnections();
    await once(server.close(), 'close');
  };
  return receiver;
}

/** Takes octet-counted syslog on loopback. While `misbehave` is set, that gets each connection instead. */
export async function startSyslogReceiver() {
  const sockets = new Set<Socket>();
  const receiver = {
    messages: [] as string[],
    misbehave: undefined as ((socket: Socket) => void) | undefined,
    port: 0,
    listen: () => once(server.listen(receiver.port, '127.0.0.1'), 'listening'),
    stopListening: () => void server.close(),
    stop() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
  const server = createServer((socket) => {
    sockets.add(socket.on('error', () => undefined));
    if (receiver.misbehave) return receiver.misbehave(socket);
    let rest = Buffer.alloc(0);
    socket.on('data', (chunk) => {
      rest = Buffer.concat([rest, chunk]);
      for (let start = rest.indexOf(' ') + 1; start > 0; start = rest.indexOf(' ') + 1) {
        const end = start + Number(rest.subarray(0, start).toString());
        if (rest.length < end) return;
        receiver.messages.push(rest.subarray(start, end).toString());
        rest = rest.subarray(end);
      }
    });
  });
  await receiver.listen();
  receiver.port = (server.address() as AddressInfo).port;
  return receiver;
}

/** The events in some syslog lines, with the parts of long ones joined as docs/integrations.md says. */
export function eventsIn(lines: string[]): any[] {
  let text = '';
  return lines.flatMap((line) => {
    const body = JSON.parse(line.slice(line.indexOf('{')));
    if (!body.part) return [body];
    text = body.part === 1 ? body.text : text + body.text;
    return body.part === body.parts ? [JSON.parse(text)] : [];
  });
}
