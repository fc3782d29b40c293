import { APPLICATION_TYPES } from '@contract/assets/applications';
import { equals, isIn, when } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import { countOf, displayOf, computed, organisationFields, yesOrNoFilter } from '../../engine/models/derived';
import { Faults, unavailable } from '../../engine/requests/errors';
import { createdAt, createdBy, recordName, updatedAt } from '../../engine/fields/common';
import { manyOf } from '../../engine/fields/relations';
import { boolean, choice, integer, parseBoolean, secret, text } from '../../engine/fields/scalars';
import { periodicDisplay } from '../../engine/fields/schedule';
import { nested } from '../../engine/fields/structures';
import { defineLink, linkEnd } from '../../engine/models/link';
import { type Computed, defineModel, type Filter } from '../../engine/models/model';
import { admin, everyVerb } from '../../engine/requests/rules';
import type { BaseRecord, Stored } from '../../engine/models/tables';
import { checkPrivateKey } from '../assets/credentials';
import { checkTimer, problemOf, refuseIdleSchedule, timerFields } from '../jobs/queue/schedules';
import { isAccountName, isSettablePassword } from '../hosts/accountScripts';
import { lastFailureOfPlan, obstacleToAppPlan, obstacleToAssetPlan } from './problems';
import { DEFAULT_SYMBOLS, LONGEST_PASSWORD } from './randomPassword';

export const PASSWORD_STRATEGIES = ['custom', 'random_one', 'random_all'] as const;

const length = integer({ min: 6, max: LONGEST_PASSWORD, default: LONGEST_PASSWORD });

