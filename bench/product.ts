import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { Agent, type IncomingMessage, request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import type { Json } from '@contract/api/json';
import type { Estate } from './estate';

export const COMMAND = join(__dirname, '../bin/gatehouse.mjs');

/** The unit of the times in /proc, in milliseconds. */
const CLOCK_TICK = 10;

/** The built server on an estate, with the admin signed in. */
export interface Product {
  url: string;
  sshPort: number;
  token: string;
  /** Paths lie under `/api/v1/`. Anything but success throws. */
  open(path: string, body?: Json, method?: string): Promise<IncomingMessage>;
  call<Answer>(path: string, body?: Json, method?: string): Promise<Answer>;
  /** The most that the process has held, in MB. It needs Linux. */
  peakMemory(): number;
  /** The processor time that all its threads have used, in milliseconds. It needs Linux. */
  processorTime(): number;
  stop(): Promise<void>;
}

export async function startProduct(
  { folder, password }: Pick<Estate, 'folder' | 'password'>,
  command = COMMAND,
): Promise<Product> {
  const flags = ['--data', folder, '--port', '0', '--dial-only', '127.0.0.0/8', '--rate-limit', '1000000'];
  const child = spawn(process.execPath, [command, ...flags], { stdio: ['ignore', 'pipe', 'inherit'] });
  const closed = once(child, 'close');
  let said = '';
  const [url, sshPort] = await new Promise<[string, number]>((resolve, reject) => {
    child.stdout.on('data', (chunk: Buffer) => {
      said += String(chunk);
      const address = /ready at (http:\/\/[^/]+)/.exec(said)?.[1];
      const port = /SSH listens on \S+ port (\d+)/.exec(said)?.[1];
      if (address && port) resolve([address, Number(port)]);
    });
    void closed.then(() => reject(new Error('Gatehouse did not start.')));
  });
  const agent = new Agent({ keepAlive: true });
  const product: Product = {
    url,
    sshPort,
    token: '',
    async open(path, body, method = body ? 'POST' : 'GET') {
      const headers = { authorization: `Bearer ${product.token}`, 'content-type': 'application/json' };
      const sent = request(`${url}/api/v1/${path}`, { agent, headers, method });
      const [answer] = (await once(sent.end(JSON.stringify(body)), 'response')) as [IncomingMessage];
      if (Number(answer.statusCode) >= 300)
        throw new Error(`${path} answered ${answer.statusCode}: ${await text(answer)}`);
      return answer;
    },
    call: async <Answer>(path: string, body?: Json, method?: string) =>
      JSON.parse(await text(await product.open(path, body, method))) as Answer,
    peakMemory: () =>
      (Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, 'utf8'))?.[1]) * 1024) / 1e6,
    processorTime() {
      const [user, system] = readFileSync(`/proc/${child.pid}/stat`, 'utf8').split(') ')[1]?.split(' ').slice(11) ?? [];
      return (Number(user) + Number(system)) * CLOCK_TICK;
    },
    async stop() {
      agent.destroy();
      child.kill();
      await closed;
    },
  };
  product.token = (
    await product.call<{ token: string }>('authentication/auth/', { username: 'admin', password })
  ).token;
  return product;
}
