import type { Context } from '../../engine/context';
import { Invalid } from '../../engine/errors';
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

/** Creates the user in the context's organisation, or renews an existing one's details. Writes nothing if it refuses. */
export function storePerson(context: Context, person: Person, source: ExternalSource, existing?: User): User | Invalid {
  const users = context.records('users');
  try {
    const { username, name, email } = userFields;
    const values = parseBody({ username, name, email }, context, completed(person, context));
    if (!existing) return users.create({ ...values, source });
    return users.update(existing, {
      name: person.name ? values.name : undefined,
      email: person.email ? values.email : undefined,
    });
  } catch (error) {
    if (error instanceof Invalid) return error;
    throw error;
  }
}
