import { statfsSync } from 'node:fs';
import { availableParallelism, freemem, loadavg, totalmem } from 'node:os';
import { valueText } from '@contract/api/json';
import type { FieldMetadata } from '@contract/api/metadata';
import { COMPONENT_STATES, type ComponentMetrics, type ComponentState } from '@contract/sessions/sessions';
import { ALWAYS, NEVER } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import { computed } from '../../engine/models/derived';
import { refusal, unavailable } from '../../engine/requests/errors';
import type { Field } from '../../engine/fields/field';
import { createdAt, recordName } from '../../engine/fields/common';
import { reference } from '../../engine/fields/relations';
import { boolean, choice, datetime, integer, text } from '../../engine/fields/scalars';
import { describeFields } from '../../engine/requests/metadata';
import { defineModel } from '../../engine/models/model';
import { defineOperation } from '../../engine/requests/route';
import { everyVerb, superAdmin } from '../../engine/requests/rules';
import type { Stored } from '../../engine/models/tables';
import { countEverywhere } from '../common/beyondScope';
import { refuseOutsideStorage } from './storages';

/** Takes a storage's id or name, and gives the name. */
function storage(kind: 'replayStorages' | 'commandStorages'): Field<string> {
  const byName = reference(kind, { required: true, by: 'name', onDelete: 'no action' });
  return {
    ...byName,
    metadata: () => ({ type: 'string', max_length: 128 }),
    parse: (input, context) => context.records(kind).find(valueText(input))?.id ?? byName.parse(input, context),
  };
}

const fields = {
  name: recordName(),
  type: choice('component', ['koko', 'guacamole', 'omnidb', 'xrdp', 'lion', 'core', 'celery'], {
    readOnly: true,
    filter: true,
  }),
  remote_addr: text({ max: 128, filter: true }),
  http_port: integer(),
  ssh_port: integer(),
  command_storage: storage('commandStorages'),
  replay_storage: storage('replayStorages'),
  is_accepted: boolean({ initial: true }),
  date_created: createdAt(),
  comment: text(),
};

declare module '../../engine/models/tables' {
  interface Tables {
    terminals: typeof fields;
  }
}

const state = choice('componentState', COMPONENT_STATES);

const typed = (metadata: FieldMetadata, field: Field = text()): Field => ({ ...field, metadata: () => metadata });
const measure = typed({ type: 'float', default: 0 });

/** The shape of a core's heartbeat, which OPTIONS describes in full. */
const HEARTBEAT = {
  id: text(),
  sessions: typed(
    { type: 'field', child: { type: 'string', required: true, max_length: 36 } },
    text({ required: true, writeOnly: true }),
  ),
  cpu_load: measure,
  memory_used: measure,
  disk_used: measure,
  session_online: integer(),
  date_created: datetime({ readOnly: true }),
  terminal: typed({ type: 'field' }),
};

type Load = Record<'cpu_load' | 'memory_used' | 'disk_used' | 'session_online', number>;

const tenths = (value: number): number => Math.round(value * 10) / 10;

/** This machine's, measured now. The load is for one core, and the others are percentages. */
function loadOf(context: Context): Load {
  return context.remember('load', () => {
    const { blocks, bfree, bavail } = statfsSync(context.services.folder);
    return {
      cpu_load: tenths((loadavg()[0] ?? 0) / availableParallelism()),
      memory_used: tenths(100 - (100 * freemem()) / totalmem()),
      disk_used: tenths((100 * (blocks - bfree)) / (blocks - bfree + bavail || 1)),
      session_online: countEverywhere(context, 'sessions', { is_finished: false }),
    };
  });
}

function stateOf(context: Context): ComponentState {
  const { cpu_load, memory_used, disk_used } = loadOf(context);
  if (cpu_load > 20 || memory_used > 95 || disk_used > 99) return 'critical';
  return cpu_load > 5 || memory_used > 85 || disk_used > 80 ? 'high' : 'normal';
}

/** A core has a row for each of its components. This server is its own only one. */
export const terminals = defineModel('terminals', {
  scope: 'global',
  fields,
  derived: {
    session_online: computed((_, context) => loadOf(context).session_online),
    is_active: computed(() => true, 'boolean'),
    is_alive: computed(() => true, 'boolean'),
    status: { metadata: (context) => state.metadata(context), value: (_, context) => stateOf(context) },
    status_display: computed((_, context) => state.display?.(stateOf(context), context), 'string'),
    stat: {
      metadata: (context) => ({ type: 'nested object', children: describeFields(HEARTBEAT, context, 'terminals') }),
      value: ({ id }, context) => ({ id, terminal: id, date_created: null, ...loadOf(context) }),
    },
  },
  filters: { status: (given, context) => (state.parse(given, context) === stateOf(context) ? ALWAYS : NEVER) },
  search: ['name', 'remote_addr'],
  order: 'name',
  describe: ({ name }) => name,
  rules: everyVerb(superAdmin),
  check({ existing, record }, context) {
    if (!existing || !record.is_accepted) throw unavailable(context.t('unavailable.components'));
    refuseOutsideStorage(context.records('replayStorages').get(record.replay_storage), context);
    refuseOutsideStorage(context.records('commandStorages').get(record.command_storage), context);
    return undefined;
  },
  removing(_, { t }) {
    throw refusal(400, 'built_in', t('terminal.builtIn'));
  },
});

export function ownTerminal(context: Context): Stored<'terminals'> {
  const records = context.records('terminals');
  return (
    records.first({ type: 'core' }) ??
    records.insert({
      name: 'Gatehouse',
      type: 'core',
      command_storage: context.records('commandStorages').first({ type: 'server' })?.id,
      replay_storage: context.records('replayStorages').first({ type: 'server' })?.id,
    })
  );
}

export const componentMetrics = defineOperation('componentMetrics', {
  rule: superAdmin,
  run: (context): ComponentMetrics[] => [
    {
      type: ownTerminal(context).type,
      total: 1,
      normal: 0,
      high: 0,
      critical: 0,
      offline: 0,
      [stateOf(context)]: 1,
      session_active: loadOf(context).session_online,
    },
  ],
});
