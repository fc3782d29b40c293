import { AddRegular } from '@fluentui/react-icons/svg/add';
import { ArrowMoveRegular } from '@fluentui/react-icons/svg/arrow-move';
import { FolderAddRegular } from '@fluentui/react-icons/svg/folder-add';
import { InfoRegular } from '@fluentui/react-icons/svg/info';
import { RenameRegular } from '@fluentui/react-icons/svg/rename';
import { fullNameOf, keyOf, nameOf } from '@contract/endpoints';
import type { NodeRow } from '@contract/endpoints/assets';
import { type Action, unlessEveryRow } from '@kit/actions/action';
import { reportDeleted } from '@kit/actions/deletedRows';
import { removeOne } from '@kit/actions/standard';
import { Consequences } from '@kit/consequences/Consequences';
import type { FormDefinition } from '@kit/form/definition';
import { FormDialog, TextInput } from '@kit/form/later';
import { readAgain } from '@kit/transfer/edit/patching';
import { operationApi } from '@store/operationApi';
import { resourceApi } from '@store/resourceApi';
import { tickAssets } from '../assets/assetPicker';
import { hostTasks, recountAssets } from '../hostTasks';
import { type Filing, filingWrite, isFiled } from './filing';
import { moveNode } from './moveNode';
import { setOwners } from './owners';
import { isRootNode, type TreeNode } from './paths';

const isNotRoot = unlessEveryRow<TreeNode>((node) => !isRootNode(node), 'assets:node.isRoot');

const details: FormDefinition<NodeRow> = {
  groups: [{ fields: (['id', 'name', 'full_value', 'key'] as const).map((field) => ({ field, input: TextInput })) }],
};

/** The assets are picked first, so it asks and reports by itself. */
function takeAssets(filing: Filing, look: Pick<Action<TreeNode>, 'title' | 'icon'>): Action<TreeNode> {
  const texts = filing === 'addAssetsToNode' ? 'assets:addToNode' : 'assets:moveToNode';
  return {
    id: filing,
    target: 'one',
    ...look,
    async run(context) {
      const { send, dialogs, row, notify, t } = context;
      const id = row.id;
      const picked = await tickAssets([], context, t(look.title));
      if (!picked?.length) return false;
      const stored = await readAgain(
        send,
        'assets',
        picked.map((asset) => keyOf('assets', asset)),
      );
      const deleted = picked.filter((asset) => !stored.has(keyOf('assets', asset)));
      reportDeleted({ ...context, source: { resource: 'assets' } }, deleted);
      if (stored.size === 0) return false;
      const assets = [...stored.values()].filter((asset) => !isFiled(filing, asset, id));
      const values = { count: assets.length, name: nameOf('assets', assets[0] ?? {}), first: nameOf('nodes', row) };
      if (assets.length === 0) {
        notify({ intent: 'info', text: t('assets:node.holdsThem', values) });
        return false;
      }
      const isConfirmed = await dialogs.confirm({
        title: t(`${texts}.question`, values),
        names: assets.map((asset) => fullNameOf('assets', asset)),
        preview: <Consequences writes={assets.map((asset) => filingWrite(filing, asset, id))} />,
        confirm: t(texts),
      });
      if (!isConfirmed) return false;
      await send(operationApi(filing), { parameters: { id }, body: { assets: assets.map((asset) => asset.id) } });
      return notify({ intent: 'success', text: t(`${texts}.done`, values) });
    },
  };
}

/** `edit` opens a node's name for typing, once the node is in the tree. */
export function nodeActions(edit: (node: TreeNode) => void): Action<TreeNode>[] {
  return [
    {
      id: 'createChild',
      title: 'assets:node.create',
      icon: <FolderAddRegular />,
      keys: 'insert',
      target: 'one',
      run: async ({ send, row }) =>
        edit(await send(operationApi('createChildNode'), { parameters: { id: row.id }, body: {} })),
    },
    {
      id: 'rename',
      title: 'assets:node.rename',
      icon: <RenameRegular />,
      keys: 'f2',
      target: 'one',
      blocked: isNotRoot,
      run: ({ row }) => edit(row),
    },
    moveNode,
    setOwners,
    takeAssets('addAssetsToNode', { title: 'assets:node.addAssets', icon: <AddRegular /> }),
    takeAssets('moveAssetsToNode', { title: 'assets:node.moveAssets', icon: <ArrowMoveRegular /> }),
    ...hostTasks('nodeTask'),
    recountAssets,
    {
      id: 'details',
      title: 'assets:node.details',
      icon: <InfoRegular />,
      target: 'one',
      async run({ send, dialogs, source, row, t }) {
        const node = await send(resourceApi('nodes').get, { parameters: source.parameters, id: row.id });
        await dialogs.open<boolean>((close) => (
          <FormDialog
            title={t('assets:node.details')}
            mode="view"
            source={source}
            definition={details}
            record={node}
            onClose={close}
          />
        ));
      },
    },
    { ...removeOne, title: 'assets:node.delete', warning: 'assets:node.deleteWarning', blocked: isNotRoot },
  ];
}
