import { isObject, type JsonObject } from '@contract/api/json';
import { personLabel } from '@contract/identity/identity';
import { MOST_COMMAND_HOSTS } from '@contract/jobs/jobs';
import { maskCredentials } from '@contract/sessions/maskCredentials';
import { foldName } from '@contract/text/names';
import { anyOf, equals, isIn } from '../../../engine/queries/conditions';
import type { Context } from '../../../engine/requests/context';
import { computed } from '../../../engine/models/derived';
import { createdAt, moment, now } from '../../../engine/fields/common';
import { reference } from '../../../engine/fields/relations';
import { boolean, datetime, text } from '../../../engine/fields/scalars';
import { dictionary, list, nullable, transient } from '../../../engine/fields/structures';
import { defineModel, type Filter } from '../../../engine/models/model';
import { auditor } from '../../../engine/requests/rules';
import type { Stored } from '../../../engine/models/tables';
import { sql } from '../../../storage/sql';
import { organisationFacts } from '../../audits/facts';
import { idsCalled } from '../../audits/holders';
import { personFilter, personSearch } from '../../audits/nameFilters';
import { wholeSite } from '../../common/beyondScope';
import { masked, showsText } from '../../sessions/masking';
import { outcomeDisplay, outcomeField, reviewerFacts } from '../../sessions/outcome';

const relation = (): { type: 'field' } => ({ type: 'field' });

function maskedResult(result: JsonObject): JsonObject {
  return Object.fromEntries(
    Object.entries(result).map(([key, value]) => [
      key,
      typeof value === 'string' ? maskCredentials(value) : isObject(value) ? maskedResult(value) : value,
    ]),
  );
}

/** It holds ids and names, never references, so that an entry outlives the people and hosts that it is about. */
const commandFields = {
  command: masked(text({ required: true, filter: true })),
  hosts: transient({
    ...list(text({ required: true }), { required: true, min: 1, max: MOST_COMMAND_HOSTS }),
    metadata: relation,
  }),
  run_as: { ...text({ required: true }), metadata: relation },
  run_as_name: text({ hidden: true }),
  run_as_username: text({ hidden: true }),
  user: { ...text(), metadata: relation },
  user_name: text({ hidden: true }),
  user_username: text({ hidden: true }),
  /** `{hostname: {cmd, stdout, stderr, rc}}`, with `err` for a host that was not reached. */
  result: { ...dictionary({ readOnly: true }), metadata: relation, present: maskedResult },
  is_finished: boolean({ readOnly: true, filter: true }),
  is_success: boolean({ readOnly: true }),
  date_created: createdAt(),
  date_start: datetime({ readOnly: true, initial: now, order: true }),
  date_finished: moment(),
  /** Null until the filters and any reviewers have had their say. */
  outcome: nullable(outcomeField()),
  ...reviewerFacts,
  ...organisationFacts,
};

const hostFields = {
  commandexecution: reference('batchCommandLogs', { filter: true }),
  asset: text({ filter: true }),
  asset_display: text(),
};

declare module '../../../engine/models/tables' {
  interface Tables {
    batchCommandLogs: typeof commandFields;
    batchCommandHosts: typeof hostFields;
  }
}

const hostsOf = (
  { id: commandexecution, org_id }: { id: string; org_id: string },
  context: Context,
): Stored<'batchCommandHosts'>[] =>
  context.remember(`batchCommandHosts/${commandexecution}`, () =>
    context.within(org_id).records('batchCommandHosts').all({ commandexecution }),
  );

const RUNNER = { id: 'user', name: 'user_name', qualifier: 'user_username' };

/** A dynamic system user's username is that of whoever ran the command. */
function runAsFilter(column: string): Filter {
  return (name, context) => anyOf([isIn('run_as', idsCalled(context, 'systemUsers', name)), equals(column, name)]);
}

export const batchCommandLogs = defineModel('batchCommandLogs', {
  scope: 'org',
  fields: commandFields,
  derived: {
    hosts: computed((entry, context) => hostsOf(entry, context).map(({ asset }) => asset)),
    hosts_display: {
      metadata: () => ({ type: 'field', child: { type: 'string', required: true } }),
      value: (entry, context) => hostsOf(entry, context).map(({ asset_display }) => asset_display),
    },
    run_as_display: computed((entry) => personLabel(entry.run_as_name, entry.run_as_username)),
    user_display: computed((entry) => personLabel(entry.user_name, entry.user_username)),
    outcome_display: outcomeDisplay,
    org_id: { metadata: () => ({ type: 'string', max_length: 36 }), value: (entry) => entry.org_id },
  },
  filters: {
    command: (whole) => sql`fold_masked(command) = ${foldName(whole)}`,
    user__name: personFilter(RUNNER),
    user__username: personFilter(RUNNER),
    run_as__name: runAsFilter('run_as_name'),
    run_as__username: runAsFilter('run_as_username'),
    asset: (name, context) =>
      sql`batch_command_logs.id in (select commandexecution from batch_command_hosts
        where ${isIn('asset', idsCalled(context, 'assets', name))})`,
  },
  indexes: [['org_id', 'date_start'], ['user'], ['date_finished']],
  search: [showsText('batchCommandLogs', 'command'), ...personSearch(RUNNER), 'run_as_name', 'run_as_username'],
  order: '-date_start',
  dateField: 'date_start',
  describe: false,
  rules: { list: auditor },
});

export const batchCommandHosts = defineModel('batchCommandHosts', {
  scope: 'org',
  fields: hostFields,
  integerId: true,
  indexes: [['asset']],
  search: ['asset_display'],
  describe: false,
  rules: { list: auditor },
});

export function markInterruptedCommands(context: Context): void {
  const records = wholeSite(context).records('batchCommandLogs');
  for (const entry of records.all(sql`not is_finished`))
    records.set(entry, { is_finished: true, date_finished: now(context) });
}
