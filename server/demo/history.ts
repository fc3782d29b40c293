import { organisationsOf } from '../domains/audits/facts';
import type { Context } from '../engine/context';
import { DAY } from '../engine/fields/common';
import { userValues } from '../engine/operationLog';

const LOGINS = 900;
const PERIOD = 30 * DAY;

/** A month of sign-ins, spread evenly over the sample people, with some failures among them. */
export function addHistory(context: Context): void {
  const users = context.unscoped().records('users').all();
  for (let index = LOGINS; index > 0; index -= 1) {
    const hasFailed = index % 13 === 0;
    // A prime stride visits everybody, in an order that does not look sorted.
    const user = users[(index * 31) % users.length];
    context
      .records('loginLogs')
      .insert({
        ...userValues(user),
        organisations: organisationsOf(context, user?.id),
        ip: `203.0.113.${200 + (index % 41)}`,
        user_agent: 'Sample browser',
        backend: 'Password',
        status: !hasFailed,
        reason: hasFailed ? 'password_failed' : '',
        datetime: context.request.time - Math.round((index * PERIOD) / LOGINS) + ((index * 7919) % 1_200_000),
      });
  }
}
