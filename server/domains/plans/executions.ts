import { randomUUID } from 'node:crypto';
import type { OperationName } from '@contract/endpoints';
import type { AppPlanRunRow } from '@contract/endpoints/jobs';
import type { DerivedOf } from '../../engine/models/servedRows';
import { allOf, equals } from '../../engine/queries/conditions';
import { computed, displayOf } from '../../engine/models/derived';
import { invalidField, unavailable } from '../../engine/requests/errors';
import { moment, now } from '../../engine/fields/common';
import { reference } from '../../engine/fields/relations';
import { boolean, choice, datetime, integer, text } from '../../engine/fields/scalars';
import { list } from '../../engine/fields/structures';
import { defineModel, defineView, type Model } from '../../engine/models/model';
import { logOperation } from '../../engine/records/operationLog';
import { defineOperation, type Route } from '../../engine/requests/route';
import { admin } from '../../engine/requests/rules';
import { sql } from '../../storage/sql';
import { timeTaken } from '../jobs/queue/jobs';
import { refuseSecondRun } from '../jobs/queue/schedules';
import { refuseTooManyTargets } from '../jobs/queue/targets';
import { IS_UNIX_LIKE } from '../hosts/connect';
import { activeAssetsOfPlan, countTargets, loadPlan, type PlanTable } from './kinds';
import { PASSWORD_STRATEGIES } from './models';
import { retry, startExecution } from './run';

const readOnly = { readOnly: true };

const executionFields = {
  kind: choice('planKind', ['assetPlans', 'appPlans'], { hidden: true }),
  /** An id in the table that `kind` names. */
  plan: text(),
  trigger: choice('planTrigger', ['manual', 'timing'], readOnly),
  username: text(readOnly),
  password_strategy: choice('passwordChange', PASSWORD_STRATEGIES, readOnly),
  assets_amount: integer(readOnly),
  nodes_amount: integer(readOnly),
  apps_display: list(text(), readOnly),
  system_users_display: list(text(), readOnly),
  date_start: datetime({ ...readOnly, initial: now, order: true }),
  date_finished: moment(),
};

/** It holds names beside the ids, so that the history outlives the hosts that it is about. */
const subtaskFields = {
  execution: reference('planExecutions', { hidden: true }),
  target: text({ hidden: true }),
  target_name: text({ hidden: true }),
  system_user: text(),
  system_user_display: text(),
  username: text(),
  is_success: boolean({ filter: true, order: true }),
  reason: text(),
  date_start: moment(),
  date_finished: moment(),
};

declare module '../../engine/models/tables' {
  interface Tables {
    planExecutions: typeof executionFields;
    planSubtasks: typeof subtaskFields;
  }
}

const executions = defineModel('planExecutions', {
  scope: 'org',
  fields: executionFields,
  filters: { plan_id: (id) => equals('plan', id) },
  indexes: [['plan', 'date_start'], ['date_finished']],
  search: ['username', 'id'],
  order: '-date_start',
  describe: ({ kind, plan }, context) => context.describe(kind, plan),
});

const subtasks = defineModel('planSubtasks', {
  scope: 'org',
  fields: subtaskFields,

  filters: { plan_execution_id: (id) => equals('execution', id) },
  search: ['target_name', 'username', 'reason'],
  order: 'is_success,target_name',
  describe: false,
});

const runFacts = {
  task: computed(({ id }) => id),
  trigger_display: displayOf('trigger'),
  password_strategy_display: displayOf('password_strategy'),
  apps_amount: computed((run) => run.apps_display.length),
  system_users_amount: computed((run) => run.system_users_display.length),
  timedelta: timeTaken,
  result_summary: computed(({ id: execution }, context) => {
    const count = (more: object): number => context.records('planSubtasks').count({ execution, ...more });
    const total = count({});
    const succeed = count({ is_success: true });
    return { succeed, failed: total - succeed - count({ date_finished: null }), total };
  }),
} satisfies DerivedOf<AppPlanRunRow, 'planExecutions'>;

function executionView(name: 'assetPlanExecutions' | 'appPlanExecutions', kind: PlanTable): Model {
  return defineView(name, executions, {
    rules: { read: admin, create: admin },
    where: () => equals('kind', kind),
    derived: runFacts,
    fields: { plan: reference<false>(kind, { required: true }) },
    check({ record }, context) {
      const loaded = loadPlan(kind, record.plan, context);
      const { snapshot, record: plan } = loaded;
      const running = context.records('planExecutions').count({ plan: plan.id, date_finished: null });
      refuseSecondRun(running > 0, 'plan', context);
      const total = countTargets(loaded, context);
      if (total === 0) throw invalidField('plan', context.t('plan.noTargets'));
      refuseTooManyTargets(total, context);
      if (
        kind === 'assetPlans' &&
        !context.records('assets').any(allOf([activeAssetsOfPlan(plan.id, context), IS_UNIX_LIKE]))
      )
        throw unavailable(context.t('host.needsCore'));
      const trigger = context.signedIn ? 'manual' : 'timing';
      return { ...snapshot, id: randomUUID(), kind, trigger, password_strategy: plan.password_strategy };
    },
    saved: ({ record }, context) => startExecution(context, record),
  });
}

const ofKind = (kind: PlanTable) => () => sql`execution in (select id from plan_executions where kind = ${kind})`;

const assetRuns = executionView('assetPlanExecutions', 'assetPlans');
const appRuns = executionView('appPlanExecutions', 'appPlans');

export const runViews = { assetPlans: assetRuns, appPlans: appRuns };

export const executionModels = [
  executions,
  subtasks,
  assetRuns,
  appRuns,
  defineView('assetPlanSubtasks', subtasks, {
    rules: { list: admin },
    where: ofKind('assetPlans'),
    derived: {
      timedelta: timeTaken,
      asset: computed(({ target }) => target),
      asset_info: computed(({ target_name: hostname }) => ({ hostname })),
    },
  }),
  defineView('appPlanSubtasks', subtasks, {
    rules: { list: admin },
    where: ofKind('appPlans'),
    derived: {
      timedelta: timeTaken,
      app: computed(({ target }) => target),
      app_display: computed(({ target_name }) => target_name),
    },
  }),
];

export const retryRoutes = (['retryAssetChange', 'retryAppChange'] satisfies OperationName[]).map((name): Route =>
  defineOperation(name, {
    rule: admin,
    run(context) {
      const subtask = context.records('planSubtasks').get(context.parameter('id'));
      const home = context.within(subtask.org_id);
      logOperation(home, executions, 'update', home.records('planExecutions').get(subtask.execution), {});
      return { task: retry(home, subtask) };
    },
  }),
);
