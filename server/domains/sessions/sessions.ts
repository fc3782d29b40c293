import { formatWireTime } from '@contract/time/datetime';

import { PROTOCOLS } from '@contract/assets/protocols';
import { SESSION_KINDS } from '@contract/sessions/sessions';
import { allOf, equals, isIn } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import { computed, displayOf, organisationFields } from '../../engine/models/derived';
import { now } from '../../engine/fields/common';
import { boolean, choice, datetime, integer, text } from '../../engine/fields/scalars';
import { list, nullable } from '../../engine/fields/structures';
import { parseBody } from '../../engine/records/input';
import { defineModel } from '../../engine/models/model';
import { actorName, type FieldChanges, logOperation, userLabel } from '../../engine/records/operationLog';
import { defineOperation } from '../../engine/requests/route';
import { admin, auditor, superAdmin } from '../../engine/requests/rules';
import type { Stored } from '../../engine/models/tables';
import { organisationFacts, targetFacts, userFacts, userOnWire } from '../audits/facts';
import { assetSearch, personFilter, personSearch, targetFilters } from '../audits/nameFilters';
import { allowanceFacts, allowanceOnWire } from './allowance';

const END_REASONS = [
  'closed',
  'left',
  'idle',
  'terminated',
  'revoked',
  'deactivated',
  'failed',
  'disk_full',
  'interrupted',
] as const;
export type EndReason = (typeof END_REASONS)[number];

const fields = {
  user: text({ required: true, max: 128, filter: true, order: true }),
  asset: text({ required: true, max: 128, filter: true, order: true }),
  system_user: text({ required: true, max: 128, filter: true }),
  ...userFacts,
  ...targetFacts,
  ...organisationFacts,
  ...allowanceFacts,
  login_from: choice('loginFrom', ['ST', 'RT', 'WT'], { default: 'ST', filter: true }),
  remote_addr: text({ max: 128, filter: true }),
  protocol: choice('protocol', PROTOCOLS, { default: 'ssh', filter: true }),
  is_success: boolean({ default: true }),
  is_finished: boolean({ default: false, filter: true }),
  has_replay: boolean({ default: false }),
  date_start: datetime({ default: now, order: true }),
  date_end: nullable(datetime({ order: true })),
  end_reason: nullable(choice('endReason', END_REASONS, { readOnly: true, filter: true })),
  terminal: { ...text({ filter: true }), metadata: () => ({ type: 'field' as const }) },
  command_amount: integer({ readOnly: true, order: true }),
  kind: choice('sessionKind', SESSION_KINDS, { readOnly: true, filter: true }),
};

/** Nobody can join a session here, as sharing cannot be switched on. The list exists, and stays empty. */
const joinFields = {
  session: text({ filter: true }),
  joiner_display: text({ readOnly: true }),
  verify_code: text({ max: 16 }),
  reason: text({ max: 1024 }),
  is_success: boolean({ filter: true }),
  is_finished: boolean({ filter: true }),
  date_joined: datetime({ initial: now }),
  date_left: nullable(datetime()),
};

declare module '../../engine/models/tables' {
  interface Tables {
    sessions: typeof fields;
    sessionJoinRecords: typeof joinFields;
  }
}

export const sessions = defineModel('sessions', {
  scope: 'org',
  fields,
  derived: {
    ...userOnWire,
    ...allowanceOnWire,
    login_from_display: displayOf('login_from'),
    kind_display: displayOf('kind'),
    end_reason_display: displayOf('end_reason'),
    can_replay: computed((session) => session.has_replay && session.is_finished),
    can_join: computed(({ is_finished, kind }) => !is_finished && (kind === 'shell' || kind === 'commands')),
    can_terminate: computed((session) => !session.is_finished),
    org_id: { metadata: () => ({ type: 'string', required: true, read_only: false }), value: ({ org_id }) => org_id },
    org_name: computed(({ org_name }) => org_name),
  },
  filters: { user: personFilter(), ...targetFilters },
  indexes: [
    ['org_id', 'date_start'],
    ['date_start'],
    ['is_finished', 'date_start'],
    ['user_id', 'date_start'],
    ['asset_id', 'date_start'],
  ],
  tallyBy: ['is_finished'],
  search: [...personSearch(), ...assetSearch, 'system_user', 'remote_addr', 'protocol'],
  order: '-date_start',
  dateField: 'date_start',
  describe: false,
  rules: { read: auditor },
});

export const sessionJoinRecords = defineModel('sessionJoinRecords', {
  scope: 'org',
  fields: joinFields,
  derived: organisationFields,
  search: ['joiner_display'],
  order: '-date_joined',
  describe: false,
  rules: { list: superAdmin },
});

/** A session is a log itself, and its writes go unlogged. Who watched, replayed or terminated it does not. */
export function logOnSession(
  context: Context,
  action: 'view' | 'update',
  session: Stored<'sessions'>,
  changes: FieldChanges = {},
): void {
  const describe = (): string =>
    `${userLabel(session)} – ${session.asset}, ${formatWireTime(session.date_start, 'UTC')}`;
  logOperation(context.within(session.org_id), { ...sessions, describe }, action, session, changes);
}

/** Ends all of one person's connections to one host. It carries the name of whoever does that. */
export const terminationEvent = ({ user_id, asset_id }: Record<'user_id' | 'asset_id', string>): string =>
  `terminate:${user_id}:${asset_id}`;

export const terminateSessions = defineOperation('terminateSessions', {
  rule: admin,
  run(context) {
    const { ids } = parseBody({ ids: list(text({ max: 36 })) }, context, { ids: context.request.body });
    const records = context.records('sessions');
    const chosen = records.all(allOf([isIn('id', ids), equals('is_finished', 0)]));
    const pairs = new Map(chosen.map(({ user_id, asset_id }) => [`${user_id} ${asset_id}`, { user_id, asset_id }]));
    const live = [...pairs.values()].flatMap((pair) => records.all({ ...pair, is_finished: false }));
    for (const session of live) {
      const changes = { end_reason: { old: '', new: fields.end_reason.display?.('terminated', context) ?? '' } };
      logOnSession(context, 'update', session, changes);
      context.afterCommit(() => context.services.events.emit(terminationEvent(session), actorName(context)));
    }
    return { ok: chosen.map(({ id }) => id) };
  },
});
