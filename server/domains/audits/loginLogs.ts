import { displayOf } from '../../engine/models/derived';
import { now } from '../../engine/fields/common';
import { choice, datetime, text } from '../../engine/fields/scalars';
import { defineModel } from '../../engine/models/model';
import { auditor } from '../../engine/requests/rules';
import { choiceName } from '../../engine/requests/texts';
import { loggedId, membershipFacts, whileMember } from './facts';
import { loginTally } from './loginTally';
import { personFilter, underOtherNames } from './nameFilters';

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
  /** The name of the user, where the username was somebody's. */
  user: text({ hidden: true }),
  user_id: loggedId(),
  ...membershipFacts,
};

declare module '../../engine/models/tables' {
  interface Tables {
    loginLogs: typeof fields;
  }
}

export const loginLogs = defineModel('loginLogs', {
  scope: whileMember,
  fields,
  derived: {
    type_display: displayOf('type'),
    mfa_display: displayOf('mfa'),
    status_display: displayOf('status'),
    reason_display: {
      value: ({ reason }, { request }) => reason && choiceName(request.language, 'loginFailure', reason),
    },
  },
  filters: { username: personFilter() },
  indexes: [['datetime'], ['username', 'datetime'], ['ip', 'datetime'], ['user_id', 'datetime']],
  search: ['username', 'ip', 'city', underOtherNames('users', 'user_id', ['qualifier'])],
  textIndex: ['username', 'ip', 'city'],
  tallyBy: ['status'],
  ownTally: loginTally,
  order: '-datetime',
  dateField: 'datetime',
  describe: false,
  rules: { list: auditor },
});
