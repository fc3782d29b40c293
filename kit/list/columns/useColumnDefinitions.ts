import type { ColDef } from 'ag-grid-community';
import { useMemo } from 'react';
import type { Row } from '@contract/api/json';
import { fieldAt } from '@contract/api/metadata';
import { useText } from '../../text/useText';
import { useIsPhone } from '../../ui/layout';
import { isDateField } from '../../values/fieldValue';
import { expand } from '../../values/formatter';
import { ActionsCell } from '../grid/ActionsCell';
import { TickCell, TickHeader, ValueCell, ValueHeader } from '../grid/gridParts';
import { RowExpander } from '../grid/RowExpander';
import type { List } from '../useList';

/** How far columns give way in a narrow window, before the grid scrolls sideways. A time is never cut short. */
const LEAST_SHARE = 0.85;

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

export function useColumnDefinitions({
  definition,
  columns,
  fields,
  isSelectable,
  hasRowActions,
  titleOf,
}: List): ColDef<Row>[] {
  const t = useText();
  const isPhone = useIsPhone();
  return useMemo(() => {
    const namingField = definition.columns.map(expand)[0]?.field;
    const values = columns
      .filter(({ isVisible }) => isVisible)
      .map((column): ColDef<Row> => {
        const { field, chosenWidth } = column;
        const isDate = isDateField(field, fieldAt(fields, field)?.type);
        const width = column.width ?? (isDate ? 196 : /_(amount|count)$|^is_/.test(field) ? 104 : 140);
        const size =
          chosenWidth || column.isPinned
            ? { width: chosenWidth ?? width, flex: null, minWidth: 60 }
            : { flex: width, minWidth: isDate ? width : width * LEAST_SHARE };
        return {
          colId: field,
          headerName: titleOf(column),
          headerComponent: ValueHeader,
          cellRenderer: ValueCell,
          cellClass: field === namingField ? 'names-row' : undefined,
          pinned: column.isPinned && !isPhone ? 'left' : null,
          ...size,
        };
      });
    const pinned: ColDef['pinned'] = values.some((column) => column.pinned) ? 'left' : null;
    const tick: ColDef<Row> = {
      ...FIXED_COLUMN,
      pinned,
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
      ...(definition.expanded ? [{ ...EXPANDER_COLUMN, pinned, headerName: t('detail.facts') }] : []),
      ...values,
      ...(hasRowActions ? [actions] : []),
    ];
  }, [columns, definition, fields, hasRowActions, isPhone, isSelectable, t, titleOf]);
}
