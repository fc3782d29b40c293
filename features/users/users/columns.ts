import type { UserRow } from '@contract/endpoints/identity';
import type { Columns } from '@kit/list/definition';
import { markWhenTrue } from '@kit/values/basicFormatters';

export const MORE_USER_COLUMNS: Columns<UserRow> = [
  'email',
  'phone',
  'wechat',
  { field: 'login_blocked', cell: markWhenTrue('bad') },
  { field: 'mfa_enabled', cell: markWhenTrue('good') },
  { field: 'mfa_force_enabled', cell: markWhenTrue('good') },
  { field: 'is_expired', cell: markWhenTrue('warning') },
  { field: 'is_guest', cell: markWhenTrue('warning'), access: { permission: 'admin', extension: 'guests' } },
  'last_login',
  'date_joined',
  'date_password_last_updated',
  'comment',
  'created_by',
];
