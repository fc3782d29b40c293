import { FolderArrowRightRegular } from '@fluentui/react-icons/svg/folder-arrow-right';
import { lineageOf } from '@contract/access/snapshot';
import { nameOf } from '@contract/endpoints';
import type { NodeRow } from '@contract/endpoints/assets';
import { foldName } from '@contract/text/names';
import { type Action, unlessEveryRow } from '@kit/actions/action';
import { Consequences } from '@kit/consequences/Consequences';
import type { Write } from '@kit/consequences/writes';
import type { MessageKey } from '@kit/text/useText';
import { operationApi } from '@store/operationApi';
import { resourceApi } from '@store/resourceApi';
import type { Send } from '@store/send';
import { nodePicker } from '../pickers';
import { isRootNode, liesWithin, type TreeNode } from './paths';

/** A core checks none of this, and would cut the node off from the tree, or leave two with one path. */
async function whyNotBelow(node: NodeRow, parent: NodeRow, send: Send): Promise<MessageKey | undefined> {
  if (liesWithin(parent, node)) return 'assets:node.intoItself';
  if (lineageOf(node.key).at(-2) === parent.key) return 'assets:node.isThere';
  const items = await send(operationApi('nodeTree'), { parameters: { key: parent.key, assets: 0 } });
  const names = items.filter(({ pId }) => pId === parent.key).map(({ meta }) => foldName(meta.data?.value ?? ''));
  return names.includes(foldName(node.value)) ? 'assets:node.nameClash' : undefined;
}

export const moveNode: Action<TreeNode> = {
  id: 'moveNode',
  title: 'assets:node.move',
  icon: <FolderArrowRightRegular />,
  target: 'one',
  blocked: unlessEveryRow<TreeNode>((node) => !isRootNode(node), 'assets:node.rootStays'),
  asks: [{ title: 'assets:node.whichParent', picker: nodePicker }],
  done: 'assets:node.moved',
  async run({ send, dialogs, source, row, answers, notify, t }) {
    // Read again, since somebody may have moved either since the tree was drawn.
    const read = (id = ''): Promise<NodeRow> => send(resourceApi('nodes').get, { parameters: source.parameters, id });
    const [node, parent] = await Promise.all([read(row.id), read(answers[0]?.value)]);
    const values = { name: nameOf('nodes', node), value: node.value, first: nameOf('nodes', parent) };
    const obstacle = await whyNotBelow(node, parent, send);
    if (obstacle) {
      notify({ intent: 'warning', text: t(obstacle, values) });
      return false;
    }
    const write: Write = { kind: 'update', resource: 'nodes', record: node, values: { parent: parent.id } };
    const isConfirmed = await dialogs.confirm({
      title: t('assets:node.moveQuestion', values),
      body: t('assets:node.moveWarning'),
      preview: <Consequences writes={[write]} />,
      confirm: t('assets:node.move'),
    });
    return (
      isConfirmed && send(operationApi('moveNodes'), { parameters: { id: parent.id }, body: { nodes: [node.id] } })
    );
  },
};
