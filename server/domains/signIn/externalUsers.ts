import type { Context } from '../../engine/requests/context';
import { Invalid } from '../../engine/requests/errors';
import { EMAIL_FORMAT } from '../../engine/fields/common';
import { parseBody } from '../../engine/records/input';
import { allUsers } from '../common/beyondScope';
import { userFields } from '../identity/users';
import type { User } from '../identity/userState';
import { settingsOf } from '../settings/values';
import {
  type ExternalSource,
  isWaiting,
  link,
  linkedUser,
  noteIdentity,
  type Outsider,
  type Person,
} from '../identity/outsideIdentities';

export const findUser = (context: Context, username: string): User | undefined => allUsers(context).named({ username });

export function acceptsSource(user: User, source: ExternalSource, context: Context): boolean {
  return user.source === source || !settingsOf(context).ONLY_ALLOW_AUTH_FROM_SOURCE;
}

/** By giving an account its source, a system admin has said whose it is. */
function waitsFor(user: User, { source, username, email, isEmailDoubted }: Outsider, context: Context): boolean {
  if (user.source !== source || !isWaiting(user, context)) return false;
  if (source === 'ldap') return true;
  // People can often choose their name at a provider. Entra ID may send no address, but its usernames are addresses.
  return !isEmailDoubted && (email || username).toLowerCase() === user.email.toLowerCase();
}

/** Their own account, else the one that stands in their way by having their name, else none. */
export function accountOf(context: Context, outsider: Outsider): { user?: User; isTheirs: boolean } {
  const linked = linkedUser(context, outsider);
  if (linked) return { user: linked, isTheirs: true };
  const user = findUser(context, outsider.username);
  return { user, isTheirs: user !== undefined && waitsFor(user, outsider, context) };
}

export function completed({ username, name, email }: Person, context: Context): Person {
  const standIn = username.includes('@') ? username : `${username}@${settingsOf(context).EMAIL_SUFFIX}`;
  return { username, name: name || username, email: email || standIn };
}

function isTaken(context: Context, email: string, own?: User): boolean {
  const users = allUsers(context);
  return users.all(users.hasNames({ email })).some(({ id }) => id !== own?.id);
}

/** An address names one user here, while people elsewhere may share one. That must not keep anybody out. */
function addressFor(context: Context, person: Person, existing?: User): string {
  if (EMAIL_FORMAT.test(person.email) && !isTaken(context, person.email, existing)) return person.email;
  if (existing) return existing.email;
  const standIn = completed({ ...person, email: '' }, context).email;
  let address = standIn;
  for (let number = 2; isTaken(context, address); number += 1) address = standIn.replace('@', `+${number}@`);
  return address;
}

/** Creates the user in the context's organisation, or renews an existing one's details. Writes nothing if it refuses. */
function storePerson(context: Context, person: Outsider, existing?: User): User | Invalid {
  const users = context.records('users');
  try {
    const { username, name, email } = userFields;
    const named = { ...person, username: existing?.username ?? person.username };
    const details = { ...completed(named, context), email: addressFor(context, named, existing) };
    const values = parseBody({ username, name, email }, context, details);
    if (!existing) return users.create({ ...values, source: person.source });
    return users.update(existing, { name: person.name ? values.name : undefined, email: values.email });
  } catch (error) {
    if (error instanceof Invalid) return error;
    throw error;
  }
}

/** Links somebody to the account that is theirs, or to a new one. Only its own source renews an account's details. */
export function settle(context: Context, outsider: Outsider, own: User | undefined): User | Invalid {
  const renews = outsider.source === 'ldap' || settingsOf(context).AUTH_OPENID_ALWAYS_UPDATE_USER;
  const stored = own && (own.source !== outsider.source || !renews) ? own : storePerson(context, outsider, own);
  const user = stored instanceof Invalid ? own : stored;
  const identity = noteIdentity(context, outsider);
  if (user && !identity.owner) {
    // A new account's own entry in the log says where it came from.
    if (own) link(context, user, identity);
    else context.records('outsideIdentities').set(identity, { owner: user.id });
  }
  return stored;
}
