import type { Stored } from '../../engine/models/tables';
import { allOf, type Condition } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import { sql } from '../../storage/sql';
import { raiseAlert } from '../common/alerts';
import type { Fact } from '../common/notices';
import type { PlanTable } from './kinds';

const EXAMPLES = 5;

const PAGES = { assetPlans: '/accounts/change-auth-plan/plan', appPlans: '/accounts/change-auth-plan/app-plan' };

export function alertOfFailedRotation(
  home: Context,
  kind: PlanTable,
  plan: string,
  facts: (speaking: Context) => Fact[],
): void {
  const { organisationId } = home;
  raiseAlert(home, 'RotationAlert', (speaking) => ({
    subject: speaking.t('alert.rotationFailed', { plan: home.describe(kind, plan) }),
    facts: [[speaking.t('alert.organisation'), home.describe('organisations', organisationId)], ...facts(speaking)],
    link: { path: `${PAGES[kind]}/${plan}?oid=${organisationId}`, text: speaking.t('alert.openPlan') },
  }));
}

/** One alert for a run, however many of its accounts failed. `among` narrows it to those of a retry. */
export function alertOfFailures(context: Context, run: Stored<'planExecutions'>, among?: Condition): void {
  const home = context.within(run.org_id);
  const subtasks = home.records('planSubtasks');
  const hasFailed = allOf([sql`execution = ${run.id} and not is_success`, among]);
  const examples = subtasks.all(hasFailed, { limit: EXAMPLES });
  if (examples.length === 0) return;
  const failed = subtasks.count(hasFailed);
  alertOfFailedRotation(home, run.kind, run.plan, ({ t }) => [
    [t('alert.failedAccounts'), String(failed)],
    ...examples.map(({ target_name, username, reason }): Fact => [`${target_name} · ${username}`, reason]),
  ]);
}
