import { displayOf } from '../../engine/models/derived';
import { now } from '../../engine/fields/common';
import { boolean, choice, datetime, text } from '../../engine/fields/scalars';
import { defineModel } from '../../engine/models/model';
import { auditor } from '../../engine/requests/rules';
import { loggedId, organisationFacts, targetFacts, userFacts, userOnWire } from './facts';
import { assetSearch, personFilter, personSearch, targetFilters } from './nameFilters';

const fields = {
  user: text({ required: true, max: 128, filter: true, order: true }),
  remote_addr: text({ max: 128, filter: true }),
  asset: text({ required: true, max: 1024, filter: true, order: true }),
  system_user: text({ required: true, max: 128, filter: true, order: true }),
  operate: choice('fileOperation', ['Delete', 'Upload', 'Download', 'Rmdir', 'Rename', 'Mkdir', 'Symlink'], {
    required: true,
    filter: true,
  }),
  filename: text({ required: true, max: 1024, filter: true, order: true }),
  is_success: boolean({ filter: true }),
  date_start: datetime({ readOnly: true, initial: now, order: true }),
  /** Empty for a transfer from before file connections were sessions. */
  session_id: loggedId(),
  ...userFacts,
  ...targetFacts,
  ...organisationFacts,
};

declare module '../../engine/models/tables' {
  interface Tables {
    ftpLogs: typeof fields;
  }
}

export const ftpLogs = defineModel('ftpLogs', {
  scope: 'org',
  fields,
  derived: {
    ...userOnWire,
    operate_display: displayOf('operate'),
    org_id: { metadata: () => ({ type: 'string', max_length: 36 }), value: (entry) => entry.org_id },
  },
  filters: { user: personFilter(), ...targetFilters },
  indexes: [['org_id', 'date_start'], ['date_start'], ['user_id', 'date_start'], ['asset_id', 'date_start']],
  textIndex: ['user', 'username', 'asset', 'system_user', 'filename'],
  tallyBy: [],
  search: [...personSearch(), ...assetSearch, 'system_user', 'filename'],
  order: '-date_start',
  dateField: 'date_start',
  describe: false,
  rules: { list: auditor },
});
