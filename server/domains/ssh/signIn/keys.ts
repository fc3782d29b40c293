import type { PublicKeyAuthContext } from 'ssh2';
import { isSignedBy, isStrongKey } from '../../../adapters/sshKeys';
import type { Context } from '../../../engine/requests/context';
import { factOf, keysOf } from '../../identity/publicKeys';
import { findUser } from '../../signIn/externalUsers';

export interface OfferedKey {
  userId: string;
  keyId: string;
  /** An offer without a signature only asks whether the key would do. */
  isProved: boolean;
}

/** The profile's key that a client offers. Undefined for any other, and for a signature that is wrong. */
export function findOfferedKey(
  context: Context,
  username: string,
  offer: PublicKeyAuthContext,
): OfferedKey | undefined {
  const { key, signature, blob, hashAlgo } = offer;
  // Without a hash of its own, RSA signs with SHA-1.
  if (key.algo === 'ssh-rsa' && !hashAlgo) return undefined;
  const line = `${key.algo} ${key.data.toString('base64')}`;
  const user = findUser(context, username);
  const stored = keysOf(context, user?.id ?? '').find((each) => factOf(each, 'publicKey') === line);
  if (!stored || !isStrongKey(line)) return undefined;
  const found = { userId: stored.owner, keyId: stored.id };
  if (!signature) return { ...found, isProved: false };
  return blob && isSignedBy(line, blob, signature, hashAlgo) ? { ...found, isProved: true } : undefined;
}
