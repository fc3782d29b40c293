import type { JsonObject } from '@contract/json';
import { anyOf, equals } from '../../engine/conditions';
import type { Context } from '../../engine/context';
import { computed } from '../../engine/derived';
import { now } from '../../engine/fields/common';
import { choice, datetime, text } from '../../engine/fields/scalars';
import { dictionary } from '../../engine/fields/structures';
import { findLabel } from '../../engine/metadata';
import { defineModel } from '../../engine/model';
import { auditor } from '../../engine/rules';
import type { Stored } from '../../engine/tables';
import { findName } from '../../engine/texts';

const fields = {
  user: text({ required: true, max: 128, filter: true, order: true }),
  // OPTIONS lists what a core has. `view` marks the reading of a secret.
  action: choice('operation', ['create', 'update', 'delete', 'view', 'export'], {
    required: true,
    filter: true,
    offered: () => ['create', 'update', 'delete'],
  }),
  /** Stored as the model's name and worded for each reader. */
  resource_type: text({ required: true, max: 64, filter: true }),
  resource: text({ required: true, max: 128, filter: true, order: true }),
  resource_id: text({ hidden: true }),
  remote_addr: text({ max: 128, filter: true }),
  changes: dictionary({ readOnly: true }),
  datetime: datetime({ readOnly: true, initial: now, order: true }),
};

declare module '../../engine/tables' {
  interface Tables {
    operationLogs: typeof fields;
  }
}

/** Each change gets its field's label in the reader's language. The server's own bookkeeping has none, and is left out. */
function labelledChanges({ changes, resource_type }: Stored<'operationLogs'>, context: Context): JsonObject {
  const labelled = Object.entries(changes).map(
    ([name, change]) => [name, { label: findLabel(name, context, resource_type), ...(change as JsonObject) }] as const,
  );
  return Object.fromEntries(labelled.filter(([, { label }]) => label));
}

export const operationLogs = defineModel('operationLogs', {
  scope: 'org',
  fields,
  derived: {
    resource_type: computed(
      ({ resource_type }, { request }) => findName(request.language, 'models', resource_type) ?? resource_type,
    ),
    changes: computed(labelledChanges),
    action_display: { value: ({ action }, context) => fields.action.display?.(action, context) },
    org_id: { metadata: () => ({ type: 'string', max_length: 36 }), value: (entry) => entry.org_id },
  },
  filters: {
    resource_type: (wanted, { services, request }) =>
      anyOf(
        [...services.models.keys()]
          .filter((name) =>
            [name, findName(request.language, 'models', name)].some(
              (word) => word?.toLowerCase() === wanted.toLowerCase(),
            ),
          )
          .map((name) => equals('resource_type', name)),
      ),
  },
  indexes: [['org_id', 'datetime'], ['datetime']],
  search: ['resource'],
  textIndex: ['resource'],
  tallyBy: ['action'],
  order: '-datetime',
  dateField: 'datetime',
  describe: false,
  rules: { list: auditor },
});
