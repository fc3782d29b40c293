import { makeStyles } from '@fluentui/react-components';
import {
  CellStyleModule,
  ClientSideRowModelApiModule,
  ClientSideRowModelModule,
  ColumnApiModule,
  type ColumnMovedEvent,
  type ColumnResizedEvent,
  type GetRowIdParams,
  type GridApi,
  RowApiModule,
  type RowClassRules,
  type RowDataUpdatedEvent,
  RowStyleModule,
  ScrollApiModule,
} from 'ag-grid-community';
import { AgGridReact } from 'ag-grid-react';
import {
  type ReactNode,
  type Ref,
  useEffectEvent,
  useImperativeHandle,
  useLayoutEffect,
  useRef,
  useState,
} from 'react';
import { flushSync } from 'react-dom';
import { STYLE_NONCE } from '../../ui/layout';
import { type Arrange, settingsOf } from '../columns/arrangement';
import type { CursorControl } from '../table/cursor';
import { ROW_HEIGHT, type SizedLane } from '../table/layout';
import { rowIdOf, type Surface, useContent, useShape } from '../table/model';
import type { Handover } from '../table/PlainTable';
import { columnDefinition, EVERY_COLUMN } from './columnDefinitions';
import { gridTheme } from './gridTheme';
import { type Scrolling, useScrolling } from './useScrolling';

const MODULES = [
  ClientSideRowModelApiModule,
  ClientSideRowModelModule,
  ColumnApiModule,
  ScrollApiModule,
  CellStyleModule,
  RowApiModule,
  RowStyleModule,
];

const useStyles = makeStyles({
  root: {
    position: 'absolute',
    inset: 0,
    '@media (hover: hover)': { '& .ag-header-row:not(:hover) .ag-header-cell-resize': { opacity: 0 } },
  },
});

interface GridProps {
  lanes: readonly SizedLane[];
  cursor: CursorControl;
  scrolling: Scrolling | undefined;
  /** Until it has one, the grid is drawn unseen. */
  handover: Handover | undefined;
  onDrawn: () => void;
  onArrange: Arrange;
  ref: Ref<Surface>;
}

