import type { RowOf, WritableOf } from '@contract/endpoints';
import type { Identified } from '@contract/endpoints/common';
import type { AssetPlanRow } from '@contract/endpoints/jobs';
import { assetPicker, nodePicker } from '@features/assets/public';
import { tabRedirect } from '@features/jobs/public';
import { alsoBlocked, unlessEveryRow } from '@kit/actions/action';
import { clone, create, idsOf, removeOne, unlinkBy, update } from '@kit/actions/standard';
import { listTab } from '@kit/detail/listTab';
import { overview, quickActions } from '@kit/detail/overview';
import { relationCard } from '@kit/detail/RelationCard';
import type { FormState } from '@kit/form/definition';
import { pickMany } from '@kit/form/inputs/RemotePicker';
import { scheduleGroup } from '@kit/form/schedule/fields';
import type { ListDefinition } from '@kit/list/definition';
import { defineScreens } from '@kit/screens';
import { countLinkTo } from '@kit/values/basicFormatters';
import { operationApi } from '@store/operationApi';
import { assetRunsTab } from './executions';
import { passwordFields, runNow, scheduleColumns, scheduleFacts, withoutUnusedRules } from './parts';

const run = runNow('assetPlanExecutions', 'plan');
const actions = [create, run, update, clone, removeOne];

export const assetPlanList: ListDefinition<AssetPlanRow> = {
  id: 'assetPlans',
  columns: [
    'name',
    'username',
    'password_strategy_display',
    ...scheduleColumns,
    { field: 'run_times', cell: countLinkTo(assetRunsTab.key) },
  ],
  more: ['assets_amount', 'nodes_amount', 'comment', 'org_name'],
  actions,
  empty: 'plans:assetPlans.empty',
};

const removeAssets = unlinkBy((context) =>
  context.send(operationApi('removePlanAssets'), {
    parameters: { id: context.source.parameters?.assetPlan },
    body: { assets: idsOf(context) },
  }),
);

const hostList: ListDefinition<RowOf<'assetPlanHosts'>> = {
  id: 'assetPlanHosts',
  columns: ['hostname', 'ip'],
  empty: 'plans:hosts.empty',
};

const Hosts = listTab<'assetPlanHosts', AssetPlanRow>(
  ({ id, record }) => {
    const isNamed = unlessEveryRow<Identified>((row) => record.assets.includes(row.id), 'plans:throughNode');
    return {
      source: { resource: 'assetPlanHosts', parameters: { assetPlan: id } },
      screens: 'assets',
      definition: { ...hostList, actions: [alsoBlocked(removeAssets, isNamed)] },
    };
  },
  [
    relationCard({
      title: 'assets:addAssets',
      picker: assetPicker,
      field: 'assets',
      isAddOnly: true,
      relation: {
        add: (assets, { id }, send) => send(operationApi('addPlanAssets'), { parameters: { id }, body: { assets } }),
        remove: (asset, { id }, send) =>
          send(operationApi('removePlanAssets'), { parameters: { id }, body: { assets: [asset] } }),
      },
    }),
    relationCard({
      title: 'tree.nodes',
      picker: nodePicker,
      field: 'nodes',
      relation: {
        add: (ids, { id, record }, send) =>
          send(operationApi('changePlanNodes'), {
            parameters: { id, action: 'add' },
            body: { nodes: [...record.nodes, ...ids] },
          }),
        remove: (node, { id }, send) =>
          send(operationApi('changePlanNodes'), { parameters: { id, action: 'remove' }, body: { nodes: [node] } }),
      },
    }),
  ],
);

const changesKey = ({ values }: FormState<WritableOf<'assetPlans'>>): boolean => values.is_ssh_key === true;

export default defineScreens('assetPlans', {
  list: tabRedirect('changeAuthPlans', 'AssetChangeAuthPlanList'),
  form: {
    groups: [
      { title: 'group.basic', fields: ['name'] },
      {
        title: 'plans:group.targets',
        fields: [
          { field: 'username', hint: 'plans:hint.username' },
          { field: 'assets', input: pickMany(assetPicker), required: false },
          { field: 'nodes', input: pickMany(nodePicker), required: false, initial: [] },
        ],
      },
      {
        title: 'plans:group.password',
        fields: [{ field: 'is_password', initial: true }, ...passwordFields(['length'])],
      },
      {
        title: 'plans:group.key',
        fields: [
          'is_ssh_key',
          { field: 'ssh_key_strategy', initial: 'add', when: changesKey },
          { field: 'private_key', required: true, hint: 'plans:hint.key', when: changesKey },
        ],
      },
      scheduleGroup,
      { title: 'group.other', isFolded: true, fields: ['comment'] },
    ],
    toPayload: withoutUnusedRules,
  },
  detail: {
    tabs: [
      overview(
        'ChangeAuthPlanInfo',
        [
          'name',
          'username',
          'assets_amount',
          'nodes_amount',
          'is_password',
          'password_strategy_display',
          'is_ssh_key',
          ...scheduleFacts,
          'date_created',
          'date_updated',
          'comment',
        ],
        [quickActions([run])],
      ),
      { key: 'ChangeAuthPlanAsset', title: 'navigation:assets', content: Hosts },
      assetRunsTab,
    ],
  },
  actions,
});
