import { organisationsOf } from '../domains/audits/facts';
import { allUsers } from '../domains/common/beyondScope';
import { callerFor } from '../domains/identity/signIns';
import { Context } from '../engine/requests/context';
import { DAY } from '../engine/fields/common';
import { addOperation, userValues } from '../engine/records/operationLog';

const LOGINS = 900;
const PERIOD = 30 * DAY;

/** Each sample person has filled in their profile, on a day of their own. */
function addProfileChanges(context: Context): void {
  const users = allUsers(context);
  for (const [index, user] of users.all({ is_first_login: true }).entries()) {
    const [home = context.organisationId] = Object.keys(organisationsOf(context, user.id));
    const request = { ...context.request, time: context.request.time - (1 + (index % 28)) * DAY };
    const own = new Context(context.services, request).as(callerFor(user, context)).within(home);
    const comment = 'Sample profile';
    users.set(user, { comment });
    addOperation(own, users.model, { action: 'update', record: user, changes: { comment: { old: '', new: comment } } });
  }
}

/** A month of sign-ins, spread evenly over the sample people, with some failures among them. */
export function addHistory(context: Context): void {
  addProfileChanges(context);
  const users = allUsers(context).all();
  for (let index = LOGINS; index > 0; index -= 1) {
    const hasFailed = index % 13 === 0;
    // A prime stride visits everybody, in an order that does not look sorted.
    const user = users[(index * 31) % users.length];
    const datetime = context.request.time - Math.round((index * PERIOD) / LOGINS) + ((index * 7919) % 1_200_000);
    if (user && !hasFailed) allUsers(context).set(user, { last_login: datetime });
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
        datetime,
      });
  }
}
