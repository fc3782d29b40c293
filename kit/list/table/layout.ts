import type { TableColumn } from './model';

export const ROW_HEIGHT = 36;
/** With the line under it. */
export const HEADER_HEIGHT = 37;
export const CELL_PADDING = 10;

export const TICK_COLUMN = '#tick';
export const FOLD_COLUMN = '#expand';
export const ACTIONS_COLUMN = '#actions';

/** One column as it is drawn. The plain table and the grid both go by these, so that nothing moves between them. */
export interface Lane {
  id: string;
  pinned: 'left' | 'right' | null;
  /** Absent where it is found from the cells. */
  fixedWidth?: number;
  className?: string;
}

export type SizedLane = Lane & { width: number };

interface LaneOptions {
  isSelectable: boolean;
  canUnfold: boolean;
  hasActions: boolean;
  isPhone: boolean;
}

export function lanesOf(columns: readonly TableColumn[], options: LaneOptions): Lane[] {
  const { isSelectable, canUnfold, hasActions, isPhone } = options;
  const values = columns
    .filter(({ isVisible }) => isVisible)
    .map(({ field, isPinned, chosenWidth, namesRow }): Lane => ({
      id: field,
      pinned: isPinned && !isPhone ? 'left' : null,
      fixedWidth: chosenWidth,
      className: namesRow ? 'names-row' : undefined,
    }));
  const pinnedValues = values.filter((lane) => lane.pinned);
  const pinned = pinnedValues.length > 0 ? 'left' : null;
  const tick: Lane = { id: TICK_COLUMN, pinned, fixedWidth: 38, className: 'tight' };
  const fold: Lane = { id: FOLD_COLUMN, pinned, fixedWidth: 32, className: 'tight expander' };
  // Pinned on a phone, it would cut the neighbouring value short with no sign of it.
  const actions: Lane = { id: ACTIONS_COLUMN, pinned: isPhone ? null : 'right', className: 'tight actions' };
  return [
    ...(isSelectable ? [tick] : []),
    ...(canUnfold ? [fold] : []),
    ...pinnedValues,
    ...values.filter((lane) => !lane.pinned),
    ...(hasActions ? [actions] : []),
  ];
}
