import type { UserRow } from '@contract/endpoints/identity';
import type { Obstacle } from '@kit/actions/action';
import type { MessageKey } from '@kit/text/useText';

/** A core does not say, and lets an admin change every member's account. */
export const isGuestOnly = (user: Partial<UserRow> | undefined): boolean => user?.account_rights === 'none';

/** Why the viewer cannot change whether and how this user signs in, if so. */
export function signInObstacle(user: Partial<UserRow> | undefined): MessageKey | undefined {
  if (user?.can_update === false) return 'users:blocked.outranks';
  if (isGuestOnly(user)) return 'users:blocked.guest';
  return user?.account_rights === 'details' ? 'users:blocked.shared' : undefined;
}

export const canControl: Obstacle<UserRow> = ({ rows }) => rows.map(signInObstacle).find(Boolean);
