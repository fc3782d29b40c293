import type { TableSettings } from '@store/tableConfig';
import type { Viewer } from '@store/viewer';
import { allows } from '../../registry/access';
import { linkTo } from '../../values/basicFormatters';
import { expand } from '../../values/formatter';
import type { Column, ListDefinition } from '../definition';

export interface ArrangedColumn extends Column {
  isVisible: boolean;
  isLocked: boolean;
  isPinned: boolean;
  /** The width that the user dragged it to. */
  chosenWidth?: number;
}

const detailLink = linkTo();

/** Lays the stored settings over the declared columns. Names that the list no longer has are dropped. */
export function arrangeColumns(
  definition: ListDefinition,
  { showColumns, order = [], pinned = [], widths }: TableSettings,
  viewer: Pick<Viewer, 'role' | 'settings'>,
): ArrangedColumn[] {
  const { columns, more = [], locked = [] } = definition;
  const arranged = [...columns, ...more].map(expand).map((column, index): ArrangedColumn => {
    const isLocked = index === 0 || locked.includes(column.field);
    const isVisible = isLocked || (showColumns ? showColumns.includes(column.field) : index < columns.length);
    return {
      ...(index === 0 ? { cell: detailLink, width: 180 } : {}),
      ...column,
      isLocked,
      isVisible,
      isPinned: pinned.includes(column.field),
      chosenWidth: widths?.[column.field],
    };
  });
  const place = ({ field }: Column): number => (order.includes(field) ? order.indexOf(field) : order.length);
  return arranged.filter(({ access }) => allows(access, viewer)).sort((left, right) => place(left) - place(right));
}

export function settingsOf(columns: readonly ArrangedColumn[]): TableSettings {
  const fieldsWhere = (test: (column: ArrangedColumn) => boolean): string[] =>
    columns.filter(test).map(({ field }) => field);
  return {
    showColumns: [...fieldsWhere(({ isVisible }) => isVisible), 'actions'],
    order: fieldsWhere(() => true),
    pinned: fieldsWhere(({ isPinned }) => isPinned),
    widths: Object.fromEntries(
      columns.flatMap(({ field, chosenWidth }) => (chosenWidth ? [[field, chosenWidth]] : [])),
    ),
  };
}
