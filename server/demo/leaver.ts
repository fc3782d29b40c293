import { generateKeyPair } from '../adapters/sshKeys';
import { allUsers, recordsOfUser } from '../domains/common/beyondScope';
import { setRoles } from '../domains/identity/membership';
import { callerFor } from '../domains/identity/signIns';
import { offboard } from '../domains/leaving/offboard';
import { storeSightings } from '../domains/secrets/sightings';
import type { Context } from '../engine/requests/context';
import { Secret } from '../storage/vault';

/** Somebody whom the admin has really offboarded. They reached no host, so the demo dials none unasked. */
export function addLeaver(context: Context): void {
  const users = allUsers(context);
  const [admin, manager] = ['admin', 'manager'].map((username) => users.first({ username }));
  if (!admin || !manager) throw new Error('The demo has its people before its leaver');
  const leaver = context
    .records('users')
    .insert({ name: 'Sample Leaver', username: 'leaver', email: 'leaver@example.com', is_active: true });
  const user = leaver.id;
  setRoles(context, user, ['User', 'Auditor']);
  for (const usergroup of context.records('groups').ids({ name: 'Operations' }))
    context.records('groupMembers').create({ user, usergroup });
  for (const { id } of context.records('assetPermissions').all(undefined, { limit: 1 }))
    context.records('assetPermissionUsers').create({ user, assetpermission: id });
  for (const { id } of context.records('nodes').all({ value: 'Office' }))
    context.records('nodeOwners').create({ user, node: id });
  const public_key = Secret.of(generateKeyPair('laptop').public);
  recordsOfUser(context, 'publicKeys', user).insert({ owner: user, public_key });
  const ids = context
    .records('applicationAccounts')
    .all(undefined, { limit: 1 })
    .map(({ id }) => id);
  storeSightings(context.as(callerFor(leaver, context)), { kind: 'applicationAccounts', how: 'viewed', ids });
  offboard(leaver, manager.id, context.as(callerFor(admin, context)));
}
