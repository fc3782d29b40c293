import type { FieldChange } from '@contract/endpoints/audits';
import { anyOf, type Condition, equals, isIn, isSameName } from '../../engine/queries/conditions';
import type { FieldChanges } from '../../engine/records/operationLog';
import type { Context } from '../../engine/requests/context';
import { computed, displayOf } from '../../engine/models/derived';
import { notFound } from '../../engine/requests/errors';
import { now } from '../../engine/fields/common';
import { reference } from '../../engine/fields/relations';
import { choice, datetime, text } from '../../engine/fields/scalars';
import { dictionary } from '../../engine/fields/structures';
import { findLabel } from '../../engine/requests/metadata';
import { defineModel, defineView } from '../../engine/models/model';
import { auditor } from '../../engine/requests/rules';
import type { Stored, TableName } from '../../engine/models/tables';
import { findName } from '../../engine/requests/texts';
import { sql } from '../../storage/sql';
import { organisationFacts, userFacts, userOnWire } from './facts';
import { holdersOf, idsCalled, LOGGED_KINDS } from './holders';
import { personFilter } from './nameFilters';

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
  changes: dictionary<FieldChanges>({ readOnly: true }),
  datetime: datetime({ readOnly: true, initial: now, order: true }),
  ...userFacts,
  ...organisationFacts,
};

/** A user or an asset that an entry concerns, once for each organisation that may know of it. */
const subjectFields = { entry: reference('operationLogs'), subject: text() };

declare module '../../engine/models/tables' {
  interface Tables {
    operationLogs: typeof fields;
    operationSubjects: typeof subjectFields;
  }
}

/** Each change gets its field's label in the reader's language. The server's own bookkeeping has none, and is left out. */
function labelledChanges(
  { changes, resource_type }: Stored<'operationLogs'>,
  context: Context,
): Record<string, FieldChange> {
  const labelled = Object.entries(changes).map(
    ([name, change]) => [name, { label: findLabel(name, context, resource_type), ...change }] as const,
  );
  return Object.fromEntries(labelled.filter(([, { label }]) => label));
}

function concerns(subjects: readonly string[], context: Context): Condition {
  return sql`operation_logs.id in (${context.records('operationSubjects').select('entry', isIn('subject', subjects))})`;
}

export const operationLogs = defineModel('operationLogs', {
  scope: 'org',
  fields,
  derived: {
    ...userOnWire,
    resource_type: computed(
      ({ resource_type }, { request }) => findName(request.language, 'models', resource_type) ?? resource_type,
    ),
    changes: computed(labelledChanges),
    action_display: displayOf('action'),
    org_id: { metadata: () => ({ type: 'string', max_length: 36 }), value: (entry) => entry.org_id },
  },
  filters: {
    user: personFilter(),
    // The stored text of these is `name(qualifier)`, which nobody types whole.
    resource(name, context) {
      const ids = LOGGED_KINDS.flatMap((kind) => idsCalled(context, kind, name));
      return anyOf([isSameName('resource', name), isIn('resource_id', ids)]);
    },
    asset: (name, context) => concerns(idsCalled(context, 'assets', name), context),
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
  indexes: [['org_id', 'datetime'], ['datetime'], ['user_id', 'datetime']],
  search: ['resource'],
  textIndex: ['resource'],
  tallyBy: ['action'],
  order: '-datetime',
  dateField: 'datetime',
  describe: false,
  rules: { list: auditor },
});

export const operationSubjects = defineModel('operationSubjects', {
  scope: 'org',
  fields: subjectFields,
  integerId: true,
  indexes: [['subject']],
  describe: false,
});

/** The groups of another organisation are that one's own business. */
function sharedChanges(entry: Stored<'operationLogs'>, context: Context): Record<string, FieldChange> {
  const changes = labelledChanges(entry, context);
  if (context.isRoot || entry.org_id === context.organisationId) return changes;
  const changed = context.modelOf(entry.resource_type as TableName).fields;
  return Object.fromEntries(Object.entries(changes).filter(([name]) => !changed[name]?.link));
}

/** What was done to a user's account, also from another organisation or from the root one. */
export const userChanges = defineView('userChanges', operationLogs, {
  scope(context) {
    const user = context.parameter('user');
    if (!holdersOf(context, 'users', user).some(({ id }) => id === user)) throw notFound(context.t);
    return concerns([user], context);
  },
  derived: { changes: computed(sharedChanges) },
  rules: { list: auditor },
});
