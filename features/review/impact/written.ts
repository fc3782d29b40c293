import type { RowOf } from '@contract/endpoints';
import type { Write } from '@kit/consequences/writes';

// A write may be to any resource. These are the fields that the review's previews read of one.

export type WrittenValues = Partial<
  Pick<RowOf<'users'>, 'name' | 'username' | 'is_active' | 'date_expired'> &
    Pick<RowOf<'assets'>, 'hostname' | 'protocols' | 'nodes_display'> &
    Pick<RowOf<'assetPermissions'>, 'date_start' | 'actions' | 'allows_forwarding'> & { parent: string }
>;

export type StoredRecord = { id: string } & Partial<
  Pick<RowOf<'labels'>, 'name' | 'value'> &
    Pick<RowOf<'nodes'>, 'key'> &
    Pick<RowOf<'platforms'>, 'base'> &
    Pick<RowOf<'commandRules'>, 'filter'> &
    Pick<RowOf<'systemUsers'>, 'type' | 'login_mode'> &
    Pick<RowOf<'organisationMembers'>, 'user' | 'role'>
>;

export const valuesOf = ({ values }: Write): WrittenValues => values ?? {};

/** The record that a write is about. A membership has the id of its user. */
export function recordOf({ resource, record }: Write): StoredRecord {
  const stored = record as StoredRecord;
  return resource === 'organisationMembers' ? { ...stored, id: stored.user ?? '' } : stored;
}
