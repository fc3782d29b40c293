import { createHash } from 'node:crypto';
import type { Context } from '../../../engine/context';
import { owner } from '../../../engine/fields/common';
import { text } from '../../../engine/fields/scalars';
import { defineModel } from '../../../engine/model';
import type { User } from '../../identity/userState';
import { type FailureReason, userFor } from '../attempt';
import { findUser } from '../externalUsers';
import type { Identity } from './provider';

const fields = {
  owner: owner(),
  issuer: text(),
  /** Hashed, because subjects differ by case and the column does not. */
  subject: text(),
};

declare module '../../../engine/tables' {
  interface Tables {
    openIdAccounts: typeof fields;
  }
}

/** People can often choose their name at a provider, so after the first sign-in they are known by its subject alone. */
export const openIdAccounts = defineModel('openIdAccounts', {
  scope: 'global',
  fields,
  unique: [['issuer', 'subject']],
  describe: false,
});

function canClaim(user: User, { issuer, username, email, isEmailVerified }: Identity, context: Context): boolean {
  if (context.records('openIdAccounts').first({ owner: user.id, issuer })) return false;
  const isOwn = (address: string): boolean => address.toLowerCase() === user.email.toLowerCase();
  // A user that an admin made for this provider is waiting for it. Any other needs the provider's word on the address.
  if (user.source !== 'openid') return isEmailVerified && isOwn(email);
  // Entra ID may send no address, but its usernames are addresses.
  return isOwn(email || username);
}

export function userForIdentity(context: Context, identity: Identity): User | FailureReason {
  const accounts = context.records('openIdAccounts');
  const key = { issuer: identity.issuer, subject: createHash('sha256').update(identity.subject).digest('hex') };
  const account = accounts.first(key);
  const existing = account ? context.lookup('users', account.owner) : findUser(context, identity.username);
  if (existing && !account && !canClaim(existing, identity, context)) return 'backend_not_match';
  const user = userFor(context, { ...identity, username: existing?.username ?? identity.username }, 'openid', existing);
  if (!account && typeof user !== 'string') accounts.insert({ ...key, owner: user.id });
  return user;
}
