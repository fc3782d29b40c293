import { ArrowSyncRegular } from '@fluentui/react-icons/svg/arrow-sync';
import { DeleteRegular } from '@fluentui/react-icons/svg/delete';
import type { ReactNode } from 'react';
import type { RowOf } from '@contract/endpoints';
import type { SyncInstanceRow, SyncResult, SyncRunRow, SyncTaskRow } from '@contract/endpoints/cloud';
import { problemField, showLog, taskAction } from '@features/jobs/public';
import type { Action } from '@kit/actions/action';
import { create, removeOne, update } from '@kit/actions/standard';
import { Consequences } from '@kit/consequences/Consequences';
import type { Write } from '@kit/consequences/writes';
import { listTab } from '@kit/detail/listTab';
import { overview, quickActions } from '@kit/detail/overview';
import type { RecordPart } from '@kit/detail/record';
import type { Column, ListDefinition } from '@kit/list/definition';
import { defineScreens } from '@kit/screens';
import {
  CodeValue,
  countLinkTo,
  DateValue,
  DisplayValue,
  displayText,
  linkTo,
  Status,
  type Tone,
} from '@kit/values/basicFormatters';
import type { FactList } from '@kit/values/Facts';
import type { FormatterProps } from '@kit/values/formatter';
import { operationApi } from '@store/operationApi';
import { resourceApi } from '@store/resourceApi';
import { taskForm } from './form';

const TONES: Record<string, Tone | undefined> = {
  succeeded: 'good',
  failed: 'bad',
  timed_out: 'bad',
  interrupted: 'warning',
  stopped: 'off',
  new: 'good',
  sync: 'good',
  unsync: 'off',
  released: 'warning',
};

/** A core's raw values are not known, so its states show as words alone. */
function State(props: FormatterProps<SyncResult>): ReactNode {
  const tone = TONES[props.row.status];
  return tone ? <Status tone={tone}>{displayText(props)}</Status> : <DisplayValue {...props} />;
}

const status: Column<SyncResult> = { field: 'status', title: 'cloud:status', cell: State };

const run = taskAction<SyncTaskRow>({
  id: 'run',
  title: 'cloud:run',
  icon: <ArrowSyncRegular />,
  target: 'one',
  start: ({ send, row }) => send(operationApi('runSyncTask'), { parameters: { id: row.id } }),
});

const removeReleased: Action = {
  id: 'removeReleased',
  title: 'cloud:removeReleased',
  icon: <DeleteRegular />,
  target: 'none',
  isDangerous: true,
  blocked: ({ listing }) => (listing?.count === 0 && !listing.isFiltered ? 'cloud:neverRun' : undefined),
  done: 'cloud:removedReleased',
  async run({ send, dialogs, source, notify, t }) {
    const { results } = await send(resourceApi('syncInstances').list, { parameters: source.parameters });
    const released = results.filter((instance) => instance.status === 'released');
    // Where a state is not one of the known ones, only the server can tell which instances are meant.
    if (released.length === 0 && results.every((instance) => instance.status in TONES)) {
      notify({ intent: 'info', text: t('cloud:noneReleased') });
      return false;
    }
    const withAsset = released.filter(({ asset }) => asset);
    const writes = withAsset.map(({ asset }): Write => ({ kind: 'delete', resource: 'assets', record: { id: asset } }));
    const isConfirmed = await dialogs.confirm({
      title: t('cloud:removeReleasedQuestion'),
      body: t('cloud:removeReleasedWarning'),
      names: withAsset.map((instance) => instance.asset_display),
      preview: <Consequences writes={writes} />,
      confirm: t('cloud:removeReleased'),
      isDangerous: true,
    });
    return (
      isConfirmed && send(operationApi('removeReleasedAssets'), { parameters: { id: source.parameters?.syncTask } })
    );
  },
};

const history: ListDefinition<SyncRunRow> = {
  id: 'syncHistory',
  columns: [
    { field: 'date_sync', cell: DateValue },
    status,
    ...(['new', 'sync', 'unsync', 'released'] as const).map((name): Column<SyncRunRow> => ({
      field: `summary.${name}`,
      title: `cloud:summary.${name}`,
    })),
  ],
  actions: [showLog],
  empty: 'cloud:neverRun',
};

const instances: ListDefinition<SyncInstanceRow> = {
  id: 'syncInstances',
  columns: [
    { field: 'instance_id', cell: CodeValue },
    { field: 'asset_display', cell: linkTo({ resource: 'assets', id: 'asset' }) },
    'region',
    status,
    'date_sync',
  ],
  actions: [removeReleased],
  empty: 'cloud:neverRun',
};

const resultsTab = <Name extends 'syncHistory' | 'syncInstances'>(
  resource: Name,
  definition: NoInfer<ListDefinition<RowOf<Name>>>,
): RecordPart => listTab<Name>(({ id }) => ({ source: { resource, parameters: { syncTask: id } }, definition }));

const actions = [create, update, run, removeOne];

export const taskList: ListDefinition<SyncTaskRow> = {
  id: 'syncTasks',
  columns: [
    { field: 'name', cell: linkTo({ query: () => ({ activeTab: 'detail' }) }) },
    'account_display',
    { field: 'history_count', cell: countLinkTo('HistoryList') },
    { field: 'instance_count', cell: countLinkTo('AssetList') },
    'periodic_display',
    'date_last_sync',
    problemField,
    'comment',
  ],
  more: ['regions', 'node_display', 'date_created', 'org_name'],
  empty: 'cloud:noTasks',
  actions,
};

const facts: FactList<SyncTaskRow> = [
  'id',
  'name',
  'account_display',
  'regions',
  'ip_network_segment_group',
  'node_display',
  'admin_user_display',
  'protocols',
  'is_always_update',
  'is_periodic',
  'periodic_display',
  'date_last_sync',
  'date_created',
  'comment',
  problemField,
];

export default defineScreens('syncTasks', {
  list: taskList,
  form: taskForm,
  detail: {
    tabs: [
      overview('detail', facts, [quickActions([run])]),
      { key: 'HistoryList', title: 'cloud:tab.history', content: resultsTab('syncHistory', history) },
      { key: 'AssetList', title: 'cloud:tab.instances', content: resultsTab('syncInstances', instances) },
    ],
  },
  actions,
});
