import type { Context } from '../../engine/context';
import { Invalid } from '../../engine/errors';
import { EMAIL_FORMAT } from '../../engine/fields/common';
import { parseBody } from '../../engine/input';
import { membershipsOf } from '../identity/membership';
import { userFields } from '../identity/users';
import type { User } from '../identity/userState';
import { settingsOf } from '../settings/values';

export type ExternalSource = 'ldap' | 'openid';

/** Somebody as a directory or an identity provider describes them. Name and email may be empty. */
export type Person = { username: string; name: string; email: string };

export const findUser = (context: Context, username: string): User | undefined =>
  context.unscoped().records('users').named({ username });

/** Whatever the setting says, a namesake elsewhere never becomes an admin or an auditor here. */
export function acceptsSource(user: User, source: ExternalSource, context: Context): boolean {
  const isPlain = [user, ...membershipsOf(context, user.id)].every(({ role }) => role === 'User');
  return user.source === source || (isPlain && !settingsOf(context).ONLY_ALLOW_AUTH_FROM_SOURCE);
}

export function completed({ username, name, email }: Person, context: Context): Person {
  const standIn = username.includes('@') ? username : `${username}@${settingsOf(context).EMAIL_SUFFIX}`;
  return { username, name: name || username, email: email || standIn };
}

function isTaken(context: Context, email: string, own?: User): boolean {
  const users = context.unscoped().records('users');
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
export function storePerson(context: Context, person: Person, source: ExternalSource, existing?: User): User | Invalid {
  const users = context.records('users');
  try {
    const { username, name, email } = userFields;
    const details = { ...completed(person, context), email: addressFor(context, person, existing) };
    const values = parseBody({ username, name, email }, context, details);
    if (!existing) return users.create({ ...values, source });
    return users.update(existing, { name: person.name ? values.name : undefined, email: values.email });
  } catch (error) {
    if (error instanceof Invalid) return error;
    throw error;
  }
}
