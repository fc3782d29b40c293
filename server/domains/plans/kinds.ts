import { allOf } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import type { Stored, Values } from '../../engine/models/tables';
import { sql } from '../../storage/sql';
import type { Secret } from '../../storage/vault';
import type { Job } from '../jobs/queue/queue';
import { changeOnDatabase } from './changeOnDatabase';
import { changeOnHost } from './changeOnHost';
import { assetsOfPlan } from './members';
import type { AppPlan, AssetPlan } from './models';

export type PlanTable = 'assetPlans' | 'appPlans';

/** One account on one host or database. */
export type PlanTarget = Pick<
  Stored<'planSubtasks'>,
  'target' | 'target_name' | 'system_user' | 'system_user_display' | 'username'
>;

/** A plan as it stands now, whichever kind it is. */
export interface LoadedPlan {
  record: AssetPlan | AppPlan;
  targets: PlanTarget[];
  /** What a run keeps of the plan, which may change later. */
  snapshot: Values<'planExecutions'>;
  change(job: Job, target: PlanTarget, password: Secret | null): Promise<void>;
}

function loadAssetPlan(id: string, context: Context): LoadedPlan {
  const record = context.records('assetPlans').get(id);
  const { username } = record;
  const records = context.records('assets');
  // Two columns alone, since a plan may cover the whole estate.
  const assets = context.services.database.all<Record<'id' | 'hostname', string>>(sql`select id, hostname
    ${records.from(allOf([assetsOfPlan(id, context), sql`is_active`]))} order by ${records.orderBy('hostname')}`);
  const noSystemUser = { system_user: '', system_user_display: '' };
  return {
    record,
    targets: assets.map((asset) => ({ target: asset.id, target_name: asset.hostname, username, ...noSystemUser })),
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
  return {
    record,
    targets: apps.flatMap((app) => users.map((user) => ({ ...app, ...user }))),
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
