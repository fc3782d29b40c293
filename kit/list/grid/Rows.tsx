import { makeStyles, type PositioningVirtualElement } from '@fluentui/react-components';
import { PanelRightRegular } from '@fluentui/react-icons/svg/panel-right';
import type { GridApi } from 'ag-grid-community';
import { type MouseEvent, type ReactNode, type RefObject, useImperativeHandle, useState } from 'react';
import { nameOf } from '@contract/endpoints';
import type { Row } from '@contract/api/json';
import { PopupMenu } from '../../commands/CommandControls';
import type { Command } from '../../commands/commandRegistry';
import { CommandScope } from '../../commands/CommandScope';
import { useTools } from '../../ui/useTools';
import { cellCommands } from './cellCommands';
import { Grid } from './Grid';
import { gridCommands, moveCursor } from './gridKeys';
import { Peek } from '../parts/Peek';
import { useCursor } from './useCursor';
import type { List } from '../useList';

const useStyles = makeStyles({
  root: { position: 'relative', flex: 1, display: 'flex' },
  rows: { position: 'relative', flex: 1, minWidth: 0 },
});

const isOnCellOrNothing = ({ target }: KeyboardEvent): boolean =>
  target instanceof Element && target.matches('[role="gridcell"], [tabindex="-1"]:not(button, input), body');

interface RowsProps {
  list: List;
  /** Those of the list as a whole. */
  commands: readonly Command[];
  /** Gives the keyboard to the rows. */
  focusRef: RefObject<(() => void) | null>;
  /** Lies over the grid. */
  children: ReactNode;
}

/** The grid with its cursor, and all that follows the cursor. */
export function Rows({ list, commands, focusRef, children }: RowsProps): ReactNode {
  const styles = useStyles();
  const tools = useTools();
  const { t } = tools;
  const cursor = useCursor(list);
  const [grid, setGrid] = useState<GridApi<Row>>();
  const [isPeeking, setPeeking] = useState(false);
  const [menuAt, setMenuAt] = useState<PositioningVirtualElement>();
  const { selection, source } = list;
  const focusRows = (): void => void moveCursor(grid, list, cursor, 0);
  useImperativeHandle(focusRef, () => focusRows);

  // The ticked rows if there are any, else the row under the cursor.
  const targets = selection.size > 0 ? list.listing.ticked : cursor.row ? [cursor.row] : [];
  const targetTitle =
    selection.size > 0
      ? t('list.selected', { count: selection.size })
      : cursor.row
        ? nameOf(source.resource, cursor.row)
        : t('list.rows');
  const rowCommands = list.commandsFor(targets, 'many', 'one');
  const togglePeek = (): void => {
    setPeeking(!isPeeking);
    focusRows();
  };
  const peek: Command = {
    id: 'peek',
    title: t('list.peek'),
    icon: <PanelRightRegular />,
    keys: 'space',
    accepts: isOnCellOrNothing,
    run: togglePeek,
  };
  const closePeek: Command = {
    id: 'closePeek',
    title: t('list.closePeek'),
    keys: 'escape',
    keysOnly: true,
    run: togglePeek,
  };
  const ofCell = [peek, ...cellCommands(list, cursor, tools)];
  const keys = gridCommands(grid, list, cursor, t).filter((command) => !isPeeking || command.keys !== 'escape');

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
    focusRows();
  };

  return (
    <div className={styles.root}>
      <CommandScope title={targetTitle} rank={targets.length > 0 ? 'selection' : 'part'} commands={rowCommands} />
      <CommandScope
        title={t('list.title')}
        rank="part"
        commands={[...commands, ...(isPeeking ? [closePeek] : []), ...keys, ...ofCell]}
      />
      <div className={styles.rows} aria-busy={list.isBusy || !grid} onContextMenu={openMenu}>
        {list.fields && <Grid list={list} cursor={cursor} onReady={setGrid} />}
        {children}
      </div>
      {isPeeking && <Peek list={list} row={cursor.row} onClose={togglePeek} />}
      {menuAt && <PopupMenu groups={[ofCell, rowCommands]} target={menuAt} label={targetTitle} onClose={closeMenu} />}
    </div>
  );
}
