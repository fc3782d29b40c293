import { text } from '../../engine/fields/scalars';
import { dictionary } from '../../engine/fields/structures';
import { defineModel } from '../../engine/models/model';

const fields = {
  /** The id of the core's first root node, which stays when its address changes. */
  core: text(),
  kind: text(),
  core_id: text(),
  /** No reference: the row outlives a record that is deleted here, so that the next run does not bring it back. */
  local_id: text(),
  /** Each field as the core last gave it. A secret is a keyed digest. */
  given: dictionary(),
  /** The fields that were stored as something else, such as a name that was taken. */
  stored: dictionary(),
};

declare module '../../engine/models/tables' {
  interface Tables {
    importedRecords: typeof fields;
  }
}

/** What `import-core` last brought. By it the next run tells a change on the core from a change here. */
export const importedRecords = defineModel('importedRecords', { scope: 'global', fields, describe: false });
