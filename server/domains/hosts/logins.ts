import type { Question } from '@contract/sessions/terminal';
import type { Context } from '../../engine/requests/context';
import type { Stored } from '../../engine/models/tables';
import { defineWrite } from '../../engine/work/writes';
import type { Secret } from '../../storage/vault';
import { type Claim, claimOnAsset } from '../secrets/claims';
import type { SecretValue } from '../secrets/models';
import { type Candidate, candidatesFor, noteSignIn } from '../secrets/resolve';
import { HostFailure } from './failure';

/** One way to sign in. */
export type Credential = ({ password: Secret } | { key: Secret; passphrase: Secret | null }) & {
  /** Called when the host has taken it. */
  worked?(): Promise<void> | void;
};

export interface Login {
  username: string;
  /** Tried in order. */
  credentials: Credential[];
  /** The account that signs in, where this one is reached from it with `su`. */
  from?: Login;
  /** Puts a question of the host's, such as for a one-time code, to the person who connects. A job has none. */
  ask?: (question: Question) => Promise<string>;
}

export const credentialOf = ({ kind, value, passphrase }: SecretValue): Credential =>
  kind === 'password' ? { password: value } : { key: value, passphrase };

export const learnFromSignIn = defineWrite(
  'learnFromSignIn',
  (context, { claim, candidate }: { claim: Claim; candidate: Candidate }) => noteSignIn(context, claim, candidate),
);

/** Every sign-in with a stored secret is made from this. */
export function loginTo(
  context: Context,
  claim: Claim,
  candidates: Candidate[] = candidatesFor(context, claim),
): Login {
  return {
    username: claim.account.username,
    credentials: candidates.map((candidate) => ({
      ...credentialOf(candidate),
      worked: () => learnFromSignIn(context, { claim, candidate }),
    })),
  };
}

/** `personsName` is the username for a system user whose username is dynamic. */
export function claimFor(
  context: Context,
  asset: Stored<'assets'>,
  systemUser: Stored<'systemUsers'>,
  personsName = '',
): Claim {
  const link = context.within(asset.org_id).records('accounts').first({ asset: asset.id, systemuser: systemUser.id });
  return claimOnAsset(asset, systemUser, link, personsName);
}

/** Undefined for a system user that signs in by itself. */
export function switchSource(
  context: Context,
  asset: Stored<'assets'>,
  { su_enabled, su_from }: Stored<'systemUsers'>,
  personsName = '',
): Login | undefined {
  const source = su_enabled ? context.lookup('systemUsers', su_from ?? '') : undefined;
  return source && loginTo(context, claimFor(context, asset, source, personsName));
}

/** How a system user gets onto an asset. */
export const loginFor = (
  context: Context,
  asset: Stored<'assets'>,
  systemUser: Stored<'systemUsers'>,
  personsName = '',
): Login => ({
  ...loginTo(context, claimFor(context, asset, systemUser, personsName)),
  from: switchSource(context, asset, systemUser, personsName),
});

export function adminLogin(context: Context, asset: Stored<'assets'>): Login {
  const adminUser = context.records('systemUsers').find(asset.admin_user ?? '');
  if (!adminUser) throw new HostFailure(context.t, 'noAdminUser');
  return loginFor(context, asset, adminUser);
}

export const passwordsOf = ({ credentials }: Login): Secret[] =>
  credentials.flatMap((credential) => ('password' in credential ? [credential.password] : []));
