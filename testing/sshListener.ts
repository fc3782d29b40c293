import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { generateKeyPair } from '@server/adapters/sshKeys';
import { LIMITS, type Limits } from '@server/domains/ssh/limits';
import { openPort, startListener as start } from '@server/domains/ssh/listener';
import type { Caller, TestServer } from './server';

/** What a person would type when asked. Without either, the client is in batch mode. */
interface Answers {
  password?: string;
  code?: string;
}

interface RunOptions extends Answers {
  input?: string | Buffer;
  env?: Record<string, string>;
}

const ASK = `#!/bin/sh
case "$1" in *assword*) printf '%s\\n' "$TYPED_PASSWORD" ;; *) printf '%s\\n' "$TYPED_CODE" ;; esac
`;

/** Starts the SSH listener of a test server. It is on the main thread's terms: it writes only by asking. */
export async function listenOn(server: TestServer, limits: Partial<Limits> = {}) {
  return start(server.mainServices, await openPort('127.0.0.1', 0), { ...LIMITS, ...limits });
}

/** OpenSSH's clients, set up for a listener. The host `gatehouse` is the listener, and every host has its key. */
export function clientsOf({ port, hostKey }: { port: number; hostKey: string }) {
  const folder = mkdtempSync(join(tmpdir(), 'ssh-'));
  const file = (name: string, text: string, mode = 0o600) => {
    writeFileSync(join(folder, name), text, { mode });
    return join(folder, name);
  };
  const pair = generateKeyPair('test');
  const keyFile = file('key', pair.private);
  const config = file(
    'config',
    `Host gatehouse
  HostName 127.0.0.1
  Port ${port}
Host *
  HostKeyAlias gatehouse
  UserKnownHostsFile ${file('known_hosts', `gatehouse ${hostKey}\n`)}
  StrictHostKeyChecking yes
  IdentityFile ${keyFile}
  IdentitiesOnly yes
  IdentityAgent none
`,
  );
  const ask = file('ask', ASK, 0o700);
  const running = new Set<ChildProcess>();

  /** Starts any program. `output` grows while it runs, and `done` gives it with the exit status. */
  function begin(program: string, args: string[], { password = '', code = '', env = {} }: RunOptions = {}) {
    const asking = { SSH_ASKPASS: ask, SSH_ASKPASS_REQUIRE: 'force', TYPED_PASSWORD: password, TYPED_CODE: code };
    const child = spawn(program, args, {
      env: { PATH: process.env.PATH, HOME: folder, LANG: 'C.UTF-8', TERM: 'xterm', ...asking, ...env },
    });
    running.add(child);
    const output = { stdout: '', stderr: '' };
    child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
    child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
    child.stdin.on('error', () => undefined);
    const done = once(child, 'close').then(([status]) => {
      running.delete(child);
      return { code: status as number | null, ...output };
    });
    return { child, output, done, type: (keys: string) => void child.stdin.write(keys) };
  }

  function run(program: string, args: string[], given: RunOptions = {}) {
    const { child, done } = begin(program, args, given);
    child.stdin.end(given.input);
    return done;
  }

  /** For ssh, scp and sftp. */
  const options = ['-F', config];
  const withOptions = (args: string[], { password, code }: Answers) => [
    ...options,
    ...((password ?? code) === undefined ? ['-o', 'BatchMode=yes'] : []),
    ...args,
  ];

  return {
    folder,
    config,
    options,
    keyFile,
    key: pair,
    /** Puts the clients' key in the caller's profile. */
    addKey: (api: Caller) => api.post('/gatehouse/public-keys/', { public_key: pair.public }),
    begin,
    run,
    ssh: (args: string[], given: RunOptions = {}) => run('ssh', withOptions(args, given), given),
    /** With its input left open. */
    beginSsh: (args: string[], given: RunOptions = {}) => begin('ssh', withOptions(args, given), given),
    stop() {
      for (const child of running) child.kill('SIGKILL');
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

export async function startListener(server: TestServer, limits: Partial<Limits> = {}) {
  const presence = await listenOn(server, limits);
  return { ...presence, ...clientsOf(presence) };
}

export type Listener = Awaited<ReturnType<typeof startListener>>;
