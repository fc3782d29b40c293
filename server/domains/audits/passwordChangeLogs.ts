import { personLabel } from '@contract/identity/identity';
import { computed } from '../../engine/models/derived';
import { now } from '../../engine/fields/common';
import { datetime, text } from '../../engine/fields/scalars';
import { defineModel } from '../../engine/models/model';
import type { Stored } from '../../engine/models/tables';
import { userValues } from '../../engine/records/operationLog';
import type { Context } from '../../engine/requests/context';
import { auditor } from '../../engine/requests/rules';
import { loggedId, membershipFacts, organisationsOf, userFacts, userOnWire, whileMember } from './facts';
import { personFilter, personSearch } from './nameFilters';

const fields = {
  user: text({ required: true, max: 128, filter: true, order: true }),
  change_by: text({ required: true, max: 128, filter: true, order: true }),
  remote_addr: text({ max: 128, filter: true }),
  datetime: datetime({ readOnly: true, initial: now, order: true }),
  ...userFacts,
  change_by_username: text({ hidden: true }),
  change_by_id: loggedId(),
  ...membershipFacts,
};

const CHANGER = { id: 'change_by_id', name: 'change_by', qualifier: 'change_by_username' };

declare module '../../engine/models/tables' {
  interface Tables {
    passwordChangeLogs: typeof fields;
  }
}

export const passwordChangeLogs = defineModel('passwordChangeLogs', {
  scope: whileMember,
  fields,
  derived: { ...userOnWire, change_by: computed((entry) => personLabel(entry.change_by, entry.change_by_username)) },
  filters: { user: personFilter(), change_by: personFilter(CHANGER) },
  indexes: [['datetime']],
  search: [...personSearch(), ...personSearch(CHANGER), 'remote_addr'],
  order: '-datetime',
  dateField: 'datetime',
  describe: false,
  rules: { list: auditor },
});

export function logPasswordChange(user: Stored<'users'>, context: Context): void {
  const changer = userValues(context.signedIn);
  context
    .records('passwordChangeLogs')
    .insert({
      ...userValues(user),
      organisations: organisationsOf(context, user.id),
      change_by: changer.user,
      change_by_username: changer.username,
      change_by_id: changer.user_id,
      remote_addr: context.request.address,
    });
}
