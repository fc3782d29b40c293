import type { Context } from '../../engine/requests/context';
import { allUsers, mappedEverywhere } from '../common/beyondScope';
import type { Outsider } from '../identity/outsideIdentities';
import type { User } from '../identity/userState';
import { sql } from '../../storage/sql';
import type { Mapping } from '../signIn/groups/mappings';

/** Those to whom the directory gave groups, and whom it no longer lists. */
export function unlistedMembers(context: Context, listedIds: ReadonlySet<string>): User[] {
  const given = mappedEverywhere(context, 'mappedMembers').select('user', { source: 'ldap' });
  return allUsers(context)
    .all(sql`users.id in (${given})`)
    .filter(({ id }) => !listedIds.has(id));
}

/** A warning for each mapped group that the directory said nothing of. */
export function unknownGroups(context: Context, mappings: readonly Mapping[], [first]: readonly Outsider[]): string[] {
  if (!first?.groups) return [context.t('mapping.unreadable')];
  const known = [...first.groups.held, ...first.groups.lacked];
  const unknown = new Set(mappings.map(({ outside_group }) => outside_group).filter((dn) => !known.includes(dn)));
  return [...unknown].map((group) => context.t('mapping.unknownGroup', { group }));
}
