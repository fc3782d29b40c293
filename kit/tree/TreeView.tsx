import { Button, makeStyles, mergeClasses, type PositioningVirtualElement, tokens } from '@fluentui/react-components';
import { ArrowClockwiseRegular } from '@fluentui/react-icons/svg/arrow-clockwise';
import { ChevronDownRegular } from '@fluentui/react-icons/svg/chevron-down';
import { ChevronRightRegular } from '@fluentui/react-icons/svg/chevron-right';
import { MoreHorizontalRegular } from '@fluentui/react-icons/svg/more-horizontal';
import {
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
  type RefObject,
  useContext,
  useEffect,
  useId,
  useState,
} from 'react';
import type { TreeItem } from '@contract/api/tree';
import { CommandButton, CommandMenu, PopupMenu } from '../commands/CommandControls';
import type { Command } from '../commands/commandRegistry';
import { CommandScope } from '../commands/CommandScope';
import { useText } from '../text/useText';
import { TRUNCATE } from '../ui/layout';
import { LoadFailure, Loading, Placeholder } from '../ui/Placeholder';
import { SideToggleContext } from '../ui/SplitView';
import { TickBox } from './TickBox';
import { useDragging } from './useDragging';
import type { Tree, TreeRow } from './useTree';

const ROW_HEIGHT = 30;
const SPARE_ROWS = 10;

const useStyles = makeStyles({
  header: { display: 'flex', alignItems: 'center', height: '32px', marginBottom: '6px' },
  title: {
    ...TRUNCATE,
    flex: 1,
    color: tokens.colorNeutralForeground3,
    fontSize: '13px',
    fontWeight: tokens.fontWeightMedium,
  },
  tree: {
    flex: 1,
    minHeight: 0,
    overflowY: 'auto',
    outlineStyle: 'none',
    ':focus-visible [data-cursor="true"]': {
      outline: `2px solid ${tokens.colorCompoundBrandStroke}`,
      outlineOffset: '-2px',
    },
  },
  canvas: { position: 'relative' },
  row: {
    position: 'absolute',
    left: 0,
    right: 0,
    display: 'flex',
    alignItems: 'center',
    gap: '2px',
    height: `${ROW_HEIGHT}px`,
    paddingRight: '8px',
    borderRadius: tokens.borderRadiusMedium,
    cursor: 'pointer',
    ':hover': { backgroundColor: tokens.colorSubtleBackgroundHover },
  },
  selected: {
    backgroundColor: tokens.colorBrandBackground2,
    fontWeight: tokens.fontWeightSemibold,
    ':hover': { backgroundColor: tokens.colorBrandBackground2 },
  },
  dropTarget: { outline: `2px dashed ${tokens.colorCompoundBrandStroke}`, outlineOffset: '-2px' },
  twisty: {
    flexShrink: 0,
    display: 'grid',
    placeItems: 'center',
    width: '22px',
    height: '100%',
    color: tokens.colorNeutralForeground3,
  },
  name: { ...TRUNCATE, flex: 1 },
  quiet: {
    color: tokens.colorNeutralForeground3,
    fontSize: tokens.fontSizeBase200,
    fontWeight: tokens.fontWeightRegular,
  },
});

interface TreeViewProps {
  title: string;
  tree: Tree;
  elementRef: RefObject<HTMLDivElement | null>;
  isSelected: (item: TreeItem) => boolean;
  /** Without an item when the selected one is chosen again. */
  onSelect: (item: TreeItem | undefined) => void;
  /** Gives each item a tick box, which choosing the item toggles. Undefined for one that cannot be ticked. */
  tickOf?: (item: TreeItem) => boolean | 'mixed' | undefined;
  /** What can be done with the item under the cursor. */
  commands?: readonly Command[];
  /** Replaces an item's name, while it is being edited. */
  renderEditor?: (item: TreeItem) => ReactNode;
  /** Lets an item be dragged onto another. */
  onMove?: (item: TreeItem, target: TreeItem) => void;
}

function RowLabel({ item }: { item: TreeItem }): ReactNode {
  const styles = useStyles();
  // The API puts a branch's count into its name.
  const [, name = item.name, count] =
    (item.meta.type === 'asset' ? undefined : /^(.*) \((\d+)\)$/s.exec(item.name)) ?? [];
  return (
    <>
      <span className={styles.name} title={item.title}>
        {name}
      </span>{' '}
      <span className={styles.quiet}>{count}</span>
    </>
  );
}