const symbols = text({
  max: 32,
  default: DEFAULT_SYMBOLS,
  // `{{` cannot be stored as a password, so the brace is never drawn.
  format: { test: (set) => /^[!-/:-@[-`|-~]+$/.test(set), message: 'plan.symbols' },
});

const sharedFields = {
  name: recordName(),
  password_strategy: choice('passwordChange', PASSWORD_STRATEGIES, { default: 'custom' }),
  password: secret({
    max: 128,
    format: { test: (password) => isSettablePassword(password) && !password.includes('{{'), message: 'plan.password' },
  }),
  /** What the latest run drew for all of its targets, so that a retry sets the same. */
  shared_password: secret({ hidden: true }),
  ...timerFields,
  comment: text(),
  date_created: createdAt(),
  date_updated: updatedAt(),
  created_by: createdBy(),
};

const assetPlanFields = {
  ...sharedFields,
  username: text({ required: true, max: 32, filter: true, format: { test: isAccountName, message: 'plan.username' } }),
  assets: manyOf('assets', { through: 'assetPlanAssets', own: 'plan', other: 'asset' }),
  nodes: manyOf('nodes', { through: 'assetPlanNodes', own: 'plan', other: 'node' }),
  is_password: boolean({ default: true }),
  password_rules: nested({ length }, { initial: { length: LONGEST_PASSWORD } }),
  is_ssh_key: boolean({ default: false }),
  ssh_key_strategy: choice('keyChange', ['add', 'set', 'set_jms'], { default: 'add' }),
  private_key: secret(),
};

const appPlanFields = {
  ...sharedFields,
  category: choice('applicationCategory', ['db'], { default: 'db' }),
  type: choice('applicationType', APPLICATION_TYPES.db, {
    required: true,
    filter: true,
    offered: () => APPLICATION_TYPES.db.filter((type) => type !== 'oracle'),
  }),
  apps: manyOf('applications', { through: 'appPlanApps', own: 'plan', other: 'app' }),
  system_users: manyOf('systemUsers', { through: 'appPlanUsers', own: 'plan', other: 'systemuser' }),
  password_rules: nested(
    { length, symbol_set: symbols },
    { initial: { length: LONGEST_PASSWORD, symbol_set: DEFAULT_SYMBOLS } },
  ),
};

const assetLink = { plan: linkEnd('assetPlans'), asset: linkEnd('assets') };
const nodeLink = { plan: linkEnd('assetPlans'), node: linkEnd('nodes') };
const appLink = { plan: linkEnd('appPlans'), app: linkEnd('applications') };
const userLink = { plan: linkEnd('appPlans'), systemuser: linkEnd('systemUsers') };

declare module '../../engine/models/tables' {
  interface Tables {
    assetPlanAssets: typeof assetLink;
    assetPlanNodes: typeof nodeLink;
    appPlanApps: typeof appLink;
    appPlanUsers: typeof userLink;
    assetPlans: typeof assetPlanFields;
    appPlans: typeof appPlanFields;
  }
}

export type AssetPlan = Stored<'assetPlans'>;
export type AppPlan = Stored<'appPlans'>;

const sharedDerived = {
  password_strategy_display: displayOf('password_strategy'),
  periodic_display: periodicDisplay,
  has_problem: yesOrNoFilter,
  run_times: computed(({ id }: BaseRecord, context) => context.records('planExecutions').count({ plan: id })),
  ...organisationFields,
};

const shared = {
  scope: 'org',
  unique: [['name']],
  order: 'name',
  describe: ({ name }: { name: string }) => name,
  rules: everyVerb(admin),
  removing: ({ id }: BaseRecord, context: Context) => void context.records('planExecutions').erase(equals('plan', id)),
} as const;

const problems = {
  assetPlans: problemOf(obstacleToAssetPlan, lastFailureOfPlan),
  appPlans: problemOf(obstacleToAppPlan, lastFailureOfPlan),
};

/** It goes by the `problem` that each row shows, so the two cannot disagree. Plans are few. */
function byProblem<Table extends 'assetPlans' | 'appPlans'>(
  table: Table,
  problem: Computed<Stored<Table>, string>,
): Filter {
  return (given, context) => {
    const model = context.modelOf(table);
    const plans = context.records(table).all();
    const failing = plans.filter((plan) => problem.value(plan, context.within(plan.org_id), model) !== '');
    return when(
      parseBoolean(given, context),
      isIn(
        `${model.table}.id`,
        failing.map(({ id }) => id),
      ),
    );
  };
}

const lacksPassword = (plan: AssetPlan | AppPlan): boolean => plan.password_strategy === 'custom' && !plan.password;

const assetPlans = defineModel('assetPlans', {
  ...shared,
  fields: assetPlanFields,
  derived: {
    ...sharedDerived,
    assets_amount: countOf('assets'),
    nodes_amount: countOf('nodes'),
    problem: problems.assetPlans,
  },
  filters: { has_problem: byProblem('assetPlans', problems.assetPlans) },
  search: ['name', 'username'],
  check({ values, existing, record }, context) {
    const faults = new Faults();
    if (!record.is_password && !record.is_ssh_key) faults.add('is_password', context.t('plan.changesNothing'));
    if (record.is_password && lacksPassword(record)) faults.add('password', context.t('invalid.required'));
    if (record.is_ssh_key && !record.private_key) faults.add('private_key', context.t('invalid.required'));
    faults.throwIfAny();
    const { private_key } = checkPrivateKey(values.private_key, { password: null }, context);
    refuseIdleSchedule(record, () => obstacleToAssetPlan(record, context), context);
    return { ...checkTimer(existing, record, context), ...(private_key && { private_key }) };
  },
});

const appPlans = defineModel('appPlans', {
  ...shared,
  fields: appPlanFields,
  derived: {
    ...sharedDerived,
    type_display: displayOf('type'),
    apps_display: displayOf('apps'),
    systemuser_display: displayOf('system_users'),
    problem: problems.appPlans,
  },
  filters: { has_problem: byProblem('appPlans', problems.appPlans) },
  search: ['name'],
  check({ existing, record }, context) {
    const { type, apps, system_users: systemUsers } = record;
    if (type === 'oracle') throw unavailable(context.t('plan.oracle'));
    const faults = new Faults();
    if (lacksPassword(record)) faults.add('password', context.t('invalid.required'));
    const isOfType = {
      apps: context
        .records('applications')
        .all(isIn('id', apps))
        .every((app) => app.type === type),
      system_users: context
        .records('systemUsers')
        .all(isIn('id', systemUsers))
        .every(({ protocol }) => protocol === type),
    };
    for (const [field, fits] of Object.entries(isOfType))
      if (!fits) faults.add(field, context.t('plan.wrongType', { type }));
    faults.throwIfAny();
    refuseIdleSchedule(record, () => obstacleToAppPlan(record, context), context);
    return checkTimer(existing, record, context);
  },
});

export const planModels = [
  assetPlans,
  appPlans,
  defineLink('assetPlanAssets', assetLink),
  defineLink('assetPlanNodes', nodeLink),
  defineLink('appPlanApps', appLink),
  defineLink('appPlanUsers', userLink),
];