/** Shows rows that have already been filtered and sorted. */
export function Grid({ lanes, cursor, scrolling, handover, onDrawn, onArrange, ref }: GridProps): ReactNode {
  const shape = useShape();
  const { rows } = useContent();
  const { columns } = shape;
  const styles = useStyles();
  const root = useRef<HTMLDivElement>(null);
  const grid = useRef<AgGridReact<unknown>>(null);
  const liveApi = (): GridApi<unknown> | undefined =>
    grid.current?.api?.isDestroyed() ? undefined : grid.current?.api;
  const viewport = (): Element | undefined => root.current?.querySelector('.ag-grid-viewport') ?? undefined;
  const { onScroll, onNewRows } = useScrolling(scrolling, viewport);

  // New definitions make the grid lay every column out again, so they are kept until one really differs.
  const wanted = lanes.map((lane) => columnDefinition(lane, columns.find(({ field }) => field === lane.id)?.label));
  const [columnDefs, setColumnDefs] = useState(wanted);
  if (JSON.stringify(wanted) !== JSON.stringify(columnDefs)) setColumnDefs(wanted);
  const [{ getRowId, rowClassRules }] = useState(() => ({
    getRowId: ({ data }: GetRowIdParams<unknown>) => rowIdOf(shape, data),
    rowClassRules: { marked: ({ data }) => data !== undefined && shape.isMarked?.(data) === true } as RowClassRules,
  }));

  const focusCell: Surface['focusCell'] = (index, field) => {
    const api = liveApi();
    const column = api?.getColumn(field) ?? api?.getAllDisplayedColumns()[0];
    if (!api || !column) return;
    if (index < 0) return api.setFocusedHeader(column);
    api.ensureIndexVisible(index);
    api.setFocusedCell(index, column);
  };
  useImperativeHandle(ref, () => ({
    focusCell,
    firstRowInSight: () => Math.round((viewport()?.scrollTop ?? 0) / ROW_HEIGHT),
  }));

  // The two tables change places before the browser does anything else, so that it never shows both or neither.
  const reportIfDrawn = useEffectEvent((): void => {
    const hasHeaders = root.current?.querySelector('.ag-header-cell-comp-wrapper > *');
    const hasCells = rows.length === 0 || root.current?.querySelector('.ag-cell > *');
    if (hasHeaders && hasCells) flushSync(onDrawn);
  });
  const takeOver = useEffectEvent(({ scrollTop, scrollLeft, focus }: Handover): void => {
    if (scrollTop > 0) liveApi()?.ensureIndexVisible(Math.floor(scrollTop / ROW_HEIGHT), 'top');
    if (focus) focusCell(Math.min(focus.index, rows.length - 1), focus.field);
    if (scrollTop > 0 || scrollLeft > 0) viewport()?.scrollTo(scrollLeft, scrollTop);
  });
  useLayoutEffect(() => {
    if (handover) return takeOver(handover);
    const observer = new MutationObserver(() => reportIfDrawn());
    if (root.current) observer.observe(root.current, { subtree: true, childList: true });
    return () => observer.disconnect();
  }, [handover]);

  // Noted when the rows arrive, because the grid then puts the focus back by position, which moves the cursor.
  const arrival = useRef<{ row?: string }>(undefined);
  const noteArrival = useEffectEvent(() => void (arrival.current = cursor.read()));
  useLayoutEffect(() => noteArrival(), [rows]);
  // The grid reports new rows a moment late. Where the user has put the cursor since then counts for more than the note.
  const overtake = (): void => void (arrival.current = undefined);
  // The focus stays with its record when rows move, and at its place when the record is gone.
  const keepCursor = ({ api }: RowDataUpdatedEvent<unknown>): void => {
    onNewRows(api);
    const focused = api.getFocusedCell();
    const active = document.activeElement;
    const isOurs = active === document.body || (root.current?.contains(active) && active?.matches('[role="gridcell"]'));
    if (!focused || !isOurs || rows.length === 0 || !root.current?.isConnected) return;
    const key = (arrival.current ?? cursor.read()).row;
    const found = rows.findIndex((row) => shape.keyOf(row) === key);
    // A list that has scrolled on past the cursor must not be pulled back to it.
    if (found < 0 && scrolling) return api.clearFocusedCell();
    const index = found < 0 ? Math.min(focused.rowIndex, rows.length - 1) : found;
    api.setFocusedCell(index, focused.column);
    cursor.note(shape.keyOf(rows[index]));
  };

  const onColumnResized = ({ finished, source, column }: ColumnResizedEvent<unknown>): void => {
    if (!finished || source !== 'uiColumnResized' || !column) return;
    const chosenWidth = Math.round(column.getActualWidth());
    onArrange(settingsOf(columns.map((each) => (each.field === column.getColId() ? { ...each, chosenWidth } : each))));
  };
  const onColumnMoved = ({ finished, source, api }: ColumnMovedEvent<unknown>): void => {
    if (!finished || source !== 'uiColumnMoved') return;
    const shown = api.getAllDisplayedColumns().filter((column) => !column.getColId().startsWith('#'));
    const pinned = shown.filter((column) => column.isPinnedLeft()).map((column) => column.getColId());
    onArrange({ ...settingsOf(columns), order: shown.map((column) => column.getColId()), pinned });
  };

  return (
    <div
      ref={root}
      className={styles.root}
      style={{ visibility: handover ? undefined : 'hidden' }}
      onKeyDownCapture={overtake}
      onPointerDownCapture={overtake}
    >
      <AgGridReact<unknown>
        ref={grid}
        modules={MODULES}
        theme={gridTheme}
        styleNonce={STYLE_NONCE}
        rowData={rows as unknown[]}
        getRowId={getRowId}
        rowClassRules={rowClassRules}
        columnDefs={columnDefs}
        defaultColDef={EVERY_COLUMN}
        animateRows={false}
        ensureDomOrder
        suppressColumnVirtualisation
        suppressColumnMoveAnimation
        suppressDragLeaveHidesColumns
        suppressNoRowsOverlay
        suppressScrollOnNewData
        onBodyScroll={onScroll}
        onRowDataUpdated={keepCursor}
        onColumnResized={onColumnResized}
        onColumnMoved={onColumnMoved}
      />
    </div>
  );
}
