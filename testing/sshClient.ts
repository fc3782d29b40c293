import { Secret as OtpSecret, TOTP } from 'otpauth';
import { Client, type ConnectConfig } from 'ssh2';
import { generateKeyPair } from '@server/adapters/sshKeys';
import { allUsers } from '@server/domains/common/beyondScope';
import { Secret } from '@server/storage/vault';
import { newUser, type TestServer } from './server';

/** A client in this process, for tests that need Node alone. `said` gathers banners, prompts and last words. */
export function dial(port: number, config: ConnectConfig & { codes?: string[] }) {
  const client = new Client();
  const said: string[] = [];
  const codes = [...(config.codes ?? [])];
  const closed = new Promise<void>((resolve) => client.once('close', resolve));
  const outcome = new Promise<boolean>((resolve) =>
    client.once('ready', () => resolve(true)).once('close', () => resolve(false)),
  );
  client
    .on('banner', (text) => said.push(text))
    .on('error', (error) => said.push(error.message))
    .on('keyboard-interactive', (_name, _instructions, _language, prompts, answer) => {
      said.push(prompts[0].prompt);
      answer([codes.shift() ?? '']);
    })
    .connect({ host: '127.0.0.1', port, tryKeyboard: true, readyTimeout: 0, ...config });
  return { client, outcome, closed, words: () => said.join('\n') };
}

/** Resolves with `in`, or else with all that the listener said. */
export async function trySignIn(port: number, config: Parameters<typeof dial>[1]) {
  const { client, outcome, closed, words } = dial(port, config);
  const isIn = await outcome;
  client.end();
  await closed;
  return isIn ? 'in' : words();
}

/** A user with a key in their profile. `withKey` is what `dial` takes. */
export async function addKeyHolder(server: TestServer, username: string, extra = {}, pair = generateKeyPair('laptop')) {
  const { id } = await server.admin.post('/users/users/', newUser(username, extra));
  const api = await server.signIn(username);
  const key = await api.post('/gatehouse/public-keys/', { public_key: pair.public });
  const change = (values: object) => server.asSystem((context) => allUsers(context).set({ id }, values));
  return {
    id,
    username,
    api,
    key,
    change,
    withKey: { username, privateKey: pair.private },
    /** Turns MFA on, and gives a way to get codes that have not been used. */
    enrol() {
      const secret = new OtpSecret().base32;
      change({ mfa_level: 1, otp_secret: Secret.of(secret) });
      return () => {
        change({ otp_last_step: 0 });
        return new TOTP({ secret }).generate({ timestamp: server.services.clock() });
      };
    },
    /** Their entries of SSH sign-ins in the log, oldest first. */
    logged: () => loggedSignIns(server, username),
  };
}

export function loggedSignIns(server: TestServer, username: string): string[] {
  return server.asSystem((context) =>
    context
      .unscoped()
      .records('loginLogs')
      .all({ username, type: 'T' }, { order: 'rowid' })
      .map(({ backend, reason }) => `${backend} ${reason || 'ok'}`),
  );
}
