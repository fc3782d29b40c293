import { type KeyboardEvent, useMemo, useRef, useState } from 'react';
import type { TreeItem } from '@contract/api/tree';
import { isComposing } from '../commands/CommandScope';
import { type TreeItems, type TreeSource, useTreeItems } from './useTreeItems';

const TYPING_PAUSE = 800;

export interface TreeRow {
  /** An asset can lie under several nodes, so an item's id alone is not enough. */
  key: string;
  item: TreeItem;
  depth: number;
  position: number;
  siblings: number;
  /** Undefined for a leaf. */
  isExpanded: boolean | undefined;
}

export interface Tree extends Omit<TreeItems, 'children'> {
  rows: TreeRow[];
  cursor: TreeRow | undefined;
  moveTo: (item: Pick<TreeItem, 'id' | 'pId'>) => void;
  setExpanded: (id: string, isExpanded: boolean) => void;
  /** Arrows, Home, End and type-to-find. Returns whether the key was one of those. */
  handleKey: (event: KeyboardEvent) => boolean;
}

const rowKey = ({ pId, id }: Pick<TreeItem, 'id' | 'pId'>): string => `${pId}/${id}`;

/** `revealed` names the items on the way to the selected one, which start open. */
export function useTree(
  source: TreeSource,
  revealed: readonly string[],
  isSelected: (item: TreeItem) => boolean,
): Tree {
  const [toggled, setToggled] = useState<ReadonlyMap<string, boolean>>(new Map());
  const [cursorKey, setCursorKey] = useState<string>();
  const typed = useRef({ text: '', time: 0 });
  const top = useTreeItems(source, []);
  const opened = useMemo(() => {
    const announced = (top.children.get('') ?? []).filter(({ open }) => open).map(({ id }) => id);
    return new Set([...announced, ...revealed, ...toggled.keys()].filter((id) => toggled.get(id) ?? true));
  }, [top.children, revealed, toggled]);
  const { children, ...state } = useTreeItems(
    source,
    [...opened].filter((id) => !source.isWhole && top.children.size > 0 && !top.children.has(id)),
  );

  const rows = useMemo(() => {
    const under = (parent: string, depth: number): TreeRow[] =>
      (children.get(parent) ?? []).flatMap((item, index, { length }) => {
        if (source.isWhole && item.isParent && !children.has(item.id)) return [];
        const isExpanded = item.isParent && children.get(item.id)?.length !== 0 ? opened.has(item.id) : undefined;
        return [
          { key: rowKey(item), item, depth, position: index + 1, siblings: length, isExpanded },
          ...(isExpanded ? under(item.id, depth + 1) : []),
        ];
      });
    return under('', 0);
  }, [children, opened, source.isWhole]);
  const cursor = rows.find(({ key }) => key === cursorKey) ?? rows.find(({ item }) => isSelected(item)) ?? rows[0];
  const setExpanded: Tree['setExpanded'] = (id, isExpanded) =>
    setToggled((before) => new Map([...before, [id, isExpanded]]));

  const findByTyping = (character: string, time: number, index: number): TreeRow | undefined => {
    const text = (time - typed.current.time < TYPING_PAUSE ? typed.current.text : '') + character.toLowerCase();
    typed.current = { text, time };
    const start = text.length === 1 ? index + 1 : index;
    return [...rows.slice(start), ...rows.slice(0, start)].find(({ item }) => item.name.toLowerCase().startsWith(text));
  };

  const handleKey: Tree['handleKey'] = (event) => {
    if (!cursor || event.ctrlKey || event.metaKey || event.altKey || isComposing(event.nativeEvent)) return false;
    const index = rows.indexOf(cursor);
    const { item, isExpanded, depth } = cursor;
    const moves: Record<string, () => TreeRow | void> = {
      ArrowDown: () => rows[index + 1],
      ArrowUp: () => rows[index - 1],
      Home: () => rows[0],
      End: () => rows.at(-1),
      ArrowRight: () =>
        isExpanded === false
          ? setExpanded(item.id, true)
          : isExpanded && rows[index + 1]?.depth === depth + 1
            ? rows[index + 1]
            : undefined,
      ArrowLeft: () =>
        isExpanded ? setExpanded(item.id, false) : rows.slice(0, index).findLast((row) => row.depth < depth),
    };
    const move =
      moves[event.key] ?? (event.key.length === 1 ? () => findByTyping(event.key, event.timeStamp, index) : undefined);
    const target = move?.();
    if (target) setCursorKey(target.key);
    return move !== undefined;
  };

  return { ...state, rows, cursor, moveTo: (item) => setCursorKey(rowKey(item)), setExpanded, handleKey };
}
