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
  ScrollApiModule,
} from 'ag-grid-community';
import { AgGridReact } from 'ag-grid-react';
import { type KeyboardEvent, type ReactNode, useCallback, useMemo, useRef } from 'react';
import { keyOf } from '@contract/endpoints';
import type { Row } from '@contract/json';
import { fieldAt } from '@contract/metadata';
import { useAppDispatch } from '@store/hooks';
import { tableChanged } from '@store/tableConfig';
import { useText } from '../text/useText';
import { STYLE_NONCE } from '../ui/layout';
import { isDateField, labelOf } from '../values/fieldValue';
import { expand } from '../values/formatter';
import { isLeftToCommands } from './gridKeys';
import { ActionsCell, ListContext, TickCell, TickHeader, ValueCell, ValueHeader } from './gridParts';
import { gridTheme } from './gridTheme';
import type { List } from './useList';

const MODULES = [ClientSideRowModelModule, ColumnApiModule, ScrollApiModule, CellStyleModule];

const EVERY_COLUMN: ColDef<Row> = {
  sortable: false,
  suppressKeyboardEvent: isLeftToCommands,
  suppressHeaderKeyboardEvent: isLeftToCommands,
};
const FIXED_COLUMN: ColDef<Row> = { resizable: false, suppressMovable: true, cellClass: 'tight', headerClass: 'tight' };

const useStyles = makeStyles({
  root: {
    position: 'absolute',
    inset: 0,
    '& .ag-cell': { display: 'flex', alignItems: 'center', lineHeight: '20px' },
    '& .ag-cell.tight, & .ag-header-cell.tight': { padding: '0 2px' },
    '& .ag-row:has(input:checked)': { backgroundColor: tokens.colorBrandBackground2 },
  },
});

/** Shows one page of rows that the server has already filtered and sorted. */
export function Grid({ list, onReady }: { list: List; onReady: (grid: GridApi<Row>) => void }): ReactNode {
  const { source, definition, columns, fields, rows, isSelectable } = list;
  const styles = useStyles();
  const t = useText();
  const dispatch = useAppDispatch();
  const start = useRef<HTMLSpanElement>(null);
  const end = useRef<HTMLSpanElement>(null);

  const columnDefs = useMemo(() => {
    const namingField = definition.columns.map(expand)[0]?.field;
    const values = columns
      .filter(({ isVisible }) => isVisible)
      .map((column): ColDef<Row> => {
        const { field, chosenWidth } = column;
        const width =
          column.width ??
          (isDateField(field, fieldAt(fields, field)?.type) ? 184 : /_(amount|count)$|^is_/.test(field) ? 104 : 140);
        const size = chosenWidth ? { width: chosenWidth, flex: null, minWidth: 60 } : { flex: width, minWidth: width };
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
      pinned: 'right',
      lockPosition: 'right',
      headerName: t('list.actions'),
      cellRenderer: ActionsCell,
    };
    return [
      ...(isSelectable ? [tick] : []),
      ...values,
      ...(definition.actions?.some(({ target }) => target !== 'none') ? [actions] : []),
    ];
  }, [columns, definition, fields, isSelectable, t]);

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
  // The grid is one stop for Tab: focus jumps to its edge, and the browser carries on from there.
  const leaveOnTab = (event: KeyboardEvent): void => {
    if (event.key !== 'Tab' || !event.currentTarget.contains(event.target as Node)) return;
    event.stopPropagation();
    (event.shiftKey ? start : end).current?.focus();
  };

  return (
    <div className={styles.root} onKeyDownCapture={leaveOnTab}>
      <span ref={start} tabIndex={-1} />
      <ListContext value={list}>
        <AgGridReact<Row>
          modules={MODULES}
          theme={gridTheme}
          styleNonce={STYLE_NONCE}
          rowData={rows}
          getRowId={getRowId}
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
          onCellFocused={({ rowIndex }) => list.setCursor(rows[rowIndex ?? -1])}
          onColumnResized={onColumnResized}
          onColumnMoved={onColumnMoved}
        />
      </ListContext>
      <span ref={end} tabIndex={-1} />
    </div>
  );
}
