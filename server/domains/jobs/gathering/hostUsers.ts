import type { Context } from '../../../engine/requests/context';
import { now } from '../../../engine/fields/common';

const DIVIDER = '--- last logins';

export const USERS_SCRIPT = `getent passwd 2>/dev/null || cat /etc/passwd
echo '${DIVIDER}'
last -w -i --time-format iso 2>/dev/null | awk '!seen[$1]++'`;

export interface HostUser {
  username: string;
  date_last_login?: number;
  ip_last_login?: string;
}

/** The accounts that have a shell, each with its newest login where the host still has that on record. */
export function parseUsers(output: string): HostUser[] {
  const [accounts = '', logins = ''] = output.split(DIVIDER);
  const lastLogins = new Map<string, Omit<HostUser, 'username'>>();
  for (const [, name = '', address = '', time = ''] of logins.matchAll(
    /^(\S+) +\S+ +([\da-f.:]{2,45}) +(\d{4}-\S+)/gm,
  )) {
    const date = Date.parse(time);
    if (date) lastLogins.set(name, { date_last_login: date, ip_last_login: address === '0.0.0.0' ? '' : address });
  }
  const names = accounts
    .split('\n')
    .map((line) => line.split(':'))
    .filter((parts) => parts.length === 7 && !/\/(nologin|false|true|sync|shutdown|halt)$/.test(parts[6] ?? ''))
    .map(([name = '']) => name);
  return [...new Set(names)]
    .filter((name) => /^[^\s\p{Cc}]{1,128}$/u.test(name))
    .map((username) => ({ username, ...lastLogins.get(username) }));
}

export function storeUsers(context: Context, asset: string, users: readonly HostUser[]): void {
  const records = context.records('gatheredUsers');
  const known = new Map(records.all({ asset }).map((record) => [record.username, record]));
  const date_updated = now(context);
  for (const user of users) {
    const record = known.get(user.username);
    known.delete(user.username);
    if (record) records.set(record, { ...user, present: true, date_updated });
    else records.insert({ ...user, asset, present: true });
  }
  for (const gone of known.values()) records.set(gone, { present: false, date_updated });
}
