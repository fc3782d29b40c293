import { makeStyles, type PositioningVirtualElement, ProgressBar } from '@fluentui/react-components';
import { type MouseEvent, type ReactNode, type Ref, useImperativeHandle, useRef, useState } from 'react';
import type { Command } from '../../commands/commandRegistry';
import { useText } from '../../text/useText';
import type { Arrange } from '../columns/arrangement';
import type { Scrolling } from '../grid/useScrolling';
import { AtCursor } from './AtCursor';
import type { CellAt } from './copyCommands';
import { useCursorControl } from './cursor';
import { HEADER_HEIGHT } from './layout';
import { ContentContext, ShapeContext, type Surface, type TableContent, type TableShape } from './model';
import { Rows } from './Rows';
import { SelectionBar } from './SelectionBar';

/** Ticked rows are held in the tab's memory. An export has no such limit. */
export const MOST_TICKED = 20_000;

const useStyles = makeStyles({
  root: { position: 'relative', flex: 1, display: 'flex' },
  rows: { position: 'relative', flex: 1, minWidth: 0 },
  cover: { position: 'absolute', inset: `${HEADER_HEIGHT}px 0 16px`, display: 'flex' },
  // Fades in late, so that a quick refetch shows nothing.
  progress: {
    position: 'absolute',
    zIndex: 3,
    top: `${HEADER_HEIGHT - 2}px`,
    animationName: { '0%, 99%': { opacity: 0 }, '100%': { opacity: 1 } },
    animationDuration: '300ms',
  },
});

export interface TableHandle {
  /** Gives the keyboard to the rows. */
  focus: () => void;
}

interface TableProps<Item> {
  shape: TableShape<Item>;
  content: TableContent<Item>;
  /** Of the matches on every page. */
  count: number;
  /** False until the first answer, since the columns are sized by their cells. */
  isReady: boolean;
  isFetching: boolean;
  /** Something else that it shows is still on its way. */
  isBusy?: boolean;
  isSelectable: boolean;
  hasActions: boolean;
  /** Those of the list as a whole. */
  commands: readonly Command[];
  cellCommands?(cell: CellAt<Item> | undefined): readonly Command[];
  /** Ticks the matches on every page. */
  onTickAll: () => void;
  onArrange: Arrange;
  scrolling?: Scrolling;
  /** Says why there are no rows. */
  placeholder: ReactNode;
  ref?: Ref<TableHandle>;
}

/** The one table. It knows nothing of where its rows come from. */
export function Table<Item>(props: TableProps<Item>): ReactNode {
  const { shape, content, count, isReady, isFetching, isSelectable, ref } = props;
  const styles = useStyles();
  const t = useText();
  const surface = useRef<Surface>(null);
  const cursor = useCursorControl(shape, isReady ? content.rows : undefined, surface);
  const [menuAt, setMenuAt] = useState<PositioningVirtualElement>();
  useImperativeHandle(ref, () => ({ focus: () => void cursor.move(0) }));

  const tickAll: Command | undefined =
    count > content.rows.length
      ? {
          id: 'tickAll',
          title: t('list.tickAll', { count }),
          blocked: count > MOST_TICKED ? t('list.tooManyToTick', { max: MOST_TICKED }) : undefined,
          run: props.onTickAll,
        }
      : undefined;
  const openMenu = (event: MouseEvent): void => {
    const cell = event.target instanceof Element ? event.target.closest<HTMLElement>('[role="gridcell"]') : null;
    // A link keeps the browser's own menu.
    if (!cell || (event.target as Element).closest('a')) return;
    event.preventDefault();
    cell.focus();
    const box = new DOMRect(event.clientX, event.clientY);
    setMenuAt({ getBoundingClientRect: () => box });
  };
  const closeMenu = (): void => {
    setMenuAt(undefined);
    cursor.move(0);
  };

  return (
    <ShapeContext value={shape}>
      <ContentContext value={content}>
        <div className={styles.root}>
          <div className={styles.rows} aria-busy={!isReady || isFetching || props.isBusy} onContextMenu={openMenu}>
            {isReady && (
              <Rows
                ref={surface}
                isSelectable={isSelectable}
                hasActions={props.hasActions}
                cursor={cursor}
                scrolling={props.scrolling}
                onArrange={props.onArrange}
              />
            )}
            {isReady && isFetching && <ProgressBar className={styles.progress} aria-label={t('loading')} />}
            {(!isReady || content.rows.length === 0) && <div className={styles.cover}>{props.placeholder}</div>}
          </div>
          <AtCursor
            commands={props.commands}
            cellCommands={(cell) => props.cellCommands?.(cell as CellAt<Item> | undefined) ?? []}
            isSelectable={isSelectable}
            tickAll={tickAll}
            cursor={cursor}
            menuAt={menuAt}
            onMenuClose={closeMenu}
          />
        </div>
        <SelectionBar count={count} tickAll={tickAll} />
      </ContentContext>
    </ShapeContext>
  );
}
