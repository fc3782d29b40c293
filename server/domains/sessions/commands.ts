import { RISK } from '@contract/sessions/sessions';
import { ALWAYS, anyOf, equals, NEVER } from '../../engine/queries/conditions';
import { countMatching } from '../../engine/queries/counts';
import { computed, displayOf } from '../../engine/models/derived';
import type { Field } from '../../engine/fields/field';
import { now } from '../../engine/fields/common';
import { choice, datetime, text } from '../../engine/fields/scalars';
import { queryCondition } from '../../engine/queries/listQuery';
import { defineModel } from '../../engine/models/model';
import { defineOperation } from '../../engine/requests/route';
import { auditor } from '../../engine/requests/rules';
import type { Stored, Values } from '../../engine/models/tables';
import { organisationFacts, targetFacts, userFacts, userOnWire } from '../audits/facts';
import { personFilter, targetFilters } from '../audits/nameFilters';
import { masked, showsText } from './masking';
import { outcomeDisplay, outcomeField, reviewerFacts, type Ruling } from './outcome';

export const LONGEST_OUTPUT = 1024;

/** Whole seconds on the wire. The milliseconds are kept, as they place the command in its recording. */
const timestamp: Field<number> = {
  ...datetime({ required: true, initial: now, order: true }),
  metadata: () => ({ type: 'integer' }),
  present: (time) => Math.floor(time / 1000),
};

const fields = {
  user: text({ required: true, filter: true }),
  asset: text({ required: true, max: 128, filter: true }),
  system_user: text({ required: true, max: 64, filter: true }),
  /** Stored whole, although OPTIONS gives a core's limit: the dangerous part may be at the end. */
  input: masked(text({ required: true, max: 128, filter: true })),
  output: masked(text({ required: true, max: LONGEST_OUTPUT })),
  session: text({ required: true, max: 36, filter: true }),
  risk_level: choice('risk', [RISK.ordinary, RISK.dangerous], { filter: true }),
  outcome: outcomeField(),
  timestamp,
  ...userFacts,
  ...targetFacts,
  ...organisationFacts,
  ...reviewerFacts,
};

declare module '../../engine/models/tables' {
  interface Tables {
    commands: typeof fields;
  }
}

export const commands = defineModel('commands', {
  scope: 'org',
  fields,
  derived: {
    id: { metadata: () => ({ read_only: true, type: 'string' }), value: ({ id }) => id },
    ...userOnWire,
    risk_level_display: displayOf('risk_level'),
    outcome_display: outcomeDisplay,
    timestamp_ms: computed(({ timestamp: time }) => time, 'integer'),
    org_id: { metadata: () => ({ type: 'string', max_length: 36, default: '' }), value: ({ org_id }) => org_id },
  },
  filters: {
    input: showsText('commands', 'input'),
    user: personFilter(),
    ...targetFilters,
    session_id: (id) => equals('commands.session', id),
    // Every command is in this server's own database.
    command_storage_id: (id, context) =>
      context.records('commandStorages').get(id).type === 'server' ? ALWAYS : NEVER,
  },
  modifiers: ['real'],
  indexes: [
    ['org_id', 'timestamp'],
    ['timestamp'],
    ['session', 'timestamp'],
    ['user_id', 'timestamp'],
    ['asset_id', 'timestamp'],
  ],
  search: [showsText('commands', 'input')],
  textIndex: ['input'],
  pairIndex: 'input',
  tallyBy: ['risk_level'],
  order: '-timestamp',
  dateField: 'timestamp',
  describe: false,
  rules: { list: auditor },
});

/** What a command's entry holds besides its text. */
export function commandValues(session: Stored<'sessions'>, ruling: Ruling): Values<'commands'> {
  const { id, user, username, user_id, asset, asset_id, system_user, system_user_id } = session;
  const risk_level = ruling.outcome === 'ran' ? RISK.ordinary : RISK.dangerous;
  return { session: id, user, username, user_id, asset, asset_id, system_user, system_user_id, risk_level, ...ruling };
}

export const commandStorageTree = defineOperation('commandStorageTree', {
  rule: auditor,
  run(context) {
    const count = countMatching(commands, context, queryCondition(commands, context));
    const storages = context
      .records('commandStorages')
      .all(anyOf([equals('type', 'server'), equals('type', 'es')]), { order: '-type,name' })
      .map(({ id, name, type }) => {
        const title = `${name}(${type})`;
        const valid = type === 'server';
        return {
          id,
          name: valid ? `${title}(${count})` : title,
          title,
          pId: 'root',
          isParent: false,
          open: false,
          valid,
        };
      });
    const name = context.t('storage.treeRoot');
    return [...storages, { id: 'root', name, title: name, pId: '', isParent: true, open: true }];
  },
});
