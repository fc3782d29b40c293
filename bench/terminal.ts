import { once } from 'node:events';
import { setTimeout as pause } from 'node:timers/promises';
import WebSocket from 'ws';
import type { ServerFrame } from '@contract/sessions/terminal';
import { startPracticeHost } from '../server/demo/practice/host';
import { randomPassword } from '../server/domains/identity/passwords';
import type { Product } from './product';

/** A recorded session on an SSH host on loopback. Returns what types one key and waits for its echo. */
export async function openTerminal(
  product: Product,
  ended: AbortSignal,
): Promise<{ echo(): Promise<void>; tidyUp(): Promise<void> }> {
  const name = `bench-${Date.now()}`;
  const password = randomPassword();
  const port = await startPracticeHost(name, password, ended);
  const made: string[] = [];
  const create = async (path: string, body: object): Promise<string> => {
    const { id } = await product.call<{ id: string }>(path, { name, ...body });
    made.unshift(`${path}${id}/`);
    return id;
  };
  const asset = await create('assets/assets/', {
    hostname: name,
    ip: '127.0.0.1',
    platform: 'Linux',
    protocols: [`ssh/${port}`],
  });
  const login = await create('assets/system-users/', { username: 'practice', password, auto_push: false });
  const { id } = await product.call<{ id: string }>('users/profile/');
  await create('perms/asset-permissions/', { users: [id], assets: [asset], system_users: [login], actions: ['all'] });

  const address = `${product.url.replace('http', 'ws')}/api/v1/gatehouse/terminal/assets/${asset}/shell/`;
  const socket = new WebSocket(address, { headers: { authorization: `Bearer ${product.token}` } });
  socket.on('message', (data: Buffer) => {
    const frame = JSON.parse(String(data)) as ServerFrame;
    if (frame.type === 'output') {
      // The server holds further output back from a page that draws none.
      socket.send(JSON.stringify({ type: 'drawn', length: frame.data.length }));
      socket.emit('output');
    }
    if (frame.type === 'ended' && !ended.aborted) socket.emit('error', new Error(frame.message));
  });
  await once(socket, 'open');
  socket.send(JSON.stringify({ type: 'start' }));
  await once(socket, 'output');
  await pause(500);
  let isTyping = false;
  return {
    async echo() {
      isTyping = !isTyping;
      socket.send(JSON.stringify({ type: 'input', data: isTyping ? 'a' : '\x7f' }));
      await once(socket, 'output');
    },
    async tidyUp() {
      socket.terminate();
      for (const path of made) (await product.open(path, undefined, 'DELETE')).resume();
    },
  };
}
