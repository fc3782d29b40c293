import type { ComponentType } from 'react';
import { textOf } from '@contract/json';
import { unlinkBy } from '@kit/actions/standard';
import { listTab } from '@kit/detail/listTab';
import { relationCard } from '@kit/detail/RelationCard';
import { throughLinks } from '@kit/detail/relations';
import type { Column } from '@kit/list/definition';
import { exportRows } from '@kit/transfer/actions';
import { linkTo } from '@kit/values/basicFormatters';
import { assetPicker } from '../assets/assetPicker';
import { Connectivity } from '../assets/Connectivity';
import { nodePicker, systemUserPicker } from '../pickers';

const resource = 'systemUserAssets';

const unlink = unlinkBy(({ client, row }) => client.remove({ resource }, textOf(row.id)));

/** The links between system users and assets, seen from one end. */
function linksTab(own: 'asset' | 'systemuser', otherEnd: Column, cards: readonly ComponentType[]): ComponentType {
  const definition = {
    id: `${resource}.${own}`,
    columns: [otherEnd, { field: 'connectivity', cell: Connectivity }],
    hiddenFilters: ['asset', 'systemuser'],
    actions: [unlink, exportRows],
  };
  return listTab(({ id }) => ({ source: { resource, parameters: { [own]: id } }, definition }), cards);
}

export const SystemUsersOfAsset = linksTab(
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

export const AssetsOfSystemUser = linksTab(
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
