import { sql } from 'kysely';
import { displayOf } from '../../engine/derived';
import { now } from '../../engine/fields/common';
import { choice, datetime, text } from '../../engine/fields/scalars';
import { defineModel } from '../../engine/model';
import { auditor } from '../../engine/rules';
import { choiceName } from '../../engine/texts';
import { loginTally } from './loginTally';

const fields = {
  username: text({ required: true, max: 128, filter: true, order: true }),
  type: choice('loginType', ['W', 'T', 'U'], { required: true, filter: true }),
  ip: text({ required: true, filter: true, order: true }),
  city: text({ max: 254, filter: true }),
  user_agent: text({ max: 254 }),
  mfa: choice('loginMfa', [0, 1, 2], { filter: true }),
  reason: text({ max: 128 }),
  backend: text({ max: 32 }),
  status: choice('loginStatus', [true, false], { filter: true }),
  datetime: datetime({ initial: now, order: true }),
};

declare module '../../engine/tables' {
  interface Tables {
    loginLogs: typeof fields;
  }
}

export const loginLogs = defineModel('loginLogs', {
  // A sign-in belongs to no organisation, so each one sees those of its current members. For an `exists`, the planner
  // would first build a Bloom filter over all users, however few entries it reads.
  scope: (context) =>
    context.isRoot
      ? undefined
      : sql`(${context.records('users').select('id', sql`users.username = login_logs.username`)}) is not null`,
  fields,
  derived: {
    type_display: displayOf('type'),
    mfa_display: displayOf('mfa'),
    status_display: displayOf('status'),
    reason_display: {
      value: ({ reason }, { request }) => reason && choiceName(request.language, 'loginFailure', reason),
    },
  },
  indexes: [['datetime'], ['username', 'datetime'], ['ip', 'datetime']],
  search: ['username', 'ip', 'city'],
  textIndex: ['username', 'ip', 'city'],
  tallyBy: ['status'],
  ownTally: loginTally,
  order: '-datetime',
  dateField: 'datetime',
  describe: false,
  rules: { list: auditor },
});
