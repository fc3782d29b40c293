import { CheckmarkRegular } from '@fluentui/react-icons/svg/checkmark';
import { type ReactNode, useRef, useState } from 'react';
import { lineageOf } from '@contract/access/snapshot';
import type { TreeItem } from '@contract/api/tree';
import { useActions } from '@kit/actions/useActions';
import type { Command } from '@kit/commands/commandRegistry';
import { isInRoot } from '@kit/registry/access';
import { recordIdOf } from '@kit/tree/FilterTree';
import { TreeView } from '@kit/tree/TreeView';
import { useTree } from '@kit/tree/useTree';
import { useTools } from '@kit/ui/useTools';
import { InlineEditor } from '@kit/values/interactiveFormatters';
import { resourceApi } from '@store/resourceApi';
import { nodeActions } from './actions';
import { moveNode } from './moveNode';
import { type TreeChoice, useAncestorKeys } from './NodeFilter';
import type { TreeNode } from './paths';

const source = { resource: 'nodes' } as const;

interface NodeManagerProps {
  choice: TreeChoice;
  /** Whether a node lists its own assets alone, without those of the nodes below it. */
  isOwnOnly: boolean;
  onOwnOnly: (isOwnOnly: boolean) => void;
}

/** The node tree beside the asset list, where nodes are also made, renamed, moved and deleted. */
export function NodeManager({ choice, isOwnOnly, onOwnOnly }: NodeManagerProps): ReactNode {
  const { viewer, send, notify, reportFailure, t } = useTools();
  const element = useRef<HTMLDivElement>(null);
  const [editedKey, setEditedKey] = useState<string>();
  const isSelected = (item: TreeItem): boolean => recordIdOf(item) === choice.node;
  const tree = useTree({ operation: 'nodeTree', parameters: { assets: 0 } }, useAncestorKeys(choice.node), isSelected);
  const bind = useActions({ source, onRemoved: () => choice.choose(undefined) });

  const edit = (node: TreeNode): void => {
    const id = node.key;
    const pId = id.slice(0, id.lastIndexOf(':'));
    tree.setExpanded(pId, true);
    tree.moveTo({ id, pId });
    setEditedKey(id);
  };
  const finishEdit = (item: TreeItem, value: string | undefined): void => {
    setEditedKey(undefined);
    if (element.current?.contains(document.activeElement)) element.current.focus();
    if (value !== undefined)
      send(resourceApi('nodes').patch, { id: recordIdOf(item), body: { value } }).catch((error: unknown) =>
        reportFailure(error, t('assets:node.renameFailed', { name: value })),
      );
  };
  const scope = (id: 'ownOnly' | 'withDescendants', value: boolean): Command => ({
    id,
    title: t(`assets:node.${id}`),
    icon: value === isOwnOnly ? <CheckmarkRegular /> : undefined,
    run: () => onOwnOnly(value),
  });
  // A tree gives each node's own name alone. Those above a row that shows are showing too.
  const nameAt = (key: string): string => tree.rows.find(({ item }) => item.id === key)?.item.meta.data?.value ?? '';
  const nodeOf = (item: TreeItem): TreeNode => ({
    id: recordIdOf(item),
    key: item.id,
    full_value: ['', ...lineageOf(item.id).map(nameAt)].join('/'),
  });
  const move = (item: TreeItem, target: TreeItem): void => {
    const [command] = bind([moveNode], [nodeOf(item)]);
    const parent = nodeOf(target);
    if (command?.blocked) notify({ intent: 'warning', text: command.blocked });
    else command?.asks?.finish([{ value: parent.id, label: parent.full_value }]);
  };
  const commands =
    tree.cursor && !isInRoot(viewer)
      ? [
          ...bind(nodeActions(edit), [nodeOf(tree.cursor.item)]),
          scope('withDescendants', false),
          scope('ownOnly', true),
        ]
      : [];

  return (
    <TreeView
      title={t('tree.nodes')}
      tree={tree}
      elementRef={element}
      isSelected={isSelected}
      onSelect={choice.choose}
      commands={commands}
      onMove={isInRoot(viewer) ? undefined : move}
      renderEditor={(item) =>
        item.id === editedKey && (
          <InlineEditor
            initial={item.meta.data?.value ?? ''}
            label={t('assets:node.name')}
            onEnd={(value) => finishEdit(item, value)}
          />
        )
      }
    />
  );
}
