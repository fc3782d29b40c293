import { makeStyles, tokens } from '@fluentui/react-components';
import {
  CellStyleModule,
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
import type { Row } from '@contract/json';
import { fieldAt } from '@contract/metadata';
import { useAppDispatch } from '@store/hooks';
import { tableChanged } from '@store/tableConfig';
import { useText } from '../text/useText';
import { STYLE_NONCE, useIsPhone } from '../ui/layout';
import { isDateField, labelOf } from '../values/fieldValue';
import { expand } from '../values/formatter';
import { isLeftToCommands } from './gridKeys';
import { ActionsCell, ListContext, TickCell, TickHeader, ValueCell, ValueHeader } from './gridParts';
import { gridTheme, ROW_HEIGHT } from './gridTheme';
import { RowExpander } from './RowExpander';
import type { List } from './useList';

const MODULES = [
  ClientSideRowModelModule,
  ColumnApiModule,
  ScrollApiModule,
  CellStyleModule,
  RowApiModule,
  RowStyleModule,
];

/** How far columns give way in a narrow window, before the grid scrolls sideways. */
const LEAST_SHARE = 0.85;

const EVERY_COLUMN: ColDef<Row> = {
  sortable: false,
  suppressKeyboardEvent: isLeftToCommands,
  suppressHeaderKeyboardEvent: isLeftToCommands,
};
const FIXED_COLUMN: ColDef<Row> = { resizable: false, suppressMovable: true, cellClass: 'tight', headerClass: 'tight' };

const EXPANDER_COLUMN: ColDef<Row> = {
  ...FIXED_COLUMN,
  colId: '#expand',
  width: 32,
  minWidth: 32,
  lockPosition: 'left',
  cellClass: 'tight expander',
  headerClass: 'tight unnamed',
  cellRenderer: RowExpander,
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
    },
    '& .ag-row:has(input:checked)': { backgroundColor: tokens.colorBrandBackground2 },
  },
});

/** Shows one page of rows that the server has already filtered and sorted. */
export function Grid({ list, onReady }: { list: List; onReady: (grid: GridApi<Row>) => void }): ReactNode {
  const { source, definition, columns, fields, rows, isSelectable } = list;
  const styles = useStyles();
  const t = useText();
  const dispatch = useAppDispatch();
  const isPhone = useIsPhone();
  const root = useRef<HTMLDivElement>(null);
  const start = useRef<HTMLSpanElement>(null);
  const end = useRef<HTMLSpanElement>(null);

  // Noted when the rows arrive, because the grid then puts the focus back by position, which moves the cursor.
  const [arrival, setArrival] = useState({ rows, cursor: list.cursor, isOvertaken: false });
  if (arrival.rows !== rows) setArrival({ rows, cursor: list.cursor, isOvertaken: false });
  // The grid reports new rows a moment late. Where the user has put the cursor since then counts for more than the note.
  const overtake = (): void => setArrival((noted) => (noted.isOvertaken ? noted : { ...noted, isOvertaken: true }));

  const columnDefs = useMemo(() => {
    const namingField = definition.columns.map(expand)[0]?.field;
    const values = columns
      .filter(({ isVisible }) => isVisible)
      .map((column): ColDef<Row> => {
        const { field, chosenWidth } = column;
        const width =
          column.width ??
          (isDateField(field, fieldAt(fields, field)?.type) ? 184 : /_(amount|count)$|^is_/.test(field) ? 104 : 140);
        const size = chosenWidth
          ? { width: chosenWidth, flex: null, minWidth: 60 }
          : { flex: width, minWidth: width * LEAST_SHARE };
        return {
          colId: field,
          headerName: labelOf(column, fields, t),
          headerComponent: ValueHeader,
          cellRenderer: ValueCell,
          cellClass: field === namingField ? 'names-row' : undefined,
          ...size,
        };
      });
    const tick: ColDef<Row> = {
      ...FIXED_COLUMN,
      colId: '#tick',
      width: 38,
      minWidth: 38,
      lockPosition: 'left',
      headerComponent: TickHeader,
      cellRenderer: TickCell,
    };
    const actions: ColDef<Row> = {
      ...FIXED_COLUMN,
      colId: '#actions',
      width: 64,
      // Pinned on a phone, it would cut the neighbouring value short with no sign of it.
      pinned: isPhone ? null : 'right',
      lockPosition: 'right',
      headerName: t('list.actions'),
      cellRenderer: ActionsCell,
    };
    return [
      ...(isSelectable ? [tick] : []),
      ...(definition.expanded ? [{ ...EXPANDER_COLUMN, headerName: t('detail.facts') }] : []),
      ...values,
      ...(definition.actions?.some(({ target }) => target !== 'none') ? [actions] : []),
    ];
  }, [columns, definition, fields, isPhone, isSelectable, t]);

  const rowClassRules = useMemo(
    (): RowClassRules<Row> => ({ marked: ({ data }) => Boolean(data && definition.isMarked?.(data)) }),
    [definition],
  );
  const getRowId = useCallback(({ data }: GetRowIdParams<Row>) => keyOf(source.resource, data), [source.resource]);

  const onColumnResized = ({ finished, source: cause, column }: ColumnResizedEvent<Row>): void => {
    if (!finished || cause !== 'uiColumnResized' || !column) return;
    const widths = Object.fromEntries(
      columns.flatMap(({ field, chosenWidth }) => (chosenWidth ? [[field, chosenWidth]] : [])),
    );
    dispatch(
      tableChanged({
        id: definition.id,
        settings: { widths: { ...widths, [column.getColId()]: Math.round(column.getActualWidth()) } },
      }),
    );
  };
  const onColumnMoved = ({ finished, source: cause, api }: ColumnMovedEvent<Row>): void => {
    if (!finished || cause !== 'uiColumnMoved') return;
    dispatch(
      tableChanged({
        id: definition.id,
        settings: {
          order: api
            .getAllDisplayedColumns()
            .map((column) => column.getColId())
            .filter((id) => !id.startsWith('#')),
        },
      }),
    );
  };
  // The grid's own focus event comes a moment late, and a key pressed in that moment would act on the previous row.
  const followFocus = ({ target }: FocusEvent): void => {
    const row = target.closest('[role="row"]');
    if (row) list.setCursor(rows.find((data) => keyOf(source.resource, data) === row.getAttribute('row-id')));
  };
  // The focus stays with its record when rows move, and at its place when the record is gone.
  const keepCursor = ({ api }: RowDataUpdatedEvent<Row>): void => {
    const focused = api.getFocusedCell();
    const active = document.activeElement;
    const isOurs = active === document.body || (root.current?.contains(active) && active?.matches('[role="gridcell"]'));
    if (!focused || !isOurs || rows.length === 0) return;
    const cursor = arrival.isOvertaken ? list.cursor : arrival.cursor;
    const index = cursor ? rows.indexOf(cursor) : Math.min(focused.rowIndex, rows.length - 1);
    api.setFocusedCell(index, focused.column);
    list.setCursor(rows[index]);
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
          onRowDataUpdated={keepCursor}
          onColumnResized={onColumnResized}
          onColumnMoved={onColumnMoved}
        />
      </ListContext>
      <span ref={end} tabIndex={-1} />
    </div>
  );
}
