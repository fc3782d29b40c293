import { type Check, listCheck, readIfShort } from '@kit/attention/check';
import { resourceApi } from '@store/resourceApi';

/** A core has to be asked for each plan's last run. */
const MOST_PLANS = 20;

const KINDS = {
  assetPlans: { runs: 'assetPlanExecutions', activeTab: 'AssetChangeAuthPlanList' },
  appPlans: { runs: 'appPlanExecutions', activeTab: 'AppChangeAuthPlanList' },
} as const;

function failing(resource: keyof typeof KINDS): Check {
  const { runs, activeTab } = KINDS[resource];
  return listCheck({
    subject: 'dashboard:check.rotations',
    access: { permission: 'admin', licence: true },
    text: `dashboard:concern.${resource}`,
    tone: 'bad',
    resource,
    filter: { has_problem: 'true' },
    page: 'changeAuthPlans',
    query: { activeTab },
    async findOnCore({ send }) {
      const plans = await readIfShort(send, resource, {}, MOST_PLANS);
      if (!plans) return undefined;
      const lastRuns = await Promise.all(
        plans.map(({ id }) =>
          send(resourceApi(runs).list, { parameters: { plan_id: id, order: '-date_start', limit: 1 } }),
        ),
      );
      return plans.filter((_, index) => lastRuns[index]?.results.some((run) => run.result_summary.failed > 0));
    },
  });
}

export default [failing('assetPlans'), failing('appPlans')];
