import type { PositioningVirtualElement } from '@fluentui/react-components';
import { PanelRightRegular } from '@fluentui/react-icons/svg/panel-right';
import { type ReactNode, useState } from 'react';
import { useAppSelector } from '@store/hooks';
import { selectCursor, selectTickedKeys } from '@store/tables';
import { PopupMenu } from '../../commands/CommandControls';
import type { Command } from '../../commands/commandRegistry';
import { CommandScope } from '../../commands/CommandScope';
import { useTools } from '../../ui/useTools';
import { type CellAt, copyCommands } from './copyCommands';
import type { CursorControl } from './cursor';
import { cursorCommands, tickCommands } from './keys';
import { useContent, useShape } from './model';
import { Peek } from './Peek';
import { useTickedRows, useTicking } from './ticks';

const isOnCellOrNothing = ({ target }: KeyboardEvent): boolean =>
  target instanceof Element && target.matches('[role="gridcell"], [tabindex="-1"]:not(button, input), body');

export interface AtCursorProps {
  /** Those of the list as a whole. */
  commands: readonly Command[];
  isSelectable: boolean;
  tickAll: Command | undefined;
  cursor: CursorControl;
  /** Where the rows were clicked with the right button, while that menu is open. */
  menuAt: PositioningVirtualElement | undefined;
  onMenuClose: () => void;
  cellCommands?(cell: CellAt | undefined): readonly Command[];
}

/** All that follows the cursor and the ticks: the commands, the preview and the context menu. */
export function AtCursor(props: AtCursorProps): ReactNode {
  const { cursor, menuAt, tickAll } = props;
  const shape = useShape();
  const content = useContent();
  const tools = useTools();
  const { t } = tools;
  const { rows } = content;
  const place = useAppSelector((state) => selectCursor(state, shape.table));
  const tickedKeys = useAppSelector((state) => selectTickedKeys(state, shape.table));
  const ticked = useTickedRows(shape, rows);
  const ticking = useTicking(shape);
  const [isPeeking, setPeeking] = useState(false);

  const row = rows.find((each) => shape.keyOf(each) === place.row);
  const column = shape.columns.find(({ field, isVisible }) => isVisible && field === place.field);
  const cell = row !== undefined && column ? { row, column } : undefined;
  const hasTicks = ticked.length > 0;
  const targets = hasTicks ? ticked : row === undefined ? [] : [row];
  const rowTitle = row === undefined ? t('list.rows') : shape.nameOf(row);
  const targetTitle = hasTicks ? t('list.selected', { count: ticked.length }) : rowTitle;
  const rowCommands = content.commandsFor?.(targets, 'all') ?? [];

  const togglePeek = (): void => {
    setPeeking(!isPeeking);
    cursor.move(0);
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
  const ofCell = [peek, ...(props.cellCommands?.(cell) ?? []), ...copyCommands(cell, targets, shape.columns, tools)];
  const isTicked = (each: unknown): boolean => tickedKeys.has(shape.keyOf(each));
  const ofTicks = props.isSelectable
    ? tickCommands({ ...ticking, rows, row, isTicked, hasTicks, tickAll }, cursor, t)
    : [];
  const keys = [...cursorCommands(cursor, t), ...ofTicks].filter((command) => !isPeeking || command.keys !== 'escape');

  return (
    <>
      <CommandScope title={targetTitle} rank={targets.length > 0 ? 'selection' : 'part'} commands={rowCommands} />
      <CommandScope
        title={t('list.title')}
        rank="part"
        commands={[...props.commands, ...(isPeeking ? [closePeek] : []), ...keys, ...ofCell]}
      />
      {isPeeking && <Peek row={row} onClose={togglePeek} />}
      {menuAt && (
        <PopupMenu label={targetTitle} target={menuAt} groups={[ofCell, rowCommands]} onClose={props.onMenuClose} />
      )}
    </>
  );
}
