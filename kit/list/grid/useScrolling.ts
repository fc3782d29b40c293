import type { GridApi } from 'ag-grid-community';
import { useRef } from 'react';
import { CONTINUOUS_PAGE_SIZE } from '@store/continuous';
import { ROW_HEIGHT } from '../table/layout';
import { rowIdOf, useContent, useShape } from '../table/model';

/** Under a page, so that reading on at one end never calls for reading back at the other. */
const MARGIN = 0.9 * CONTINUOUS_PAGE_SIZE;

/** For a list that reads on as it is scrolled. */
export interface Scrolling {
  /** Changes when the rows are of another search. */
  matches: string;
  isAtStart: boolean;
  /** Each is absent while there is nothing more, or a read is under way. */
  readBack?: () => void;
  readOn?: () => void;
}

interface ScrollHandlers {
  onScroll: () => void;
  onNewRows: (grid: GridApi<unknown>) => void;
}

/** Asks for more when an end comes near, and keeps the rows in sight where they are when pages come and go. */
export function useScrolling(scrolling: Scrolling | undefined, viewport: () => Element | undefined): ScrollHandlers {
  const shape = useShape();
  const { rows } = useContent();
  const shown = useRef({ rows, matches: scrolling?.matches });
  const onScroll: ScrollHandlers['onScroll'] = () => {
    const element = viewport();
    if (!scrolling || !element?.clientHeight || shown.current.rows !== rows) return;
    const middle = (element.scrollTop + element.clientHeight / 2) / ROW_HEIGHT;
    if (middle < MARGIN && scrolling.readBack) scrolling.readBack();
    else if (middle > rows.length - MARGIN) scrolling.readOn?.();
  };
  const onNewRows: ScrollHandlers['onNewRows'] = (grid) => {
    const before = shown.current;
    shown.current = { rows, matches: scrolling?.matches };
    const element = viewport();
    if (!scrolling || !element || before.rows === rows) return;
    const top = element.scrollTop;
    const index = Math.min(Math.floor(top / ROW_HEIGHT), before.rows.length - 1);
    const anchor = before.matches === scrolling.matches ? before.rows[index] : undefined;
    const moved = anchor === undefined ? undefined : grid.getRowNode(rowIdOf(shape, anchor))?.rowIndex;
    // At the very top, rows that have just been logged are meant to come into sight.
    if (top > 0 || !scrolling.isAtStart || (moved ?? 0) >= MARGIN)
      element.scrollTop = typeof moved === 'number' ? top + (moved - index) * ROW_HEIGHT : 0;
    onScroll();
  };
  return { onScroll, onNewRows };
}
