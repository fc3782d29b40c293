import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const PASSWORD = 'Browser-test-1';

/** The live core that `npm run test:core` was given. */
export const CORE_URL = process.env.GATEHOUSE_CORE_URL;

export const passwordOf = (username: string) =>
  CORE_URL && username === 'admin' ? process.env.GATEHOUSE_CORE_PASSWORD : PASSWORD;

export const COMMAND = join(__dirname, '../../bin/gatehouse.mjs');

const folders: string[] = [];
process.on('exit', () => folders.forEach((folder) => rmSync(folder, { recursive: true, force: true })));

export function temporaryFolder() {
  folders.push(mkdtempSync(join(tmpdir(), 'gatehouse-')));
  return folders.at(-1);
}

function run(flags: string[], environment: object, [program, ...leading] = [process.execPath, COMMAND]) {
  const child = spawn(program, [...leading, ...flags], {
    env: { ...process.env, GATEHOUSE_ADMIN_PASSWORD: PASSWORD, ...environment },
  });
  const state = { child, output: '', closed: once(child, 'close') };
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (state.output += chunk));
  return state;
}

/** Runs the command to its end. */
export async function runCommand(flags: string[], environment = {}) {
  const state = run(flags, environment);
  const [code] = await state.closed;
  return { code, output: state.output };
}

/** Starts the built product on loopback, and resolves once it says that it is ready. */
export async function startGatehouse(flags: string[], environment = {}, command?: string[]) {
  const state = run(['--port', '0', '--dial-only', '127.0.0.0/8', ...flags], environment, command);
  const url = await new Promise<string>((resolve, reject) => {
    state.child.stdout.on('data', () => {
      const address = /ready at (https?:\/\/[^/]+)\/ui\//.exec(state.output)?.[1];
      if (address) resolve(address);
    });
    void state.closed.then(() => reject(new Error(`Gatehouse ended: ${state.output}`)));
  });
  return {
    url,
    port: new URL(url).port,
    output: () => state.output,
    pid: state.child.pid,
    /** Resolves with the exit code. */
    async stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<number | null> {
      state.child.kill(signal);
      return (await state.closed)[0];
    },
  };
}

/** The API as a script uses it, to set data up and to check what the screens did. */
export async function connect(url: string, username = 'admin', password = passwordOf(username)) {
  const send = async (headers: object, method: string, path: string, body?: unknown) => {
    const response = await fetch(`${url}/api/v1${path}`, {
      method,
      body: JSON.stringify(body),
      headers: { 'content-type': 'application/json', 'accept-language': 'en', ...headers },
    });
    const text = await response.text();
    if (!response.ok) throw new Error(`${method} ${path} answered ${response.status} ${text}`);
    return text ? JSON.parse(text) : undefined;
  };
  const { token } = await send({}, 'POST', '/authentication/auth/', { username, password });
  const within = (organisation = 'default') => {
    const verb = (method: string) => (path: string, body?: unknown) =>
      send({ authorization: `Bearer ${token}`, 'x-jms-org': organisation }, method, path, body);
    return {
      get: verb('GET'),
      post: verb('POST'),
      put: verb('PUT'),
      patch: verb('PATCH'),
      delete: verb('DELETE'),
      within,
      token,
    };
  };
  return within();
}

export type Api = Awaited<ReturnType<typeof connect>>;
