import type { OperationName } from '@contract/endpoints';
import { anyOf, type Condition } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import { choice, text } from '../../engine/fields/scalars';
import { list } from '../../engine/fields/structures';
import { parseBody, updateFromInput } from '../../engine/records/input';
import { defineView } from '../../engine/models/model';
import { presenter } from '../../engine/records/output';
import { defineOperation, type Route } from '../../engine/requests/route';
import { admin } from '../../engine/requests/rules';
import { sql } from '../../storage/sql';
import { assets } from '../assets/assets';
import { isUnderAnyNode } from '../assets/nodePaths';
import { systemUsers } from '../assets/systemUsers';

/** Picks the assets that a plan names, directly or through a node. */
export function assetsOfPlan(plan: string, context: Context): Condition {
  return anyOf([
    sql`assets.id in (${context.records('assetPlanAssets').select('asset', { plan })})`,
    isUnderAnyNode(context.records('assetPlanNodes').select('node', { plan })),
  ]);
}

export const memberViews = [
  defineView('assetPlanHosts', assets, {
    rules: { list: admin },
    expose: ['id', 'hostname', 'ip', 'is_active'],
    where: (context) => assetsOfPlan(context.records('assetPlans').get(context.parameter('assetPlan')).id, context),
  }),
  defineView('appPlanSystemUsers', systemUsers, {
    rules: { list: admin },
    expose: ['id', 'name', 'username'],
    where(context) {
      const plan = context.records('appPlans').get(context.parameter('appPlan')).id;
      return sql`system_users.id in (${context.records('appPlanUsers').select('systemuser', { plan })})`;
    },
  }),
];

/** Adds or removes the body's ids. Where the path does not say which, the query's `action` does. */
function changeMembers(
  name: OperationName,
  table: 'assetPlans' | 'appPlans',
  field: 'assets' | 'nodes' | 'system_users',
  fixedAction?: 'add' | 'remove',
): Route {
  return defineOperation(name, {
    rule: admin,
    run(context) {
      const model = context.modelOf(table);
      const plan = context.recordsOf(model).get(context.parameter('id'));
      const wanted = { action: fixedAction ?? context.request.query.action ?? '' };
      const { action } = parseBody({ action: choice('memberAction', ['add', 'remove']) }, context, wanted);
      const given = parseBody({ [field]: list(text()) }, context)[field] as string[];
      const members = plan[field] as string[];
      const next = action === 'add' ? [...members, ...given] : members.filter((id) => !given.includes(id));
      return presenter(model, context)(updateFromInput(model, plan, { [field]: next }, context));
    },
  });
}

export const memberRoutes = [
  changeMembers('addPlanAssets', 'assetPlans', 'assets', 'add'),
  changeMembers('removePlanAssets', 'assetPlans', 'assets', 'remove'),
  changeMembers('changePlanNodes', 'assetPlans', 'nodes'),
  changeMembers('changePlanSystemUsers', 'appPlans', 'system_users'),
];
