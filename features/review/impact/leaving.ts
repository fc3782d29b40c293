import { textOf, textsOf } from '@contract/api/json';
import type { Write } from '@kit/consequences/writes';
import { resourceApi } from '@store/resourceApi';
import type { Send } from '@store/send';

/** Leaves out the loss of a role by somebody who has another, since they stay a member with all that they hold. */
export async function withoutKeptMembers(writes: readonly Write[], send: Send): Promise<Write[]> {
  const kept = new Set<Write>();
  for (const write of writes) {
    if (write.resource !== 'organisationMembers' || !write.record.role) continue;
    const user = await send(resourceApi('users').get, { id: textOf(write.record.user) });
    if (textsOf(user.org_roles).some((role) => role !== write.record.role)) kept.add(write);
  }
  return writes.filter((write) => !kept.has(write));
}
