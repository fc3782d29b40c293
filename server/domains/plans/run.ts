import { allOf, isIn } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import { refusal } from '../../engine/requests/errors';
import { now } from '../../engine/fields/common';
import type { Stored } from '../../engine/models/tables';
import { partsOf } from '../../engine/requests/longAnswers';
import { sql } from '../../storage/sql';
import { Secret } from '../../storage/vault';
import { wholeSite } from '../common/beyondScope';
import { startJob } from '../jobs/queue/queue';
import { forEachTarget, timeLimitFor } from '../jobs/queue/targets';
import { alertOfFailures } from './alerts';
import { type LoadedPlan, loadPlan, type PlanTable, type PlanTarget } from './kinds';
import { drawPassword } from './randomPassword';

const SUBTASKS_A_STATEMENT = 5000;

type Subtask = Stored<'planSubtasks'>;
type Execution = Stored<'planExecutions'>;

const UNFINISHED = sql`date_finished is null`;

function endUnfinished(context: Context, ids?: readonly string[]): void {
  const records = context.records('planSubtasks');
  for (const subtask of records.all(allOf([UNFINISHED, ids && isIn('id', ids)]))) {
    const reason = context.t(subtask.date_start === null ? 'plan.notStarted' : 'plan.cutShort');
    records.set(subtask, { reason, date_finished: now(context) });
  }
}

/** `renew` draws another password for a plan that gives all of its targets the same one. */
function passwordSource(
  context: Context,
  table: PlanTable,
  plan: LoadedPlan['record'],
  renew: boolean,
): () => Secret | null {
  const draw = (): Secret => Secret.of(drawPassword(plan.password_rules));
  if (plan.password_strategy === 'custom') return () => plan.password;
  if (plan.password_strategy === 'random_all') return draw;
  const shared_password = (renew ? null : plan.shared_password) ?? draw();
  context.records(table).set(plan, { shared_password });
  return () => shared_password;
}

/** A whole run shares its id with its job. A retry has a job of its own. */
function startChanges(
  context: Context,
  run: Execution,
  plan: LoadedPlan,
  subtasks: (PlanTarget & { id: string })[],
  isRetry: boolean,
): string {
  const nextPassword = passwordSource(context, run.kind, plan.record, !isRetry);
  return startJob(context, {
    id: isRetry ? undefined : run.id,
    name: context.t('job.remark', { name: context.t('plan.job'), remark: plan.record.name }),
    timeLimit: timeLimitFor(subtasks.length),
    work: (job) =>
      forEachTarget(job, subtasks, {
        label: ({ target_name, username }) => `${target_name} · ${username}`,
        work(subtask) {
          context.transaction((later) => later.records('planSubtasks').set(subtask, { date_start: now(later) }));
          return plan.change(job, subtask, nextPassword());
        },
        ended(subtask, reason = '') {
          if (reason && job.signal.aborted) return;
          context.transaction((later) =>
            later.records('planSubtasks').set(subtask, { is_success: !reason, reason, date_finished: now(later) }),
          );
        },
      }),
    finished(later) {
      const ids = subtasks.map(({ id }) => id);
      endUnfinished(later, ids);
      alertOfFailures(later, run, isRetry ? isIn('id', ids) : undefined);
      if (!isRetry) later.records('planExecutions').set(run, { date_finished: now(later) });
    },
  });
}

export function startExecution(context: Context, run: Execution): void {
  const plan = loadPlan(run.kind, run.plan, context);
  const records = context.records('planSubtasks');
  const names = ['target', 'target_name', 'system_user', 'system_user_display', 'username'] as const;
  const columns = sql.join(names.map((name) => sql`value ->> ${name} as ${sql.ref(name)}`));
  for (const part of partsOf(plan.targets, SUBTASKS_A_STATEMENT)) {
    const rows = sql`select key as number, ${columns} from json_each(${JSON.stringify(part)})`;
    records.insertEach(names, rows, { execution: run.id });
  }
  const ids = context.services.database.all(sql`${records.select('id', { execution: run.id })} order by rowid`);
  const subtasks = plan.targets.map((target, index) => Object.assign(target, { id: String(ids[index]?.id) }));
  startChanges(context, run, plan, subtasks, false);
}

/** Uses the plan as it is now, so that retrying an old run can never bring back an old password. */
export function retry(context: Context, subtask: Subtask): string {
  const run = context.records('planExecutions').get(subtask.execution);
  const plan = loadPlan(run.kind, run.plan, context);
  if (subtask.date_finished === null) throw refusal(409, 'still_running', context.t('job.stillRunning'));
  const isPlanned = plan.targets.some((target) =>
    (['target', 'system_user', 'username'] as const).every((name) => target[name] === subtask[name]),
  );
  if (!isPlanned) throw refusal(409, 'not_in_plan', context.t('plan.leftPlan'));
  context
    .records('planSubtasks')
    .set(subtask, { is_success: false, reason: '', date_start: null, date_finished: null });
  return startChanges(context, run, plan, [subtask], true);
}

export function markInterruptedChanges(context: Context): void {
  const everywhere = wholeSite(context);
  endUnfinished(everywhere);
  const runs = everywhere.records('planExecutions');
  for (const run of runs.all(UNFINISHED)) {
    runs.set(run, { date_finished: now(context) });
    alertOfFailures(context, run);
  }
}
