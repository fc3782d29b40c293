import { type Destination, readDestination } from '@contract/assets/destination';
import { isEncryptedKey, readPublicKey } from '../../adapters/sshKeys';
import { now } from '../../engine/fields/common';
import { optionalReference, reference } from '../../engine/fields/relations';
import { datetime, secret, text } from '../../engine/fields/scalars';
import type { ValuesOf } from '../../engine/models/tables';
import { parseFields } from '../../engine/records/input';
import type { Context } from '../../engine/requests/context';
import { Faults, forbidden, Invalid, invalidField } from '../../engine/requests/errors';
import type { Secret } from '../../storage/vault';
import { checkPrivateKey, credentialFields } from '../assets/credentials';
import { isLoginName } from '../assets/systemUsers';
import type { Credential } from '../hosts/logins';
import { assetGrantees } from '../permissions/assetPermissions';

export const newHostFields = {
  address: text({ required: true, max: 1024 }),
  username: text({ max: 128 }),
  password: credentialFields.password,
  private_key: credentialFields.private_key,
  passphrase: secret({ max: 512 }),
  ...assetGrantees,
  date_expired: datetime({ required: true }),
  hostname: text({ max: 128 }),
  node: optionalReference('nodes'),
  platform: reference('platforms', { by: 'name' }),
  domain: optionalReference('domains'),
};

/** What somebody asks for, checked as far as that takes no connection. */
export interface NewHost extends Required<Destination> {
  domain: string | null;
  password: Secret | undefined;
  privateKey: Secret | undefined;
  passphrase: Secret | null;
  users: string[];
  groups: string[];
  expires: number;
  hostname: string | undefined;
  node: string | undefined;
  platform: string;
}

/** A password, or a key that is known to open. */
export type HostSecret = Credential & { keyFingerprint?: string };

function findFaults(values: ValuesOf<typeof newHostFields>, { username }: Destination, context: Context): void {
  const { t } = context;
  const faults = new Faults();
  const login = values.username || username;
  if (!login) faults.add('username', t('invalid.required'));
  else if (!isLoginName(login) || login.length > 128) faults.add('username', t('invalid.accountName'));
  else if (username && username !== login) faults.add('username', t('addHost.twoLogins', { username }));
  if (!values.password === !values.private_key) faults.add('password', t('addHost.oneSecret'));
  if (!values.users?.length && !values.user_groups?.length) faults.add('users', t('addHost.nobody'));
  if ((values.date_expired ?? 0) <= now(context)) faults.add('date_expired', t('addHost.endsInPast'));
  faults.throwIfAny();
}

export function readNewHost(context: Context): NewHost {
  if (context.isRoot) throw forbidden(context.t('error.createInRoot'));
  const values = parseFields(newHostFields, context.request.body, context);
  const destination = readDestination(values.address ?? '');
  // The address is not repeated, as it may hold a password.
  if (typeof destination === 'string') throw invalidField('address', context.t(`addHost.address.${destination}`));
  findFaults(values, destination, context);
  return {
    ...destination,
    username: values.username || (destination.username ?? ''),
    domain: values.domain ?? null,
    password: values.password ?? undefined,
    privateKey: values.private_key ?? undefined,
    passphrase: values.passphrase ?? null,
    users: values.users ?? [],
    groups: values.user_groups ?? [],
    expires: values.date_expired ?? 0,
    hostname: values.hostname || undefined,
    node: values.node ?? undefined,
    platform: values.platform ?? newHostFields.platform.parse('Linux', context) ?? '',
  };
}

function whyUnreadable(key: string, passphrase: Secret | null, { t }: Context): Invalid {
  if (readPublicKey(key) || /BEGIN [A-Z0-9 ]*PUBLIC KEY/.test(key))
    return invalidField('private_key', t('addHost.publicKey'));
  if (!isEncryptedKey(key)) return invalidField('private_key', t('addHost.noKey'));
  return invalidField('passphrase', t(passphrase ? 'addHost.wrongPassphrase' : 'addHost.needsPassphrase'));
}

/** Opening a key can be slow, so this belongs outside the transaction. */
export function openSecret({ password, privateKey, passphrase }: NewHost, context: Context): HostSecret {
  if (password) return { password };
  try {
    const opened = checkPrivateKey(privateKey, { password: passphrase }, context);
    const { private_key: key, key_passphrase = null, key_fingerprint } = opened;
    if (key) return { key, passphrase: key_passphrase, keyFingerprint: key_fingerprint };
  } catch (error) {
    if (!(error instanceof Invalid)) throw error;
  }
  throw whyUnreadable(privateKey?.reveal() ?? '', passphrase, context);
}
