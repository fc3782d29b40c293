import { allOf, ALWAYS, type Condition } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import type { Stored, Values } from '../../engine/models/tables';
import { type Sql, sql } from '../../storage/sql';
import type { Secret } from '../../storage/vault';
import type { Job } from '../jobs/queue/queue';
import { changeOnDatabase } from './changeOnDatabase';
import { changeOnHost } from './changeOnHost';
import { assetsOfPlan } from './members';
import type { AppPlan, AssetPlan } from './models';

export type PlanTable = 'assetPlans' | 'appPlans';

export const TARGET_FIELDS = ['target', 'target_name', 'system_user', 'system_user_display', 'username'] as const;

/** One account on one host or database. */
export type PlanTarget = Pick<Stored<'planSubtasks'>, (typeof TARGET_FIELDS)[number]>;

/** A plan as it stands now, whichever kind it is. */
export interface LoadedPlan {
  record: AssetPlan | AppPlan;
  /** A query for the `TARGET_FIELDS` of each target, in order, since a plan may cover every host. */
  targets: Sql;
  /** What a run keeps of the plan, which may change later. */
  snapshot: Values<'planExecutions'>;
  change(job: Job, target: PlanTarget, password: Secret | null): Promise<void>;
}

export const activeAssetsOfPlan = (plan: string, context: Context): Condition =>
  allOf([assetsOfPlan(plan, context), sql`is_active`]);

function loadAssetPlan(id: string, context: Context): LoadedPlan {
  const record = context.records('assetPlans').get(id);
  const { username } = record;
  const records = context.records('assets');
  return {
    record,
    targets: sql`select id as target, hostname as target_name, '' as system_user, '' as system_user_display,
      ${username} as username ${records.from(activeAssetsOfPlan(id, context))} order by ${records.orderBy('hostname')}`,
    snapshot: { username, assets_amount: record.assets.length, nodes_amount: record.nodes.length },
    change: (job, { target }, password) => changeOnHost(job, record, target, password),
  };
}

function loadAppPlan(id: string, context: Context): LoadedPlan {
  const record = context.records('appPlans').get(id);
  const users = record.system_users.map((system_user) => ({
    system_user,
    system_user_display: context.describe('systemUsers', system_user),
    username: context.lookup('systemUsers', system_user)?.username ?? '',
  }));
  const apps = record.apps.map((target) => ({ target, target_name: context.describe('applications', target) }));
  const targets: PlanTarget[] = apps.flatMap((app) => users.map((user) => ({ ...app, ...user })));
  const columns = sql.join(TARGET_FIELDS.map((name) => sql`value ->> ${name} as ${sql.ref(name)}`));
  return {
    record,
    targets: sql`select ${columns} from json_each(${JSON.stringify(targets)})`,
    snapshot: {
      username: [...new Set(users.map(({ username }) => username))].join(', '),
      apps_display: apps.map(({ target_name }) => target_name),
      system_users_display: users.map(({ system_user_display }) => system_user_display),
    },
    async change(job, { target, system_user }, password) {
      if (!password) throw new Error('An application plan always has a password');
      await changeOnDatabase(job, target, system_user, password);
    },
  };
}

export const loadPlan = (table: PlanTable, id: string, context: Context): LoadedPlan =>
  (table === 'assetPlans' ? loadAssetPlan : loadAppPlan)(id, context);

export function countTargets({ targets }: LoadedPlan, context: Context, which: Condition = ALWAYS): number {
  return Number(
    context.services.database.all(sql`select count(*) as total from (${targets}) where ${which}`)[0]?.total,
  );
}
