import type { RoleName } from '@contract/identity/identity';
import { allUsers } from '../domains/common/beyondScope';
import { setRoles } from '../domains/identity/membership';
import { randomPassword, valuesForPassword } from '../domains/identity/passwords';
import type { Context } from '../engine/requests/context';
import { DAY } from '../engine/fields/common';
import { Secret } from '../storage/vault';
import type { Site } from './sites';

export const SIGN_INS: readonly { role: string; username: string; name: string; organisationRole: RoleName }[] = [
  { role: 'System admin', username: 'admin', name: 'Administrator', organisationRole: 'Admin' },
  { role: 'Organisation admin', username: 'manager', name: 'Sample Manager', organisationRole: 'Admin' },
  { role: 'Auditor', username: 'auditor', name: 'Sample Auditor', organisationRole: 'Auditor' },
  { role: 'User', username: 'user', name: 'Sample User', organisationRole: 'User' },
];

/** People are named by their job and a number, so that nobody takes them for real. */
const TEAMS = [
  { group: 'Operations', job: 'Operator', size: 5, comment: 'Runs production, and is on call' },
  { group: 'Developers', job: 'Developer', size: 7, comment: 'Staging and build hosts' },
  { group: 'Database admins', job: 'DBA', size: 2, comment: 'Owns every database' },
  { group: 'Contractors', job: 'Contractor', size: 3, comment: 'Time-limited access' },
];

export function addPeople(context: Context, site: Site, passwords: Record<string, string>): void {
  const users = context.records('users');
  for (const { username, name, organisationRole } of SIGN_INS) {
    const user =
      allUsers(context).first({ username }) ??
      users.create({
        name,
        username,
        email: `${username}@example.com`,
        is_first_login: false,
        password: Secret.of(passwords[username] ?? ''),
      });
    setRoles(context, user.id, [organisationRole]);
  }
  // Nobody knows this password. One hash for all of them keeps the first start quick.
  const unknownPassword = valuesForPassword(randomPassword(), [], context);
  for (const { group, job, size, comment } of TEAMS) {
    const members = Array.from({ length: size }, (_, index) => {
      const username = `${site.code}-${job.toLowerCase()}-${index + 1}`;
      const expiry = job === 'Contractor' ? { date_expired: context.request.time + (index * 30 - 10) * DAY } : {};
      const user = users.insert({
        name: `Sample ${job} ${index + 1}`,
        username,
        email: `${username}@example.com`,
        is_active: index !== 5,
        ...unknownPassword,
        ...expiry,
      });
      setRoles(context, user.id, ['User']);
      return user.id;
    });
    context
      .records('groups')
      .create({
        name: group,
        comment,
        users: group === 'Developers' ? [...members, ...users.ids({ username: 'user' })] : members,
      });
  }
  const weekdays = [0, 1, 2, 3, 4, 5, 6].map((id) => ({ id, value: id % 6 === 0 ? '' : '08:00~18:00' }));
  for (const user of users.ids({ name: 'Sample Contractor 2' })) {
    context
      .records('loginRules')
      .create({
        name: 'Office hours only',
        user,
        action: 'allow',
        rules: { ip_group: [`${site.network}.0/24`], time_period: weekdays },
      });
  }
}
