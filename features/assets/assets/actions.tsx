import { DeveloperBoardRegular } from '@fluentui/react-icons/svg/developer-board';
import { isBlank } from '@contract/json';
import { type Action, notInRoot } from '@kit/actions/action';
import {
  activate,
  clone,
  createWith,
  deactivate,
  idsOf,
  leadsTo,
  remove,
  unlinkBy,
  update,
} from '@kit/actions/standard';
import { hostTasks } from '../hostTasks';
import { pickMany, pickOne } from '@kit/form/inputs/RemotePicker';
import { exportRows, importWith, updateSelected } from '@kit/transfer/actions';
import { domainPicker, labelPicker, nodePicker, platformPicker, systemUserPicker } from '../pickers';
import { protocolsField } from './ProtocolEditor';

const editHardware: Action = {
  id: 'hardware',
  title: 'navigation:hardware',
  icon: <DeveloperBoardRegular />,
  target: 'one',
  blocked: notInRoot,
  ...leadsTo((context) => context.catalogue.linkToPage('hardware', { id: idsOf(context)[0] })),
};

const removeFromNode: Action = {
  ...unlinkBy((context) =>
    context.client.call('removeAssetsFromNode', { id: context.query.get('node') ?? '' }, { assets: idsOf(context) }),
  ),
  title: 'assets:removeFromNode',
  keys: undefined,
  target: 'many',
  warning: 'assets:removeFromNode.warning',
  applies: ({ query }) => query.has('node'),
};

const updateAssets = updateSelected([
  { field: 'platform', input: pickOne(platformPicker), initial: 'Linux' },
  protocolsField,
  { field: 'domain', input: pickOne(domainPicker) },
  { field: 'admin_user', input: pickOne(systemUserPicker({ type: 'admin' })), required: true },
  { field: 'nodes', input: pickMany(nodePicker) },
  { field: 'labels', input: pickMany(labelPicker) },
  'comment',
]);

const importAssets = importWith((values, { query, t }) => {
  if (!isBlank(values.nodes ?? values.nodes_display)) return { values };
  const node = query.get('node');
  return node
    ? { values: { ...values, nodes: [node] }, note: t('transfer:note.selectedNode') }
    : { values, note: t('transfer:note.rootNode') };
});

export const assetActions: Action[] = [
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
