import { makeStyles, tokens } from '@fluentui/react-components';
import type { ColDef } from 'ag-grid-community';
import type { CustomCellRendererProps, CustomHeaderProps } from 'ag-grid-react';
import { type ReactNode, useLayoutEffect, useRef } from 'react';
import { useAppSelector } from '@store/hooks';
import { selectIsUnfolded } from '@store/tables';
import { LEAST_WIDTH } from '../columns/widths';
import { Cell } from '../table/Cell';
import { Header } from '../table/Header';
import { isLeftToCommands } from '../table/keys';
import { ACTIONS_COLUMN, FOLD_COLUMN, ROW_HEIGHT, type SizedLane } from '../table/layout';
import { useShape } from '../table/model';

const useStyles = makeStyles({
  // The community grid has no detail rows, so the row grows and this hangs out of its cell into the new space.
  panel: {
    position: 'absolute',
    top: `${ROW_HEIGHT - 2}px`,
    left: 0,
    width: 'calc(100cqw - 96px)',
    padding: '4px 0 8px 40px',
    whiteSpace: 'normal',
    userSelect: 'text',
    color: tokens.colorNeutralForeground1,
  },
});

function GridCell({ data, column }: CustomCellRendererProps<unknown>): ReactNode {
  return data !== undefined && column && <Cell row={data} lane={column.getColId()} />;
}

function GridHeader({ column }: CustomHeaderProps<unknown>): ReactNode {
  return <Header lane={column.getColId()} />;
}

function FoldCell({ data: row, node, api }: CustomCellRendererProps<unknown>): ReactNode {
  const shape = useShape();
  const styles = useStyles();
  const isUnfolded = useAppSelector(
    (state) => row !== undefined && selectIsUnfolded(state, shape.table, shape.keyOf(row)),
  );
  const panel = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const height = ROW_HEIGHT + (panel.current?.offsetHeight ?? 0);
    if (node.rowHeight === height) return;
    node.setRowHeight(height);
    api.onRowHeightChanged();
  });
  if (row === undefined) return null;
  return (
    <>
      <Cell row={row} lane={FOLD_COLUMN} />
      {isUnfolded && (
        <div ref={panel} className={styles.panel}>
          {shape.unfold?.(row)}
        </div>
      )}
    </>
  );
}

export const EVERY_COLUMN: ColDef<unknown> = {
  sortable: false,
  cellDataType: false,
  suppressKeyboardEvent: isLeftToCommands,
  suppressHeaderKeyboardEvent: isLeftToCommands,
  headerComponent: GridHeader,
};

export function columnDefinition({ id, width, pinned, className }: SizedLane, label?: string): ColDef<unknown> {
  const shared = { colId: id, width, pinned, cellClass: className?.split(' ') };
  if (!id.startsWith('#')) return { ...shared, headerName: label, minWidth: LEAST_WIDTH, cellRenderer: GridCell };
  return {
    ...shared,
    minWidth: width,
    resizable: false,
    suppressMovable: true,
    lockPosition: id === ACTIONS_COLUMN ? 'right' : 'left',
    headerClass: 'tight',
    cellRenderer: id === FOLD_COLUMN ? FoldCell : GridCell,
  };
}
