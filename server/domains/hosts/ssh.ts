import type { Duplex } from 'node:stream';
import type { AnyAuthMethod, Client, ServerHostKeyAlgorithm } from 'ssh2';
import type { Context } from '../../engine/requests/context';
import { ACCOUNT_EXPIRED, PASSWORD_EXPIRED } from './expiry';
import { addressOf, CONNECT_SECONDS, type Endpoint, HostFailure, within } from './failure';
import { pinnedKey, trustsKey } from './hostKeys';
import type { Credential, Login } from './logins';

const KEY_ALGORITHMS: ServerHostKeyAlgorithm[] = [
  ...(['ssh-ed25519', 'ecdsa-sha2-nistp256', 'ecdsa-sha2-nistp384', 'ecdsa-sha2-nistp521'] as const),
  ...(['rsa-sha2-512', 'rsa-sha2-256', 'ssh-rsa'] as const),
];

/** The pinned kind comes first, so that a host which gains a better key is not taken for another host. */
function keyAlgorithms(pinnedType: string | undefined): ServerHostKeyAlgorithm[] {
  const isPinned = (name: string): boolean => name.replace(/^rsa-.*/, 'ssh-rsa') === pinnedType;
  return KEY_ALGORITHMS.toSorted((left, right) => Number(isPinned(right)) - Number(isPinned(left)));
}

/** `offered` is what the host takes. Some ask for the password only as an interactive prompt. */
function methodFor(
  credential: Credential,
  username: string,
  offered: readonly string[],
  onExpired: () => void,
): AnyAuthMethod | undefined {
  if ('key' in credential) {
    const key = credential.key.reveal().trim();
    const passphrase = credential.passphrase?.reveal();
    return offered.includes('publickey') ? { type: 'publickey', username, key, passphrase } : undefined;
  }
  const password = credential.password.reveal();
  if (offered.includes('password')) return { type: 'password', username, password };
  if (!offered.includes('keyboard-interactive')) return undefined;
  return {
    type: 'keyboard-interactive',
    username,
    prompt(_name, instructions, _language, prompts, answer) {
      // To go on would be to offer the old password as the new one.
      if (PASSWORD_EXPIRED.test([instructions, ...prompts.map(({ prompt }) => prompt)].join('\n'))) onExpired();
      else answer(prompts.map(({ echo }) => (echo ? '' : password)));
    },
  };
}

const isHangUp = (level: string | undefined, message: string): boolean =>
  level === 'client-socket' || message === 'Connection lost before handshake';

/** Checks the host's key and signs in over an open stream, which closes with the client, or at once on a failure. */
export async function signInOver(
  stream: Duplex,
  context: Context,
  endpoint: Endpoint,
  { username, credentials }: Login,
  signal: AbortSignal,
): Promise<Client> {
  const { t } = context;
  const values = { address: addressOf(endpoint), username };
  const client = new (await import('ssh2')).default.Client();
  // A host that hung up at once has done so while the library was loading.
  if (stream.destroyed) throw new HostFailure(t, 'turnedAway', values);
  const untried = [...credentials];
  let isTrusted = true;
  let hasGreeted = false;
  let tried: Credential | undefined;
  const ready = new Promise<void>((resolve, reject) => {
    const onExpired = (): void => reject(new HostFailure(t, 'expired', values));
    client.once('ready', resolve).once('change password', onExpired);
    client.on('banner', (text) => {
      // Before any secret was tried, it is the host's own greeting, which may say anything.
      if (tried && ACCOUNT_EXPIRED.test(text)) reject(new HostFailure(t, 'accountExpired', values));
    });
    client.once('close', () => reject(new HostFailure(t, hasGreeted ? 'lost' : 'turnedAway', values)));
    // It stays on: an error after the sign-in closes the client, and must not end the process.
    client.on('error', ({ level, message }) => {
      if (!isTrusted) reject(new HostFailure(t, 'keyChanged', values));
      else if (level === 'client-authentication' || tried) reject(new HostFailure(t, 'signIn', values));
      else if (!hasGreeted && isHangUp(level, message)) reject(new HostFailure(t, 'turnedAway', values));
      else reject(new HostFailure(t, 'unreachable', { ...values, cause: message }));
    });
    client.connect({
      sock: stream,
      username,
      readyTimeout: 0,
      keepaliveInterval: CONNECT_SECONDS * 1000,
      keepaliveCountMax: 2,
      algorithms: { serverHostKey: keyAlgorithms(pinnedKey(context, endpoint)?.key_type) },
      hostVerifier(key: Buffer, verify: (isTrusted: boolean) => void) {
        hasGreeted = true;
        trustsKey(context, endpoint, key).then((verdict) => verify((isTrusted = verdict)), reject);
      },
      authHandler(offered: string[] | null) {
        // Asking for nothing is how a client learns what the host takes.
        if (!offered) return { type: 'none', username };
        while ((tried = untried.shift())) {
          const method = methodFor(tried, username, offered, onExpired);
          if (method) return method;
        }
        return false;
      },
    });
  });
  // A host that has stopped answering never closes its side.
  const drop = (): void => void stream.destroy();
  signal.addEventListener('abort', drop);
  stream.once('finish', drop).once('close', () => signal.removeEventListener('abort', drop));
  try {
    await within(ready, signal, CONNECT_SECONDS, () => new HostFailure(t, 'silent', values));
    await tried?.worked?.();
    // It may have closed during that wait, and would tell nobody again.
    signal.throwIfAborted();
    if (stream.destroyed) throw new HostFailure(t, 'lost', values);
    return client;
  } catch (error) {
    drop();
    throw error;
  }
}
