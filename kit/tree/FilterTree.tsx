import { type ReactNode, useRef } from 'react';
import type { TreeItem } from '@contract/api/tree';
import { TreeView } from './TreeView';
import { useTree } from './useTree';
import type { TreeSource } from './useTreeItems';

const NOTHING: string[] = [];

/** What a selected item stands for: its record's id where it has one, else its own. */
export const recordIdOf = (item: TreeItem): string => item.meta.data?.id ?? item.id;

interface FilterTreeProps {
  title: string;
  source: TreeSource;
  selectedId: string | undefined;
  onSelect: (item: TreeItem | undefined) => void;
  /** The ids of the items on the way to the selected one. */
  revealed?: readonly string[];
}

/** A tree that only narrows the list beside it. */
export function FilterTree({ title, source, selectedId, onSelect, revealed = NOTHING }: FilterTreeProps): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  const isSelected = (item: TreeItem): boolean => recordIdOf(item) === selectedId;
  return (
    <TreeView
      title={title}
      tree={useTree(source, revealed, isSelected)}
      elementRef={element}
      isSelected={isSelected}
      onSelect={onSelect}
    />
  );
}
