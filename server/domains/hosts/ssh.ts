import type { Duplex } from 'node:stream';
import type { Client } from 'ssh2';
import type { Context } from '../../engine/requests/context';
import { algorithmsFor, Greeting } from './algorithms';
import { Authentication } from './authentication';
import { ACCOUNT_EXPIRED } from './expiry';
import { addressOf, type Cause, CONNECT_SECONDS, type Endpoint, HostFailure, untilAborted } from './failure';
import { pinnedKey, trustsKey } from './hostKeys';
import type { Credential, Login } from './logins';

/** For a person to answer a host's question, or to confirm on their phone. A stock sshd waits as long. */
const ANSWER_SECONDS = 120;

const software = new WeakMap<Client, string>();

/** How the host's SSH server introduced itself. */
export const softwareOf = (client: Client): string => software.get(client) ?? '';

const isHangUp = (level: string | undefined, message: string): boolean =>
  level === 'client-socket' || message === 'Connection lost before handshake';

/** Checks the host's key and signs in over an open stream, which closes with the client, or at once on a failure. */
export async function signInOver(
  stream: Duplex,
  context: Context,
  endpoint: Endpoint,
  login: Login,
  signal: AbortSignal,
): Promise<Client> {
  const { t } = context;
  const { username } = login;
  const values = { address: addressOf(endpoint), username };
  const client = new (await import('ssh2')).default.Client();
  // A host that hung up at once has done so while the library was loading.
  if (stream.destroyed) throw new HostFailure(t, 'turnedAway', values);
  const greeting = new Greeting(stream);
  let isTrusted = true;
  let hasGreeted = false;
  let timer: NodeJS.Timeout | undefined;
  const ready = new Promise<Credential[]>((resolve, reject) => {
    const fail = (cause: Cause, more = {}): void =>
      reject(new HostFailure(t, greeting.isForeign ? 'notSsh' : cause, { ...values, ...more }));
    const allow = (seconds: number, cause: Cause): void => {
      clearTimeout(timer);
      timer = setTimeout(() => fail(cause, { seconds }), seconds * 1000).unref();
    };
    const authentication = new Authentication(login, {
      onExpired: () => fail('expired'),
      onFailure: reject,
      async ask(question) {
        if (!login.ask) throw new HostFailure(t, 'asks', { ...values, question: question.text });
        allow(ANSWER_SECONDS, 'unanswered');
        const answer = await login.ask(question);
        allow(ANSWER_SECONDS, 'silent');
        return answer;
      },
    });
    allow(CONNECT_SECONDS, 'silent');
    client.once('change password', () => fail('expired'));
    client.once('ready', () => {
      authentication.noteAccepted();
      resolve(authentication.accepted);
    });
    client.on('banner', (text) => {
      // Before any secret was tried, it is the host's own greeting, which may say anything.
      if (authentication.hasBegun && ACCOUNT_EXPIRED.test(text)) fail('accountExpired');
    });
    client.once('close', () => fail(hasGreeted ? 'lost' : 'turnedAway'));
    // It stays on: an error after the sign-in closes the client, and must not end the process.
    client.on('error', ({ level, message }) => {
      const offered = greeting.unmatched(message);
      if (!isTrusted) fail('keyChanged');
      else if (offered !== undefined) fail(endpoint.allowsOld === false ? 'oldAlgorithms' : 'noAlgorithm', { offered });
      else if (authentication.questions > 0) fail('wrongAnswer');
      else if (level === 'client-authentication' || authentication.hasBegun)
        fail('signIn', { methods: authentication.methods.join() });
      else if (!hasGreeted && isHangUp(level, message)) fail('turnedAway');
      else fail('unreachable', { cause: message });
    });
    client.connect({
      sock: stream,
      username,
      readyTimeout: 0,
      keepaliveInterval: CONNECT_SECONDS * 1000,
      keepaliveCountMax: 2,
      algorithms: algorithmsFor(pinnedKey(context, endpoint)?.key_type, endpoint.allowsOld),
      hostVerifier(key: Buffer, verify: (isTrusted: boolean) => void) {
        hasGreeted = true;
        greeting.stop();
        software.set(client, greeting.software);
        trustsKey(context, endpoint, key).then((verdict) => verify((isTrusted = verdict)), reject);
      },
      authHandler: (offered: string[] | null, isPartial: boolean | null) => authentication.next(offered, isPartial),
    });
  });
  // A host that has stopped answering never closes its side.
  const drop = (): void => void stream.destroy();
  signal.addEventListener('abort', drop);
  stream.once('finish', drop).once('close', () => signal.removeEventListener('abort', drop));
  try {
    for (const credential of await untilAborted(ready, signal)) await credential.worked?.();
    // It may have closed during that wait, and would tell nobody again.
    signal.throwIfAborted();
    if (stream.destroyed) throw new HostFailure(t, 'lost', values);
    return client;
  } catch (error) {
    drop();
    throw error;
  } finally {
    clearTimeout(timer);
  }
}
