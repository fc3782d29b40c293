import type { ComponentType } from 'react';
import { type Row, textOf } from '@contract/api/json';
import { type Action, alsoBlocked } from '@kit/actions/action';
import { unlinkBy } from '@kit/actions/standard';
import { listTab } from '@kit/detail/listTab';
import { quickActions } from '@kit/detail/overview';
import { relationCard } from '@kit/detail/RelationCard';
import { throughLinks } from '@kit/detail/relations';
import type { Column } from '@kit/list/definition';
import { exportRows } from '@kit/transfer/actions';
import { linkTo } from '@kit/values/basicFormatters';
import { resourceApi } from '@store/resourceApi';
import { assetPicker } from '../assets/assetPicker';
import { Connectivity } from '../assets/Connectivity';
import { type LinkOwner, linkTask } from '../hostTasks';
import { nodePicker, systemUserPicker } from '../pickers';
import { pushColumn, takeOver, takeOverAll } from './takeOver';

const resource = 'systemUserAssets';

const unlink = unlinkBy(({ send, row }) => send(resourceApi(resource).remove, { id: textOf(row.id) }));

/** The links between system users and assets, seen from one end. */
function linksTab(own: LinkOwner, otherEnd: Column, cards: readonly ComponentType[]): ComponentType {
  const definition = {
    id: `${resource}.${own}`,
    columns: [{ ...otherEnd, width: 270 }, { field: 'connectivity', cell: Connectivity, width: 130 }, pushColumn],
    hiddenFilters: ['asset', 'systemuser'],
  };
  // An asset has no such switch, so its page can always push.
  const push = (extent: 'ticked' | 'all', owner?: Row): Action =>
    alsoBlocked(linkTask(own, 'push', extent), ({ row }) =>
      (owner ?? row).auto_push === false ? 'assets:task.pushIsOff' : undefined,
    );
  return listTab(
    ({ id, record }) => ({
      source: { resource, parameters: { [own]: id } },
      definition: {
        ...definition,
        actions: [linkTask(own, 'test', 'ticked'), push('ticked', record), takeOver, unlink, exportRows],
      },
    }),
    [quickActions([linkTask(own, 'test', 'all'), push('all'), takeOverAll(own)]), ...cards],
  );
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
