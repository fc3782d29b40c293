import { type HTMLAttributes, useEffect, useRef, useState } from 'react';
import type { TreeItem } from '@contract/api/tree';
import type { Tree, TreeRow } from './useTree';

/** How long an item is held over a closed one before that opens. */
const OPENING_DELAY = 700;

interface Dragging {
  /** The row that a drop would land on. */
  targetKey: string | undefined;
  propsOf: (row: TreeRow) => HTMLAttributes<HTMLElement> | undefined;
}

export function useDragging(tree: Tree, onMove?: (item: TreeItem, target: TreeItem) => void): Dragging {
  const dragged = useRef<TreeRow>(undefined);
  const [targetKey, setTargetKey] = useState<string>();
  const closedId = tree.rows.find(({ key, isExpanded }) => key === targetKey && isExpanded === false)?.item.id;
  const { setExpanded } = tree;
  useEffect(() => {
    if (closedId === undefined) return undefined;
    const timer = setTimeout(() => setExpanded(closedId, true), OPENING_DELAY);
    return () => clearTimeout(timer);
  }, [closedId, setExpanded]);

  const end = (): void => {
    dragged.current = undefined;
    setTargetKey(undefined);
  };
  const propsOf: Dragging['propsOf'] = (row) =>
    onMove && {
      draggable: true,
      onDragStart({ dataTransfer }) {
        dragged.current = row;
        dataTransfer.effectAllowed = 'move';
        // Safari starts no drag without data.
        dataTransfer.setData('application/x-tree-item', row.item.id);
        // The cursor's row stays rendered, however far the tree is scrolled.
        tree.moveTo(row.item);
      },
      onDragOver(event) {
        if (!dragged.current || dragged.current.key === row.key) return;
        event.preventDefault();
        setTargetKey(row.key);
      },
      onDragLeave({ currentTarget, relatedTarget }) {
        if (!currentTarget.contains(relatedTarget as Node | null)) setTargetKey(undefined);
      },
      onDrop(event) {
        event.preventDefault();
        const moved = dragged.current;
        end();
        if (moved && moved.key !== row.key) onMove(moved.item, row.item);
      },
      onDragEnd: end,
    };
  return { targetKey, propsOf };
}