/** Only the rows in view are rendered, so a node with thousands of children costs no more than one with few. */
export function TreeView({
  title,
  tree,
  elementRef,
  isSelected,
  onSelect,
  tickOf,
  commands = [],
  renderEditor,
  onMove,
}: TreeViewProps): ReactNode {
  const styles = useStyles();
  const t = useText();
  const id = useId();
  const sideToggle = useContext(SideToggleContext);
  const [scrollTop, setScrollTop] = useState(0);
  const [menuTarget, setMenuTarget] = useState<PositioningVirtualElement>();
  const dragging = useDragging(tree, onMove);
  const { rows, cursor } = tree;
  const cursorIndex = cursor ? rows.indexOf(cursor) : -1;
  useEffect(() => {
    const box = elementRef.current;
    const top = cursorIndex * ROW_HEIGHT;
    box?.scrollTo({ top: Math.min(top, Math.max(box.scrollTop, top + ROW_HEIGHT - box.clientHeight)) });
  }, [cursorIndex, elementRef]);

  const select = ({ item }: TreeRow): void => onSelect(isSelected(item) ? undefined : item);
  const openMenu = (event: MouseEvent): void => {
    if (commands.length === 0) return;
    event.preventDefault();
    const row =
      (event.target as Element).closest('[role="treeitem"]') ?? document.getElementById(`${id}-${cursorIndex}`);
    const box = row?.getBoundingClientRect() ?? new DOMRect();
    setMenuTarget({ getBoundingClientRect: () => new DOMRect(box.left + 32, box.top, 0, box.height) });
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const command = commands.find(({ keys }) => keys === event.key.toLowerCase());
    const isChoosing = event.key === 'Enter' || (tickOf && event.key === ' ');
    if (isChoosing && cursor && !event.ctrlKey && !event.metaKey) select(cursor);
    else if (event.key === 'Escape') elementRef.current?.blur();
    else if (command) command.run();
    else if (!tree.handleKey(event)) return;
    event.preventDefault();
    event.stopPropagation();
  };

  const refresh: Command = {
    id: 'refreshTree',
    title: t('tree.refresh'),
    icon: <ArrowClockwiseRegular />,
    run: tree.refresh,
  };
  const focus: Command = { id: 'focusTree', title: t('tree.focus'), keys: 't', run: () => elementRef.current?.focus() };
  const first = Math.max(0, Math.floor(scrollTop / ROW_HEIGHT) - SPARE_ROWS);
  const last = first + Math.ceil(window.innerHeight / ROW_HEIGHT) + 2 * SPARE_ROWS;
  return (
    <>
      {/* The item's keys count inside the tree alone, where this component takes them itself. */}
      <CommandScope
        title={cursor ? t('pair', { name: title, value: cursor.item.meta.data?.value ?? cursor.item.name }) : title}
        rank="page"
        commands={[...commands.map((command) => ({ ...command, keys: undefined })), focus, refresh]}
      />
      <div className={styles.header}>
        <span className={styles.title}>{title}</span>
        {commands.length > 0 && (
          <CommandMenu commands={commands}>
            <Button appearance="subtle" icon={<MoreHorizontalRegular />} aria-label={t('tree.menu')} />
          </CommandMenu>
        )}
        <CommandButton command={refresh} appearance="subtle" iconOnly />
        {sideToggle}
      </div>
      {rows.length === 0 &&
        (tree.isLoading ? (
          <Loading />
        ) : tree.error ? (
          <LoadFailure error={tree.error} onRetry={tree.refresh} />
        ) : (
          <Placeholder title={t('list.empty')} />
        ))}
      <div
        ref={elementRef}
        role="tree"
        hidden={rows.length === 0}
        tabIndex={0}
        aria-label={title}
        aria-activedescendant={cursor && `${id}-${cursorIndex}`}
        className={styles.tree}
        onKeyDown={onKeyDown}
        onContextMenu={openMenu}
        onScroll={({ currentTarget }) => setScrollTop(currentTarget.scrollTop)}
      >
        <div role="none" className={styles.canvas} style={{ height: rows.length * ROW_HEIGHT }}>
          {rows.map((row, index) => {
            if (row !== cursor && (index < first || index > last)) return null;
            const { item, isExpanded } = row;
            const editor = renderEditor?.(item);
            const tick = tickOf?.(item);
            const onClick = ({ target }: MouseEvent): void => {
              tree.moveTo(item);
              if (isExpanded !== undefined && (target as Element).closest('[data-twisty]'))
                tree.setExpanded(item.id, !isExpanded);
              else if (!editor) select(row);
            };
            return (
              // eslint-disable-next-line jsx-a11y/click-events-have-key-events, jsx-a11y/interactive-supports-focus -- the tree holds focus and takes the keys for its items
              <div
                key={row.key}
                id={`${id}-${index}`}
                role="treeitem"
                aria-level={row.depth + 1}
                aria-posinset={row.position}
                aria-setsize={row.siblings}
                aria-expanded={isExpanded}
                aria-selected={tickOf ? undefined : isSelected(item)}
                aria-checked={tickOf && (tick ?? false)}
                aria-disabled={tickOf && tick === undefined}
                data-cursor={row === cursor}
                className={mergeClasses(
                  styles.row,
                  isSelected(item) && styles.selected,
                  row.key === dragging.targetKey && styles.dropTarget,
                )}
                style={{ top: index * ROW_HEIGHT, paddingLeft: row.depth * 14 }}
                onClick={onClick}
                onContextMenu={() => tree.moveTo(item)}
                {...(!editor && dragging.propsOf(row))}
              >
                <span data-twisty className={styles.twisty}>
                  {isExpanded === undefined ? null : isExpanded ? <ChevronDownRegular /> : <ChevronRightRegular />}
                </span>
                {tickOf && <TickBox tick={tick} />}
                {editor || <RowLabel item={item} />}
              </div>
            );
          })}
        </div>
      </div>
      {menuTarget && (
        <PopupMenu
          groups={[commands]}
          target={menuTarget}
          onClose={() => {
            setMenuTarget(undefined);
            elementRef.current?.focus();
          }}
        />
      )}
    </>
  );
}
