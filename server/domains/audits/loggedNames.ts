import { personLabel } from '@contract/identity/identity';
import type { LoggedName } from '@contract/sessions/logs';
import type { Context } from '../../engine/requests/context';
import { choice, text } from '../../engine/fields/scalars';
import { parseFields } from '../../engine/records/input';
import { defineOperation } from '../../engine/requests/route';
import { auditor } from '../../engine/requests/rules';
import { type Holder, holdersOf, holdersOfPart, idsCalled } from './holders';

const MOST_OFFERED = 10;

const question = { kind: choice('loggedKind', ['users', 'assets']), search: text({ max: 1000 }) };

/** The plainest text that finds this person and nobody else. */
function valueForPerson({ id, qualifier }: Holder, context: Context): string {
  const meant = idsCalled(context, 'users', qualifier);
  return meant.length === 1 && meant[0] === id ? qualifier : id;
}

/** Completes a log's `user` and `asset` filters. Whole matches come first. */
export const loggedNames = defineOperation('loggedNames', {
  rule: auditor,
  takes: { query: question },
  run(context): LoggedName[] {
    const { kind = 'users', search = '' } = parseFields(question, context.request.query, context);
    const whole = search ? holdersOf(context, kind, search) : [];
    const meant = search ? idsCalled(context, kind, search) : [];
    const offered = new Map<string, LoggedName>();
    for (const holder of [...whole, ...holdersOfPart(context, kind, search, MOST_OFFERED)]) {
      const value = kind === 'users' ? valueForPerson(holder, context) : holder.name;
      if (offered.has(value) || (offered.size >= MOST_OFFERED && !whole.includes(holder))) continue;
      offered.set(value, {
        id: holder.id,
        value,
        label: personLabel(holder.name, holder.qualifier),
        is_former: !holder.isPresent,
        is_left_out: whole.includes(holder) && !meant.includes(holder.id),
      });
    }
    return [...offered.values()];
  },
});
