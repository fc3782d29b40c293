import { now } from '../../engine/fields/common';
import { boolean, datetime, integer, text } from '../../engine/fields/scalars';
import { nullable } from '../../engine/fields/structures';
import { defineModel } from '../../engine/models/model';
import { auditor } from '../../engine/requests/rules';
import { loggedId, organisationFacts, targetFacts, userFacts, userOnWire } from './facts';
import { assetSearch, personFilter, personSearch, targetFilters } from './nameFilters';

const fields = {
  user: text({ required: true, max: 128, filter: true, order: true }),
  remote_addr: text({ max: 128, filter: true }),
  asset: text({ required: true, max: 1024, filter: true, order: true }),
  system_user: text({ required: true, max: 128, filter: true, order: true }),
  /** Empty for a forward that was refused before any session began. */
  session_id: loggedId(),
  destination: text({ required: true, max: 300, filter: true, order: true }),
  is_success: boolean({ filter: true }),
  bytes_sent: integer({ readOnly: true, order: true }),
  bytes_received: integer({ readOnly: true, order: true }),
  date_start: datetime({ readOnly: true, initial: now, order: true }),
  date_end: nullable(datetime({ readOnly: true })),
  ...userFacts,
  ...targetFacts,
  ...organisationFacts,
};

declare module '../../engine/models/tables' {
  interface Tables {
    forwardLogs: typeof fields;
  }
}

export const forwardLogs = defineModel('forwardLogs', {
  scope: 'org',
  fields,
  derived: {
    ...userOnWire,
    org_id: { metadata: () => ({ type: 'string', max_length: 36 }), value: (entry) => entry.org_id },
  },
  filters: { user: personFilter(), ...targetFilters },
  indexes: [['org_id', 'date_start'], ['date_start'], ['user_id', 'date_start'], ['asset_id', 'date_start']],
  search: [...personSearch(), ...assetSearch, 'system_user', 'destination'],
  order: '-date_start',
  dateField: 'date_start',
  describe: false,
  rules: { list: auditor },
});
