import type { Command } from '../../commands/commandRegistry';
import { isTyping } from '../../commands/CommandScope';
import type { Translate } from '../../text/useText';
import type { CursorControl } from './cursor';
import type { Ticking } from './ticks';

const CONTROLS = 'a, button:not([data-secondary]), input';

/** The table moves its own cursor by arrows and the like. Every other key is left to the commands. */
export function isLeftToCommands({ event }: { event: KeyboardEvent }): boolean {
  return (
    isTyping(event) ||
    !/^(Arrow|Page|Home$|End$)/.test(event.key) ||
    (event.shiftKey && /^Arrow(Up|Down)/.test(event.key))
  );
}

const isOnCell = ({ target }: KeyboardEvent): boolean =>
  target instanceof HTMLElement && target.matches('[role="gridcell"], [role="columnheader"]');

/** Uses the control in the focused cell. A cell without one, and the tick cell, open the row. */
function activateFocusedCell(): void {
  const cell = document.activeElement;
  const isTickCell = cell?.matches('[role="gridcell"][col-id="#tick"]');
  const own = isTickCell ? undefined : [...(cell?.querySelectorAll<HTMLElement>(CONTROLS) ?? [])].at(-1);
  const ofRow = cell?.closest('[row-index]')?.querySelector<HTMLElement>('.names-row :is(a, button)');
  (own ?? ofRow)?.click();
}

export function cursorCommands(cursor: CursorControl, t: Translate): Command[] {
  return [
    { id: 'down', title: t('list.nextRow'), keys: 'j', keysOnly: true, run: () => void cursor.move(1) },
    { id: 'up', title: t('list.previousRow'), keys: 'k', keysOnly: true, run: () => void cursor.move(-1) },
    {
      id: 'open',
      title: t('list.openRow'),
      keys: 'enter',
      keysOnly: true,
      accepts: (event) => !event.repeat && isOnCell(event),
      run: activateFocusedCell,
    },
  ];
}

interface TickState extends Ticking<unknown> {
  rows: readonly unknown[];
  /** The row under the cursor. */
  row: unknown;
  isTicked: (row: unknown) => boolean;
  hasTicks: boolean;
  /** Ticks the matches on every page. Absent when this page holds them all. */
  tickAll: Command | undefined;
}

export function tickCommands(state: TickState, cursor: CursorControl, t: Translate): Command[] {
  const { rows, row, isTicked, setTicked, tickAll } = state;
  const extend = (step: number): void =>
    setTicked(
      [row, cursor.move(step)].filter((each) => each !== undefined),
      true,
    );
  const byKey: Command[] = [
    { id: 'tick', title: t('list.tickCursor'), keys: 'x', run: () => row && setTicked([row], !isTicked(row)) },
    { id: 'extendDown', title: t('list.extendDown'), keys: 'shift+j,shift+arrowdown', run: () => extend(1) },
    { id: 'extendUp', title: t('list.extendUp'), keys: 'shift+k,shift+arrowup', run: () => extend(-1) },
  ];
  const isPageTicked = tickAll !== undefined && rows.every(isTicked);
  const key = { keys: 'mod+a', accepts: (event: KeyboardEvent) => !isTyping(event) };
  return [
    ...byKey.map((command) => ({ ...command, keysOnly: true })),
    ...(isPageTicked ? [] : [{ id: 'tickPage', title: t('list.tickPage'), ...key, run: () => setTicked(rows, true) }]),
    ...(tickAll ? [{ ...tickAll, ...(isPageTicked && key) }] : []),
    ...(state.hasTicks ? [{ id: 'untick', title: t('list.clearSelection'), keys: 'escape', run: state.clear }] : []),
  ];
}
