import { makeStyles, tokens } from '@fluentui/react-components';
import {
  CellStyleModule,
  ClientSideRowModelApiModule,
  ClientSideRowModelModule,
  type ColDef,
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
import { type FocusEvent, type KeyboardEvent, type ReactNode, useCallback, useMemo, useRef, useState } from 'react';
import { keyOf } from '@contract/endpoints';
import type { Row } from '@contract/api/json';
import { STYLE_NONCE } from '../../ui/layout';
import { settingsOf } from '../columns/columns';
import { isLeftToCommands, moveCursor } from './gridKeys';
import { ListContext } from './gridParts';
import { gridTheme, ROW_HEIGHT } from './gridTheme';
import { useColumnDefinitions } from '../columns/useColumnDefinitions';
import type { Cursor } from './useCursor';
import type { List } from '../useList';
import { useSlidingWindow } from '../data/useSlidingWindow';

const MODULES = [
  ClientSideRowModelApiModule,
  ClientSideRowModelModule,
  ColumnApiModule,
  ScrollApiModule,
  CellStyleModule,
  RowApiModule,
  RowStyleModule,
];

const EVERY_COLUMN: ColDef<Row> = {
  sortable: false,
  suppressKeyboardEvent: isLeftToCommands,
  suppressHeaderKeyboardEvent: isLeftToCommands,
};

const useStyles = makeStyles({
  root: {
    position: 'absolute',
    inset: 0,
    containerType: 'inline-size',
    '& .ag-cell': { display: 'flex', alignItems: 'center', lineHeight: '20px', maxHeight: `${ROW_HEIGHT - 1}px` },
    '& .ag-cell.expander': { overflow: 'visible' },
    '& .ag-header-cell.unnamed .ag-header-cell-text': { opacity: 0 },
    '& .ag-row.marked': { backgroundColor: tokens.colorStatusDangerBackground1 },
    '& .ag-cell.tight, & .ag-header-cell.tight': { padding: '0 2px' },
    // Controls stay quiet until their row is pointed at or holds the cursor. A touch screen has no pointer to wait for.
    '@media (hover: hover)': {
      '& .ag-row:not(:hover):not(:focus-within):not(:has([aria-expanded="true"])) [data-quiet]': { opacity: 0 },
      // Unseen, a copy button would still cut the address beside it short.
      '& .ag-cell:not(:hover) [data-quiet][data-secondary]:not(:focus)': { display: 'none' },
    },
    '& .ag-cell:focus-visible': { outline: `2px solid ${tokens.colorCompoundBrandStroke}`, outlineOffset: '-2px' },
    '& .ag-row:has(input:checked)': { backgroundColor: tokens.colorBrandBackground2 },
  },
});

interface GridProps {
  list: List;
  cursor: Cursor;
  onReady: (grid: GridApi<Row>) => void;
}

/** Shows one page of rows that the server has already filtered and sorted. */
export function Grid({ list, cursor, onReady }: GridProps): ReactNode {
  const { source, definition, columns, rows } = list;
  const styles = useStyles();
  const root = useRef<HTMLDivElement>(null);
  const start = useRef<HTMLSpanElement>(null);
  const end = useRef<HTMLSpanElement>(null);

  // Noted when the rows arrive, because the grid then puts the focus back by position, which moves the cursor.
  const [arrival, setArrival] = useState({ rows, row: cursor.row, isOvertaken: false });
  if (arrival.rows !== rows) setArrival({ rows, row: cursor.row, isOvertaken: false });
  // The grid reports new rows a moment late. Where the user has put the cursor since then counts for more than the note.
  const overtake = (): void => setArrival((noted) => (noted.isOvertaken ? noted : { ...noted, isOvertaken: true }));

  const columnDefs = useColumnDefinitions(list);
  const slidingWindow = useSlidingWindow(list, root);
  const rowClassRules = useMemo(
    (): RowClassRules<Row> => ({ marked: ({ data }) => Boolean(data && definition.isMarked?.(data)) }),
    [definition],
  );
  const getRowId = useCallback(({ data }: GetRowIdParams<Row>) => keyOf(source.resource, data), [source.resource]);

  const onColumnResized = ({ finished, source: cause, column }: ColumnResizedEvent<Row>): void => {
    if (!finished || cause !== 'uiColumnResized' || !column) return;
    const chosenWidth = Math.round(column.getActualWidth());
    list.arrange(
      settingsOf(columns.map((each) => (each.field === column.getColId() ? { ...each, chosenWidth } : each))),
    );
  };
  const onColumnMoved = ({ finished, source: cause, api }: ColumnMovedEvent<Row>): void => {
    if (!finished || cause !== 'uiColumnMoved') return;
    const shown = api.getAllDisplayedColumns().filter((column) => !column.getColId().startsWith('#'));
    const pinned = shown.filter((column) => column.isPinnedLeft()).map((column) => column.getColId());
    list.arrange({ ...settingsOf(columns), order: shown.map((column) => column.getColId()), pinned });
  };
  // The grid's own focus event comes a moment late, and a key pressed in that moment would act on the previous row.
  const followFocus = ({ target }: FocusEvent): void => {
    const key = target.closest('[role="row"]')?.getAttribute('row-id');
    const field = target.closest('[col-id]')?.getAttribute('col-id');
    if (field)
      cursor.moveTo(
        rows.find((data) => keyOf(source.resource, data) === key),
        field,
      );
  };
  const restoreCursor = ({ api }: { api: GridApi<Row> }): void => {
    if (!cursor.isRestored || document.activeElement?.closest('input, [role="dialog"]')) return;
    if (cursor.row) moveCursor(api, list, cursor, 0);
  };
  // The focus stays with its record when rows move, and at its place when the record is gone.
  const keepCursor = ({ api }: RowDataUpdatedEvent<Row>): void => {
    slidingWindow.onNewRows(api);
    const focused = api.getFocusedCell();
    const active = document.activeElement;
    const isOurs = active === document.body || (root.current?.contains(active) && active?.matches('[role="gridcell"]'));
    if (!focused || !isOurs || rows.length === 0) return;
    const row = arrival.isOvertaken ? cursor.row : arrival.row;
    // A window that has slid past the cursor must not be pulled back to it.
    if (!row && list.isContinuous) return api.clearFocusedCell();
    const index = row ? rows.indexOf(row) : Math.min(focused.rowIndex, rows.length - 1);
    api.setFocusedCell(index, focused.column);
    cursor.moveTo(rows[index]);
  };
  // The grid is one stop for Tab: focus jumps to its edge, and the browser carries on from there.
  const leaveOnTab = (event: KeyboardEvent): void => {
    if (event.key !== 'Tab' || !event.currentTarget.contains(event.target as Node)) return;
    event.stopPropagation();
    (event.shiftKey ? start : end).current?.focus();
  };

  return (
    <div
      ref={root}
      className={styles.root}
      onKeyDownCapture={(event) => {
        overtake();
        leaveOnTab(event);
      }}
      onPointerDownCapture={overtake}
      onFocus={followFocus}
    >
      <span ref={start} tabIndex={-1} />
      <ListContext value={list}>
        <AgGridReact<Row>
          modules={MODULES}
          theme={gridTheme}
          styleNonce={STYLE_NONCE}
          rowData={rows}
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
          onGridReady={({ api }) => onReady(api)}
          onFirstDataRendered={restoreCursor}
          onBodyScroll={slidingWindow.onScroll}
          onRowDataUpdated={keepCursor}
          onColumnResized={onColumnResized}
          onColumnMoved={onColumnMoved}
        />
      </ListContext>
      <span ref={end} tabIndex={-1} />
    </div>
  );
}
