import { AddRegular } from '@fluentui/react-icons/svg/add';
import { ArrowMoveRegular } from '@fluentui/react-icons/svg/arrow-move';
import { FolderAddRegular } from '@fluentui/react-icons/svg/folder-add';
import { InfoRegular } from '@fluentui/react-icons/svg/info';
import { RenameRegular } from '@fluentui/react-icons/svg/rename';
import type { OperationName } from '@contract/endpoints';
import { type Row, textOf } from '@contract/json';
import { type Action, unlessEveryRow } from '@kit/actions/action';
import { removeOne } from '@kit/actions/standard';
import type { FormDefinition } from '@kit/form/definition';
import { FormDialog } from '@kit/form/FormDialog';
import { TextInput } from '@kit/form/inputs/textInputs';
import { browseAssets } from '../assets/assetPicker';
import { hostTasks, recountAssets } from '../hostTasks';

const isNotRoot = unlessEveryRow((node) => textOf(node.key).includes(':'), 'assets:node.isRoot');

const details: FormDefinition = {
  groups: [{ fields: ['id', 'name', 'full_value', 'key'].map((field) => ({ field, input: TextInput })) }],
};

function takeAssets(operation: OperationName, look: Pick<Action, 'title' | 'icon' | 'done'>): Action {
  return {
    id: operation,
    target: 'one',
    ...look,
    async run(context) {
      const assets = await browseAssets([], context, context.t(look.title));
      if (!assets?.length) return false;
      return context.client.call(operation, { id: textOf(context.row.id) }, { assets });
    },
  };
}

/** `edit` opens a node's name for typing, once the node is in the tree. */
export function nodeActions(edit: (node: Row) => void): Action[] {
  return [
    {
      id: 'createChild',
      title: 'assets:node.create',
      icon: <FolderAddRegular />,
      keys: 'insert',
      target: 'one',
      run: async ({ client, row }) => edit(await client.call('createChildNode', { id: textOf(row.id) }, {})),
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
    takeAssets('addAssetsToNode', { title: 'assets:node.addAssets', icon: <AddRegular />, done: 'detail.added' }),
    takeAssets('moveAssetsToNode', {
      title: 'assets:node.moveAssets',
      icon: <ArrowMoveRegular />,
      done: 'assets:node.moved',
    }),
    ...hostTasks('nodeTask'),
    recountAssets,
    {
      id: 'details',
      title: 'assets:node.details',
      icon: <InfoRegular />,
      target: 'one',
      async run({ client, dialogs, source, row, t }) {
        const node = await client.get(source, textOf(row.id));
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
