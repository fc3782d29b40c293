import { text } from '../../engine/fields/scalars';
import { defineModel } from '../../engine/models/model';

const fields = {
  /** The model of the record. */
  kind: text(),
  record: text(),
  // A sortable field has a key, through which it is found in any spelling.
  name: text({ order: true }),
  qualifier: text({ order: true }),
};

declare module '../../engine/models/tables' {
  interface Tables {
    pastNames: typeof fields;
  }
}

/** What users, assets and system users were called before they were renamed, were deleted or left the organisation. */
export const pastNames = defineModel('pastNames', {
  scope: 'org',
  fields,
  integerId: true,
  indexes: [['record'], ['name'], ['qualifier']],
  describe: false,
});
