import { accessSync, constants } from 'node:fs';
import {
  BUILT_IN_STORAGES,
  isBuiltInStorage,
  OUTSIDE_COMMAND_STORAGES,
  OUTSIDE_REPLAY_STORAGES,
} from '@contract/sessions/sessions';
import { causeOf } from '../../adapters/dialling';
import type { Context } from '../../engine/requests/context';
import { Faults, invalidField, Refusal, unavailable } from '../../engine/requests/errors';
import type { Field } from '../../engine/fields/field';
import { recordName } from '../../engine/fields/common';
import { boolean, choice, secret, text } from '../../engine/fields/scalars';
import { dictionary } from '../../engine/fields/structures';
import { describeFields } from '../../engine/requests/metadata';
import { defineModel, type Model } from '../../engine/models/model';
import { defineOperation, type Route } from '../../engine/requests/route';
import { everyVerb, superAdmin } from '../../engine/requests/rules';
import { mergeSettings, settingsFor } from './storageSettings';

const typeField = (outside: readonly string[]): Field<string> =>
  choice<string>('storageType', ['null', 'server', ...outside], { initial: 'server', filter: true });

const fields = {
  name: recordName(),
  type: typeField([]),
  meta: {
    ...dictionary({ required: true }),
    metadata: (context: Context) => ({
      type: 'nested object' as const,
      children: describeFields(settingsFor(context.request.query.type), context),
    }),
  },
  keys: secret({ hidden: true }),
  is_default: boolean({ filter: true }),
  comment: text(),
};

declare module '../../engine/models/tables' {
  interface Tables {
    replayStorages: typeof fields;
    commandStorages: typeof fields;
  }
}

type Kind = 'replayStorages' | 'commandStorages';

const TERMINAL_FIELD = { replayStorages: 'replay_storage', commandStorages: 'command_storage' } as const;

/** An outside storage can be described here, for a later move to a core, but nothing is ever sent to one. */
export function refuseOutsideStorage({ type }: { type: string }, { t }: Context): void {
  if (!BUILT_IN_STORAGES.some((builtIn) => builtIn.type === type)) throw unavailable(t('unavailable.outsideStorage'));
}

function storageModel(kind: Kind, outside: readonly string[]): Model {
  return defineModel(kind, {
    scope: 'global',
    fields: { ...fields, type: typeField(outside) },
    unique: [['name']],
    search: ['name'],
    order: 'name',
    describe: ({ name }) => name,
    rules: everyVerb(superAdmin),
    check({ values, existing, record }, context) {
      const { t } = context;
      if (existing && existing.type !== record.type) throw invalidField('type', t('storage.typeIsFixed'));
      if (!existing && !outside.includes(record.type))
        throw invalidField('type', t('invalid.choice', { choices: outside.join(', ') }));
      if (existing && isBuiltInStorage(existing.name) && existing.name !== record.name)
        throw invalidField('name', t('storage.builtIn'));
      if (record.is_default) refuseOutsideStorage(record, context);
      const faults = new Faults();
      const merged = faults.attempt('meta', () => mergeSettings(record.type, values.meta ?? {}, existing, context));
      faults.throwIfAny();
      return merged;
    },
    saved({ record }, context) {
      const records = context.records(kind);
      for (const other of record.is_default ? records.all({ is_default: true }) : []) {
        if (other.id !== record.id) records.set(other, { is_default: false });
      }
    },
    removing({ id, name }, context) {
      if (isBuiltInStorage(name)) throw new Refusal(400, { msg: context.t('storage.builtIn') });
      if (context.records('terminals').first({ [TERMINAL_FIELD[kind]]: id }))
        throw new Refusal(400, { msg: context.t('storage.inUse') });
    },
  });
}

function testRoute(name: 'testReplayStorage' | 'testCommandStorage', kind: Kind): Route {
  return defineOperation(name, {
    rule: superAdmin,
    run(context) {
      const storage = context.records(kind).get(context.parameter('id'));
      refuseOutsideStorage(storage, context);
      if (storage.type === 'null') return { is_valid: true, msg: context.t('storage.discards') };
      try {
        accessSync(context.services.folder, constants.W_OK);
        return { is_valid: true, msg: context.t('storage.writable') };
      } catch (error) {
        return { is_valid: false, msg: causeOf(error) };
      }
    },
  });
}

export function addBuiltInStorages(context: Context): void {
  for (const kind of ['replayStorages', 'commandStorages'] as const) {
    const records = context.records(kind);
    for (const { name, type } of BUILT_IN_STORAGES) {
      if (!records.first({ name })) records.insert({ name, type, is_default: type === 'server' });
    }
  }
}

export const storageModels = [
  storageModel('replayStorages', OUTSIDE_REPLAY_STORAGES),
  storageModel('commandStorages', OUTSIDE_COMMAND_STORAGES),
];

export const storageRoutes = [
  testRoute('testReplayStorage', 'replayStorages'),
  testRoute('testCommandStorage', 'commandStorages'),
];
