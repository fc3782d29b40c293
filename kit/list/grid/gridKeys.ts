import type { GridApi } from 'ag-grid-community';
import type { Row } from '@contract/api/json';
import type { Command } from '../../commands/commandRegistry';
import { isTyping } from '../../commands/CommandScope';
import type { Translate } from '../../text/useText';
import { MOST_TICKED } from '../data/allMatches';
import { ROW_HEIGHT } from './gridTheme';
import type { Cursor } from './useCursor';
import type { List } from '../useList';

const CONTROLS = 'a, button:not([data-secondary]), input';

/** The grid moves its own cursor. Every other key is left to the commands. */
export function isLeftToCommands({ event }: { event: KeyboardEvent }): boolean {
  return (
    isTyping(event) ||
    !/^(Arrow|Page|Home$|End$)/.test(event.key) ||
    (event.shiftKey && /^Arrow(Up|Down)/.test(event.key))
  );
}

function focusedCell({ target }: KeyboardEvent): HTMLElement | undefined {
  return target instanceof HTMLElement && target.matches('[role="gridcell"], [role="columnheader"]')
    ? target
    : undefined;
}

/** Uses the control in the focused cell. A cell without one, and the tick cell, open the row. */
function activateFocusedCell(): void {
  const cell = document.activeElement;
  const isTickCell = cell?.matches('[role="gridcell"]:has(input[type="checkbox"])');
  const own = isTickCell ? undefined : [...(cell?.querySelectorAll<HTMLElement>(CONTROLS) ?? [])].at(-1);
  const rowIndex = cell?.closest('[row-index]')?.getAttribute('row-index');
  const ofRow = cell
    ?.closest('.ag-root')
    ?.querySelector<HTMLElement>(`[row-index="${rowIndex}"] .names-row :is(a, button)`);
  (own ?? ofRow)?.click();
}

export function moveCursor(grid: GridApi<Row> | undefined, list: List, cursor: Cursor, step: number): Row | undefined {
  if (!grid || grid.isDestroyed()) return undefined;
  const from = cursor.row
    ? list.rows.indexOf(cursor.row) + step
    : Math.round(grid.getVerticalPixelRange().top / ROW_HEIGHT);
  const index = Math.max(0, Math.min(list.rows.length - 1, from));
  const column =
    (cursor.field && grid.getColumn(cursor.field)?.getColId()) ||
    list.columns.find(({ isVisible }) => isVisible)?.field;
  if (!column || !list.rows[index]) return undefined;
  grid.ensureIndexVisible(index);
  grid.setFocusedCell(index, column);
  cursor.moveTo(list.rows[index], column);
  return list.rows[index];
}

/** Undefined when the page holds every match. */
export function tickAllCommand({ listing: { count = 0 }, rows, tickAll }: List, t: Translate): Command | undefined {
  if (count <= rows.length) return undefined;
  const blocked = count > MOST_TICKED ? t('list.tooManyToTick', { max: MOST_TICKED }) : undefined;
  return { id: 'tickAll', title: t('list.tickAll', { count }), blocked, run: tickAll };
}

export function gridCommands(grid: GridApi<Row> | undefined, list: List, cursor: Cursor, t: Translate): Command[] {
  const { selection, rows } = list;
  const extend = (step: number): void =>
    list.setTicked(
      [cursor.row, moveCursor(grid, list, cursor, step)].filter((row) => row !== undefined),
      true,
    );
  const moves: Command[] = [
    { id: 'down', title: t('list.nextRow'), keys: 'j', run: () => void moveCursor(grid, list, cursor, 1) },
    { id: 'up', title: t('list.previousRow'), keys: 'k', run: () => void moveCursor(grid, list, cursor, -1) },
    {
      id: 'open',
      title: t('list.openRow'),
      keys: 'enter',
      accepts: (event) => !event.repeat && focusedCell(event) !== undefined,
      run: activateFocusedCell,
    },
  ];
  const ticks: Command[] = [
    {
      id: 'tick',
      title: t('list.tickCursor'),
      keys: 'x',
      run: () => cursor.row && list.setTicked([cursor.row], !list.isTicked(cursor.row)),
    },
    { id: 'extendDown', title: t('list.extendDown'), keys: 'shift+j,shift+arrowdown', run: () => extend(1) },
    { id: 'extendUp', title: t('list.extendUp'), keys: 'shift+k,shift+arrowup', run: () => extend(-1) },
  ];
  const tickAll = tickAllCommand(list, t);
  const isPageTicked = tickAll !== undefined && rows.every(list.isTicked);
  const key = { keys: 'mod+a', accepts: (event: KeyboardEvent) => !isTyping(event) };
  const selections: Command[] = [
    ...(isPageTicked
      ? []
      : [{ id: 'tickPage', title: t('list.tickPage'), ...key, run: () => list.setTicked(rows, true) }]),
    ...(tickAll ? [{ ...tickAll, ...(isPageTicked && key) }] : []),
    ...(selection.size > 0
      ? [{ id: 'untick', title: t('list.clearSelection'), keys: 'escape', run: list.clearSelection }]
      : []),
  ];
  const keysOnly = [...moves, ...(list.isSelectable ? ticks : [])].map((command) => ({ ...command, keysOnly: true }));
  return [...keysOnly, ...(list.isSelectable ? selections : [])];
}
