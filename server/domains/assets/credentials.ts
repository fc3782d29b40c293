import { toOpenSshKey } from '../../adapters/foreignKeys';
import { readPrivateKey, readPublicKey } from '../../adapters/sshKeys';
import type { Context } from '../../engine/requests/context';
import { invalidField } from '../../engine/requests/errors';
import { secret, text } from '../../engine/fields/scalars';
import type { RecordOf, ValuesOf } from '../../engine/models/tables';
import { Secret } from '../../storage/vault';

/** How something signs in to a host. Gateways and system users share these. */
export const credentialFields = {
  // A core hands passwords to a template engine, so data that may move to one must not hold its marker.
  password: secret({
    max: 512,
    format: { test: (password) => !password.includes('{{'), message: 'invalid.templateMarker' },
  }),
  private_key: secret(),
  public_key: secret({ format: { test: (key) => readPublicKey(key) !== undefined, message: 'invalid.publicKey' } }),
  /** The password that opened the key when it was stored. A later change of password must not lock the key. */
  key_passphrase: secret({ hidden: true }),
  key_fingerprint: text({ hidden: true }),
};

type Credentials = ValuesOf<typeof credentialFields>;

/** Refuses a new private key that cannot be read, and returns what follows from one that can, or from its removal. */
export function checkPrivateKey(
  key: Secret | null | undefined,
  { password }: Pick<RecordOf<typeof credentialFields>, 'password'>,
  context: Context,
): Credentials {
  if (key === null) return { public_key: null, key_passphrase: null, key_fingerprint: '' };
  if (!key) return {};
  const unencrypted = readPrivateKey(key.reveal());
  const facts = unencrypted ?? readPrivateKey(key.reveal(), password?.reveal());
  // Another format is stored as OpenSSH's, so that no sign-in has to derive a key from its passphrase.
  const converted = facts ? undefined : toOpenSshKey(key.reveal(), password?.reveal());
  if (converted && readPrivateKey(converted)) return checkPrivateKey(Secret.of(converted), { password }, context);
  if (!facts) throw invalidField('private_key', context.t('invalid.privateKey'));
  return {
    private_key: key,
    public_key: Secret.of(facts.publicKey),
    key_passphrase: unencrypted ? null : password,
    key_fingerprint: facts.fingerprint,
  };
}
