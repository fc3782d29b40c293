// The two connections of adding a host. Neither stores anything about it.
import type { Context } from '../../engine/requests/context';
import { type Invalid, invalidField } from '../../engine/requests/errors';
import { allowsOldAlgorithms, connectTo } from '../hosts/connect';
import { addressOf, type Endpoint, HostFailure, type HostKey } from '../hosts/failure';
import { pinnedKey } from '../hosts/hostKeys';
import { knownAsset } from './records';
import type { HostSecret, NewHost } from './newHost';

/** Puts a failure under the field that can mend it. */
function objectionFor({ kind, message, values }: HostFailure, secret: HostSecret, { t }: Context): Invalid {
  const isKey = 'key' in secret;
  const secretField = isKey ? 'private_key' : 'password';
  if (kind === 'keyChanged') return invalidField('address', t('addHost.otherKey', values));
  if (kind === 'asks') return invalidField('address', `${message} ${t('addHost.useFullForms')}`);
  if (kind === 'expired') return invalidField(secretField, t('addHost.expired', values));
  if (kind === 'accountExpired') return invalidField('username', message);
  if (kind === 'gateway' || kind === 'noForwarding') return invalidField('domain', message);
  if (kind !== 'signIn') return invalidField('address', message);
  const methods = String(values.methods);
  const takesKeys = methods.includes('publickey');
  const takesPasswords = /password|keyboard-interactive/.test(methods);
  if (!isKey && takesKeys && !takesPasswords) return invalidField(secretField, t('addHost.keysOnly', values));
  if (isKey && takesPasswords && !takesKeys) return invalidField(secretField, t('addHost.passwordsOnly', values));
  return invalidField(secretField, t(isKey ? 'addHost.keyRefused' : 'addHost.passwordRefused', values));
}

async function signIn(
  context: Context,
  newHost: NewHost,
  secret: HostSecret,
  trusts: Endpoint['trusts'],
): Promise<void> {
  const { host, port, domain, username } = newHost;
  const allowsOld = allowsOldAlgorithms(knownAsset(newHost, context)?.platform ?? newHost.platform, context);
  const endpoint = { host, port, domain, allowsOld, trusts };
  const login = { username, credentials: [secret] };
  try {
    (await connectTo(context, endpoint, login, context.services.background.signal)).end();
  } catch (error) {
    throw error instanceof HostFailure ? objectionFor(error, secret, context) : error;
  }
}

/** Adding a host is no way round a key that is pinned. */
export function refuseOtherPin(context: Context, newHost: NewHost, shown: string): void {
  const pinned = pinnedKey(context, newHost)?.fingerprint;
  if (pinned !== undefined && pinned !== shown)
    throw invalidField('address', context.t('addHost.otherPin', { address: addressOf(newHost), pinned, shown }));
}

/** Hangs up once the host has shown its key, so it learns neither login nor secret. */
export async function readHostKey(context: Context, newHost: NewHost, secret: HostSecret): Promise<HostKey> {
  const shown: HostKey[] = [];
  const note = (key: HostKey): boolean => {
    shown.push(key);
    return false;
  };
  const failure = await signIn(context, newHost, secret, note).catch((error: unknown) => error);
  if (!shown[0]) throw failure;
  return shown[0];
}

/** Signs in, but only to the host that has the accepted key. */
export async function testLogin(
  context: Context,
  newHost: NewHost,
  secret: HostSecret,
  accepted: string,
): Promise<HostKey> {
  const key = { type: '', fingerprint: accepted };
  await signIn(context, newHost, secret, ({ type, fingerprint }) => {
    key.type = type;
    return fingerprint === accepted;
  });
  return key;
}
