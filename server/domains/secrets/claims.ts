import type { Context } from '../../engine/requests/context';
import type { Stored } from '../../engine/models/tables';
import { type AccountName, EVERYBODY, machineOfApplication, machineOfAsset, machinesOfGateway } from './machines';
import type { MachineAccount, SecretValue } from './models';
import { findAccount, liveVersionsOf } from './store';

type SystemUser = Stored<'systemUsers'>;
type Holder = Pick<SystemUser, 'password' | 'private_key' | 'key_passphrase' | 'public_key'>;

/** How a system user or a gateway leads to an account. */
export interface Claim {
  account: AccountName;
  /** The secrets of the system user or the gateway itself, which apply while the account has none. */
  shared: SecretValue[];
  /** What it says of the account that these secrets open it. */
  purpose: MachineAccount['purpose'];
  /** Another name under which secrets for the same account may be stored. */
  alias?: AccountName;
}

/** The key comes first, as it does in a sign-in. */
export function secretsIn({ password, private_key, key_passphrase, public_key }: Partial<Holder>): SecretValue[] {
  const secrets: SecretValue[] = [];
  if (private_key) {
    secrets.push({
      kind: 'private_key',
      value: private_key,
      passphrase: key_passphrase ?? null,
      public_key: public_key ?? null,
    });
  }
  if (password) secrets.push({ kind: 'password', value: password, passphrase: null, public_key: null });
  return secrets;
}

function namedClaim(account: AccountName, holder: Partial<Holder>): Claim {
  const shared = secretsIn(holder);
  return { account, shared, purpose: shared.length > 0 ? 'service' : 'unknown' };
}

/** `personsName` is the username for a system user whose username is dynamic. */
export function claimOnAsset(
  asset: Stored<'assets'>,
  systemUser: SystemUser,
  link: Stored<'accounts'> | undefined,
  personsName = EVERYBODY,
): Claim {
  const machine = machineOfAsset(asset, systemUser.protocol);
  if (!systemUser.username_same_with_user)
    return namedClaim({ machine, username: link?.username || systemUser.username }, systemUser);
  return {
    account: { machine, username: personsName },
    shared: secretsIn(systemUser),
    purpose: 'personal',
    alias: personsName === EVERYBODY ? undefined : { machine, username: EVERYBODY },
  };
}

export function claimOfAssetLink(link: Stored<'accounts'>, context: Context): Claim | undefined {
  const asset = context.lookup('assets', link.asset);
  const systemUser = context.lookup('systemUsers', link.systemuser);
  return asset && systemUser && claimOnAsset(asset, systemUser, link);
}

/** For Kubernetes, the token takes the password's place. */
export function claimOfApplicationLink(
  link: Stored<'applicationAccounts'>,
  context: Context,
  app = context.lookup('applications', link.app),
): Claim | undefined {
  const systemUser = context.lookup('systemUsers', link.systemuser);
  if (!app || !systemUser) return undefined;
  const account = { machine: machineOfApplication(app), username: link.username || systemUser.username };
  return namedClaim(account, { password: systemUser.password ?? systemUser.token });
}

/** Of the gateway's two machines, the one that was given a secret last leads. */
export function claimOfGateway(gateway: Stored<'gateways'>, context: Context): Claim {
  const lastChange = (name: AccountName): number => {
    const account = findAccount(context, name);
    const versions = account ? liveVersionsOf(context, account) : [];
    return Number(versions.find(({ origin }) => origin !== 'shared')?.id ?? 0);
  };
  const [directly, inItsDomain] = machinesOfGateway(gateway);
  const direct = { machine: directly, username: gateway.username };
  const listed = { machine: inItsDomain, username: gateway.username };
  return lastChange(listed) > lastChange(direct)
    ? { ...namedClaim(listed, gateway), alias: direct }
    : { ...namedClaim(direct, gateway), alias: listed };
}
