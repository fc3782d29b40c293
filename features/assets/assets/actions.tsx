import { ServerRegular } from '@fluentui/react-icons/svg/server';
import { DeveloperBoardRegular } from '@fluentui/react-icons/svg/developer-board';
import { nameOf } from '@contract/endpoints';
import { isBlank } from '@contract/api/json';
import type { AssetRow } from '@contract/endpoints/assets';
import { type Action, notInRoot } from '@kit/actions/action';
import { activate, clone, createWith, deactivate, idsOf, leadsTo, remove, update } from '@kit/actions/standard';
import { resourceApi } from '@store/resourceApi';
import { hostTasks } from '../hostTasks';
import { pickMany, pickOne } from '@kit/form/inputs/RemotePicker';
import { type Complete, exportRows, importRows, importWith, updateSelected } from '@kit/transfer/actions';
import { readRootNode } from '../nodes/paths';
import { domainPicker, labelPicker, nodePicker, platformPicker, systemUserPicker } from '../pickers';
import { protocolsField } from './ProtocolEditor';
import { removeFromNode } from './removeFromNode';

const addHost: Action = {
  id: 'addHost',
  title: 'navigation:addHost',
  icon: <ServerRegular />,
  target: 'none',
  isProminent: true,
  access: { permission: 'admin', extension: 'addHost' },
  blocked: notInRoot,
  ...leadsTo(({ catalogue, query }) => catalogue.linkToPage('addHost', { node: query.get('node') ?? undefined })),
};

const editHardware: Action<AssetRow> = {
  id: 'hardware',
  title: 'navigation:hardware',
  icon: <DeveloperBoardRegular />,
  target: 'one',
  blocked: notInRoot,
  ...leadsTo((context) => context.catalogue.linkToPage('hardware', { id: idsOf(context)[0] })),
};

const updateAssets = updateSelected<AssetRow>([
  { field: 'platform', input: pickOne(platformPicker), initial: 'Linux' },
  protocolsField,
  { field: 'domain', input: pickOne(domainPicker) },
  { field: 'admin_user', input: pickOne(systemUserPicker({ type: 'admin' })), required: true },
  { field: 'nodes', input: pickMany(nodePicker), whenEmptied: async (context) => [(await readRootNode(context)).id] },
  { field: 'labels', input: pickMany(labelPicker) },
  'comment',
]);

/** A new asset without a node goes to the one that is selected in the tree, else to the root. */
const importAssets: Action<AssetRow> = {
  ...importRows,
  async run(context) {
    const { send, query, t } = context;
    const selected = query.get('node');
    const node = await (selected ? send(resourceApi('nodes').get, { id: selected }) : readRootNode(context));
    const complete: Complete = (values) =>
      isBlank(values.nodes ?? values.nodes_display)
        ? {
            values: { ...values, nodes: [node.id] },
            note: t(selected ? 'transfer:note.selectedNode' : 'transfer:note.rootNode', {
              path: nameOf('nodes', node),
            }),
          }
        : { values };
    return importWith(complete).run(context);
  },
};

export const assetActions: Action<AssetRow>[] = [
  addHost,
  createWith(({ query }) => ({ node: query.get('node') ?? undefined })),
  update,
  clone,
  editHardware,
  ...hostTasks('assetTask'),
  activate,
  deactivate,
  updateAssets,
  importAssets,
  exportRows,
  removeFromNode,
  remove,
];
