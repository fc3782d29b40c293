import type { AssetRow, SystemUserAssetRow, SystemUserRow } from '@contract/endpoints/assets';
import type { Identified } from '@contract/endpoints/common';
import type { RecordPart } from '@kit/detail/record';
import type { MessageKey } from '@locales/console';
import { alsoBlocked } from '@kit/actions/action';
import { unlinkBy } from '@kit/actions/standard';
import { listTab } from '@kit/detail/listTab';
import { quickActions } from '@kit/detail/overview';
import { relationCard } from '@kit/detail/RelationCard';
import { throughLinks } from '@kit/detail/relations';
import type { Column, ListDefinition } from '@kit/list/definition';
import { exportRows } from '@kit/transfer/actions';
import { linkTo } from '@kit/values/basicFormatters';
import { resourceApi } from '@store/resourceApi';
import { assetPicker } from '../assets/assetPicker';
import { Connectivity } from '../assets/Connectivity';
import { type LinkOwner, taskOnAllLinks, taskOnLinks } from '../hostTasks';
import { nodePicker, systemUserPicker } from '../pickers';
import { pushColumn, takeOver, takeOverAll } from './takeOver';

const resource = 'systemUserAssets';

const unlink = unlinkBy<SystemUserAssetRow>(({ send, row }) => send(resourceApi(resource).remove, { id: row.id }));

/** An asset has no such switch, so its page can always push. */
type Owner = Identified & { auto_push?: boolean };

const unlessPushIsOff = ({ auto_push }: Owner): MessageKey | undefined =>
  auto_push === false ? 'assets:task.pushIsOff' : undefined;

/** The links between system users and assets, seen from one end. */
function linksTab<Item extends Owner>(
  own: LinkOwner,
  otherEnd: Column<SystemUserAssetRow>,
  cards: NoInfer<readonly RecordPart<Item>[]>,
): RecordPart<Item> {
  const definition: ListDefinition<SystemUserAssetRow> = {
    id: `${resource}.${own}`,
    columns: [otherEnd, { field: 'connectivity', cell: Connectivity }, pushColumn],
    hiddenFilters: ['asset', 'systemuser'],
  };
  const pushAll = alsoBlocked<Owner>(taskOnAllLinks(own, 'push'), ({ row }) => unlessPushIsOff(row));
  return listTab<typeof resource, Item>(
    ({ id, record }) => ({
      source: { resource, parameters: { [own]: id } },
      definition: {
        ...definition,
        actions: [
          taskOnLinks(own, 'test'),
          alsoBlocked(taskOnLinks(own, 'push'), () => unlessPushIsOff(record)),
          takeOver,
          unlink,
          exportRows,
        ],
      },
    }),
    [quickActions<Owner>([taskOnAllLinks(own, 'test'), pushAll, takeOverAll(own)]), ...cards],
  );
}

export const SystemUsersOfAsset = linksTab<AssetRow>(
  'asset',
  { field: 'systemuser_display', cell: linkTo({ resource: 'systemUsers', id: 'systemuser' }) },
  [
    relationCard({
      title: 'assets:addSystemUsers',
      picker: systemUserPicker(),
      isAddOnly: true,
      relation: throughLinks(resource, 'asset', 'systemuser'),
    }),
  ],
);

export const AssetsOfSystemUser = linksTab<SystemUserRow>(
  'systemuser',
  { field: 'asset_display', cell: linkTo({ resource: 'assets', id: 'asset' }) },
  [
    relationCard({
      title: 'assets:addAssets',
      picker: assetPicker,
      isAddOnly: true,
      relation: throughLinks(resource, 'systemuser', 'asset'),
    }),
    relationCard({
      title: 'tree.nodes',
      picker: nodePicker,
      field: 'nodes',
      relation: throughLinks('systemUserNodes', 'systemuser', 'node'),
    }),
  ],
);
