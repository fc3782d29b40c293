import { allOf, ALWAYS, type Condition, equals } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import { refusal } from '../../engine/requests/errors';
import { now } from '../../engine/fields/common';
import type { Stored } from '../../engine/models/tables';
import { ROWS_AT_ONCE } from '../../engine/requests/longAnswers';
import { sql } from '../../storage/sql';
import { Secret } from '../../storage/vault';
import { wholeSite } from '../common/beyondScope';
import { startJob } from '../jobs/queue/queue';
import { forEachTarget, timeLimitFor } from '../jobs/queue/targets';
import { alertOfFailures } from './alerts';
import { countTargets, type LoadedPlan, loadPlan, type PlanTable, TARGET_FIELDS } from './kinds';
import { drawPassword } from './randomPassword';

type Subtask = Stored<'planSubtasks'>;
type Execution = Stored<'planExecutions'>;

const UNFINISHED = sql`date_finished is null`;

function endUnfinished(context: Context, which: Condition = ALWAYS): void {
  const records = context.records('planSubtasks');
  const end = (stage: Condition, reason: string): void =>
    records.setAll(allOf([which, UNFINISHED, stage]), { reason, date_finished: now(context) });
  end(sql`date_start is null`, context.t('plan.notStarted'));
  end(sql`date_start is not null`, context.t('plan.cutShort'));
}

/** In their order, a few at a time, so that a run over every host does not hold them all. */
function* subtasksIn(context: Context, which: Condition): Generator<Subtask> {
  let rest = which;
  for (;;) {
    const part = context.transaction((later) =>
      later.records('planSubtasks').all(rest, { order: 'rowid', limit: ROWS_AT_ONCE }),
    );
    const last = part.at(-1);
    if (!last) return;
    yield* part;
    rest = allOf([which, sql`rowid > (select rowid from plan_subtasks where id = ${last.id})`]);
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

/** A whole run shares its id with its job. The retry of one subtask has a job of its own. */
function startChanges(context: Context, run: Execution, plan: LoadedPlan, retried?: Subtask): string {
  const nextPassword = passwordSource(context, run.kind, plan.record, !retried);
  const own = retried ? equals('id', retried.id) : equals('execution', run.id);
  return startJob(context, {
    id: retried ? undefined : run.id,
    name: context.t('job.remark', { name: context.t('plan.job'), remark: plan.record.name }),
    timeLimit: timeLimitFor(context.records('planSubtasks').count(own)),
    work: (job) =>
      forEachTarget(job, subtasksIn(context, own), {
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
      endUnfinished(later, own);
      alertOfFailures(later, run, own);
      if (!retried) later.records('planExecutions').set(run, { date_finished: now(later) });
    },
  });
}

export function startExecution(context: Context, run: Execution): void {
  const plan = loadPlan(run.kind, run.plan, context);
  const rows = sql`select row_number() over () as number, * from (${plan.targets})`;
  context.records('planSubtasks').insertEach(TARGET_FIELDS, rows, { execution: run.id });
  startChanges(context, run, plan);
}

/** Uses the plan as it is now, so that retrying an old run can never bring back an old password. */
export function retry(context: Context, subtask: Subtask): string {
  const run = context.records('planExecutions').get(subtask.execution);
  const plan = loadPlan(run.kind, run.plan, context);
  if (subtask.date_finished === null) throw refusal(409, 'still_running', context.t('job.stillRunning'));
  const isSame = allOf((['target', 'system_user', 'username'] as const).map((name) => equals(name, subtask[name])));
  if (countTargets(plan, context, isSame) === 0) throw refusal(409, 'not_in_plan', context.t('plan.leftPlan'));
  context
    .records('planSubtasks')
    .set(subtask, { is_success: false, reason: '', date_start: null, date_finished: null });
  return startChanges(context, run, plan, subtask);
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
