import type { Context } from '../../../engine/context';
import type { Stored } from '../../../engine/tables';
import type { Secret } from '../../../storage/vault';
import { HostFailure } from './failure';
import { confirmSecret, unconfirmedSecrets } from './unconfirmedSecrets';

/** One way to sign in. */
export type Credential = ({ password: Secret } | { key: Secret; passphrase: Secret | null }) & {
  /** Called when the host has taken it. */
  worked?(): void;
};

export interface Login {
  username: string;
  /** Tried in order. */
  credentials: Credential[];
}

type Holder = Pick<Stored<'gateways'>, 'password' | 'private_key' | 'key_passphrase'>;

export function credentialsOf({ password, private_key: key, key_passphrase: passphrase }: Holder): Credential[] {
  return [...(key ? [{ key, passphrase }] : []), ...(password ? [{ password }] : [])];
}

/** Each of an account's own secrets takes the place of the system user's. */
export function storedSecrets(systemUser: Stored<'systemUsers'>, account: Stored<'accounts'> | undefined): Holder {
  const { private_key, key_passphrase } = account?.private_key ? account : systemUser;
  return { password: account?.password ?? systemUser.password, private_key, key_passphrase };
}

/** The secrets of changes that were cut short, any of which the target may have taken. */
export function unconfirmedCredentials(context: Context, target: string, username: string): Credential[] {
  return unconfirmedSecrets(context, target, username).flatMap((pending) =>
    credentialsOf(pending).map((credential) => ({
      ...credential,
      worked: () => context.transaction((later) => confirmSecret(later, pending)),
    })),
  );
}

/** How a system user signs in to an asset. `personsName` is the username for one whose username is dynamic. */
export function loginFor(
  context: Context,
  asset: Stored<'assets'>,
  systemUser: Stored<'systemUsers'>,
  personsName = '',
): Login {
  const home = context.within(asset.org_id);
  const account = home.records('accounts').first({ asset: asset.id, systemuser: systemUser.id });
  const username = systemUser.username_same_with_user ? personsName : account?.username || systemUser.username;
  return {
    username,
    credentials: [
      ...credentialsOf(storedSecrets(systemUser, account)),
      ...unconfirmedCredentials(home, asset.id, username),
    ],
  };
}

export function adminLogin(context: Context, asset: Stored<'assets'>): Login {
  const adminUser = context.records('systemUsers').find(asset.admin_user ?? '');
  if (!adminUser) throw new HostFailure(context.t, 'noAdminUser');
  return loginFor(context, asset, adminUser);
}

export const passwordsOf = ({ credentials }: Login): Secret[] =>
  credentials.flatMap((credential) => ('password' in credential ? [credential.password] : []));
