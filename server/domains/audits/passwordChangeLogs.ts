import { sql } from 'kysely';
import { now } from '../../engine/fields/common';
import { datetime, text } from '../../engine/fields/scalars';
import { defineModel } from '../../engine/model';
import { auditor } from '../../engine/rules';

const fields = {
  user: text({ required: true, max: 128, filter: true, order: true }),
  /** Not a reference, so that the entry outlives the user. */
  user_id: text({ hidden: true }),
  change_by: text({ required: true, max: 128, filter: true, order: true }),
  remote_addr: text({ max: 128, filter: true }),
  datetime: datetime({ readOnly: true, initial: now, order: true }),
};

declare module '../../engine/tables' {
  interface Tables {
    passwordChangeLogs: typeof fields;
  }
}

export const passwordChangeLogs = defineModel('passwordChangeLogs', {
  scope: (context) => (context.isRoot ? undefined : sql`user_id in (${context.records('users').select('id')})`),
  fields,
  indexes: [['datetime']],
  search: ['user', 'change_by', 'remote_addr'],
  order: '-datetime',
  dateField: 'datetime',
  describe: false,
  rules: { list: auditor },
});
