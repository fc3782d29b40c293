import type { BodyScrollEvent, GridApi } from 'ag-grid-community';
import { type RefObject, useRef } from 'react';
import { keyOf } from '@contract/endpoints';
import type { Row } from '@contract/api/json';
import { ROW_HEIGHT } from '../grid/gridTheme';
import type { List } from '../useList';
import { WINDOW_ROWS, WINDOW_STEP } from '../views/view';

/** Under half of what a slide leaves of the window, or one slide would call for the opposite one. */
const MARGIN = 0.9 * WINDOW_STEP;

interface SlidingWindow {
  onScroll: (event: Pick<BodyScrollEvent<Row>, 'api'>) => void;
  onNewRows: (grid: GridApi<Row>) => void;
}

/** Continuous scrolling holds one window of rows. It slides when an end comes near, and the rows in sight stay put. */
export function useSlidingWindow(list: List, root: RefObject<HTMLElement | null>): SlidingWindow {
  const { rows, view, page, source, listing } = list;
  const matches = JSON.stringify(listing.matches);
  const shown = useRef({ rows, matches });
  const onScroll: SlidingWindow['onScroll'] = ({ api }) => {
    if (!list.isContinuous || !page.isCurrent || shown.current.rows !== rows) return;
    const hasMore = (view.page - 1) * WINDOW_STEP + WINDOW_ROWS < (page.data?.count ?? 0);
    const { top, bottom } = api.getVerticalPixelRange();
    const middle = (top + bottom) / 2 / ROW_HEIGHT;
    if (hasMore && middle > rows.length - MARGIN) list.change({ page: view.page + 1 });
    else if (view.page > 1 && middle < MARGIN) list.change({ page: view.page > 2 ? view.page - 1 : undefined });
  };
  const onNewRows: SlidingWindow['onNewRows'] = (grid) => {
    const before = shown.current;
    shown.current = { rows, matches };
    const viewport = root.current?.querySelector('.ag-grid-viewport');
    if (!list.isContinuous || !viewport || before.rows === rows) return;
    const top = viewport.scrollTop;
    const index = Math.min(Math.floor(top / ROW_HEIGHT), before.rows.length - 1);
    const anchor = before.rows[index];
    const moved =
      anchor && before.matches === matches ? grid.getRowNode(keyOf(source.resource, anchor))?.rowIndex : undefined;
    // At the very top, rows that have just been logged are meant to come into sight.
    if (top === 0 && view.page === 1 && (moved ?? 0) < MARGIN) return;
    viewport.scrollTop = typeof moved === 'number' ? top + (moved - index) * ROW_HEIGHT : 0;
  };
  return { onScroll, onNewRows };
}
