import type { Access } from '@contract/identity/leaving';
import type { Context } from '../../engine/requests/context';
import { choiceName } from '../../engine/requests/texts';
import { sql } from '../../storage/sql';
import { allUsers, recordsOfUser } from '../common/beyondScope';
import { rolesOf, setRoles } from '../identity/membership';
import type { User } from '../identity/userState';
import { openRequestsOf } from '../tickets/leavers';

/** The preview lists these and offboarding removes them, so the two agree. Deactivating ends one without `remove`. */
export type Removal = Access & { remove?: () => void };

const GRANTS = [
  { rules: 'assetPermissions', links: 'assetPermissionUsers', end: 'assetpermission' },
  { rules: 'applicationPermissions', links: 'applicationPermissionUsers', end: 'applicationpermission' },
] as const;

function grantsOf(user: User, home: Context): Removal[] {
  return GRANTS.flatMap(({ rules, links, end }) => {
    const records = home.recordsOf(home.modelOf(links));
    return records.all({ user: user.id }).map((link): Removal => {
      const rule = home.records(rules).get(String(link[end]));
      const isShared = rule.users.length > 1 || rule.user_groups.length > 0;
      if (isShared) return { kind: 'share', name: rule.name, remove: () => records.remove(link) };
      return { kind: 'grant', name: rule.name, remove: () => home.records(rules).remove(rule) };
    });
  });
}

/** They stay a plain member, so that the organisation's admins can still see to them. */
function rolesIn(user: User, home: Context): Removal[] {
  return rolesOf(home, user.id)
    .filter((role) => role !== 'User')
    .map((role) => ({
      kind: 'role',
      name: choiceName(home.request.language, 'organisationRole', role),
      remove: () => setRoles(home, user.id, ['User']),
    }));
}

export function accessIn(user: User, home: Context): Removal[] {
  const members = home.records('groupMembers');
  const sessions = home.records('sessions').all({ user_id: user.id, is_finished: false });
  const requests = openRequestsOf(user.id, home).filter(({ org_id }) => org_id === home.organisationId);
  return [
    ...sessions.map(({ asset }): Removal => ({ kind: 'session', name: asset })),
    ...requests.map(({ title }): Removal => ({ kind: 'request', name: title })),
    ...grantsOf(user, home),
    ...members
      .all({ user: user.id })
      .map((link): Removal => ({
        kind: 'group',
        name: home.describe('groups', link.usergroup),
        remove: () => members.remove(link),
      })),
    ...rolesIn(user, home),
  ];
}

function keysIn(table: 'accessKeys' | 'publicKeys', user: User, context: Context): Removal[] {
  const records = recordsOfUser(context, table, user.id);
  return records
    .all()
    .map((key) => ({
      kind: table === 'accessKeys' ? 'apiKey' : 'sshKey',
      name: context.describe(table, key.id),
      remove: () => records.remove(key),
    }));
}

/** What belongs to no one organisation. */
export function accessOfAccount(user: User, context: Context): Removal[] {
  const subscribers = context.records('subscriptionUsers');
  const live = sql`date_expired > ${context.request.time}`;
  const signIns = recordsOfUser(context, 'signIns', user.id).count(live);
  const removals = [...keysIn('accessKeys', user, context), ...keysIn('publicKeys', user, context)];
  if (signIns > 0) removals.unshift({ kind: 'signIns', name: String(signIns) });
  if (user.role !== 'User') {
    const users = allUsers(context);
    const name = choiceName(context.request.language, 'systemRole', user.role);
    removals.push({ kind: 'role', name, remove: () => users.update(users.get(user.id), { role: 'User' }) });
  }
  for (const { id, subscription } of subscribers.all({ user: user.id })) {
    const name = context.describe('subscriptions', subscription);
    removals.push({ kind: 'subscription', name, remove: () => subscribers.erase({ id }) });
  }
  return removals;
}
