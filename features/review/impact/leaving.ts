import type { Write } from '@kit/consequences/writes';
import { resourceApi } from '@store/resourceApi';
import type { Send } from '@store/send';
import { recordOf } from './written';

/** Leaves out the loss of a role by somebody who has another, since they stay a member with all that they hold. */
export async function withoutKeptMembers(writes: readonly Write[], send: Send): Promise<Write[]> {
  const kept = new Set<Write>();
  for (const write of writes) {
    const { id, role: lost } = recordOf(write);
    if (write.resource !== 'organisationMembers' || !lost) continue;
    const user = await send(resourceApi('users').get, { id });
    if (user.org_roles.some((role) => role !== lost)) kept.add(write);
  }
  return writes.filter((write) => !kept.has(write));
}
