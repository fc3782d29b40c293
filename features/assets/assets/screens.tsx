import type { ReactNode } from 'react';
import type { AssetRow } from '@contract/endpoints/assets';
import { effectGroup } from '@kit/consequences/effectGroup';
import { overview, quickActions } from '@kit/detail/overview';
import { relationCard } from '@kit/detail/RelationCard';
import { throughField } from '@kit/detail/relations';
import { useLabels } from '@kit/form/inputs/picker';
import { pickMany, pickOne } from '@kit/form/inputs/RemotePicker';
import { defineScreens } from '@kit/screens';
import { ListValue } from '@kit/values/basicFormatters';
import type { FactList } from '@kit/values/Facts';
import type { FormatterProps } from '@kit/values/formatter';
import { hostTasks } from '../hostTasks';
import { domainPicker, labelPicker, nodePicker, platformPicker, systemUserPicker } from '../pickers';
import { SystemUsersOfAsset } from '../systemUsers/assetLinks';
import { assetActions } from './actions';
import { AssetList } from './AssetList';
import { protocolsField } from './ProtocolEditor';

function Labels({ row }: FormatterProps<AssetRow>): ReactNode {
  const labelOf = useLabels(labelPicker, row.labels);
  return <ListValue value={row.labels.map((id) => labelOf(id) ?? '…')} />;
}

const facts: FactList<AssetRow> = [
  'hostname',
  'public_ip',
  'admin_user',
  'domain',
  { field: 'labels', cell: Labels },
  'os',
  'os_version',
  'os_arch',
  'vendor',
  'model',
  'cpu_model',
  'memory',
  'disk_info',
  'sn',
  'number',
  'date_created',
  'created_by',
  'comment',
];

const nodesCard = relationCard<AssetRow>({
  title: 'tree.nodes',
  picker: nodePicker,
  field: 'nodes',
  relation: throughField('nodes'),
  keepsLast: 'assets:keepsLastNode',
});

export default defineScreens('assets', {
  list: AssetList,
  form: {
    groups: [
      {
        title: 'group.basic',
        fields: [
          'hostname',
          { field: 'ip', hint: 'assets:hint.address' },
          { field: 'platform', input: pickOne(platformPicker), initial: 'Linux' },
          protocolsField,
          {
            field: 'nodes',
            input: pickMany(nodePicker),
            required: true,
            takesOnlyChoice: true,
            hint: 'assets:hint.nodes',
            initial: ({ query }) => query.getAll('node'),
          },
        ],
      },
      {
        title: 'assets:group.connection',
        isFolded: true,
        fields: [
          { field: 'admin_user', input: pickOne(systemUserPicker({ type: 'admin' })), hint: 'assets:hint.adminUser' },
          { field: 'domain', input: pickOne(domainPicker) },
          'public_ip',
        ],
      },
      {
        title: 'group.other',
        isFolded: true,
        fields: [{ field: 'labels', input: pickMany(labelPicker) }, 'is_active', 'comment'],
      },
      effectGroup('assets'),
    ],
    next: (asset, { catalogue, isNew }) => (isNew ? catalogue.link('assets', 'detail', { id: asset.id }) : undefined),
  },
  detail: {
    name: ({ hostname, ip }) => (hostname === ip ? hostname : `${hostname} · ${ip}`),
    tabs: [
      overview('Detail', facts, [quickActions([{ field: 'is_active' }, ...hostTasks('assetTask')]), nodesCard]),
      { key: 'SystemUserList', title: 'navigation:systemUsers', content: SystemUsersOfAsset },
    ],
  },
  actions: assetActions,
});
