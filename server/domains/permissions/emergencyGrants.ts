import type { Stored } from '../../engine/models/tables';
import type { Context } from '../../engine/requests/context';
import { type Refusal, refusal } from '../../engine/requests/errors';

type Grant = Stored<'assetPermissions'>;

const MEMBERS = ['users', 'user_groups', 'assets', 'nodes', 'system_users'] as const;

const isFixed = ({ t }: Context): Refusal => refusal(400, 'emergency_grant', t('emergency.grantIsFixed'));

function gains(before: readonly string[], after: readonly string[]): boolean {
  const held = new Set(before);
  return after.some((id) => !held.has(id));
}

/** What was taken is what the alert said. Nobody can make more of it or disguise it, since the taker may be an admin. */
export function keepEmergencyGrant(before: Grant | undefined, after: Grant, context: Context): void {
  if (!before?.is_emergency) return;
  const changes = [
    after.name !== before.name,
    after.date_start !== before.date_start,
    after.date_expired > before.date_expired,
    after.is_active && !before.is_active,
    after.allows_forwarding,
    (after.actions & ~before.actions) !== 0,
    MEMBERS.some((name) => gains(before[name], after[name])),
  ];
  if (changes.includes(true)) throw isFixed(context);
}

/** The `check` of a grant's links. */
export function refuseEmergencyLink({ record }: { record: { assetpermission: string } }, context: Context): undefined {
  if (context.lookup('assetPermissions', record.assetpermission)?.is_emergency) throw isFixed(context);
}
