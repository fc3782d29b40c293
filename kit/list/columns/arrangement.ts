import type { TableSettings } from '@store/tableConfig';

export interface Arrangement {
  field: string;
  isVisible: boolean;
  isLocked: boolean;
  isPinned: boolean;
  /** The width that the user dragged it to. */
  chosenWidth?: number;
}

/** Stores column settings. Without any, the columns return to their defaults. */
export type Arrange = (settings?: TableSettings) => void;

type Default = Pick<Arrangement, 'field' | 'isVisible' | 'isLocked'>;

/** Lays the stored settings over the declared columns. Names that the table no longer has are dropped. */
export function arrange<Declared extends Default>(
  declared: readonly Declared[],
  { showColumns, order = [], pinned = [], widths }: TableSettings = {},
): (Declared & Arrangement)[] {
  const place = ({ field }: Default): number => (order.includes(field) ? order.indexOf(field) : order.length);
  return declared
    .map((column) => ({
      ...column,
      isVisible: column.isLocked || (showColumns?.includes(column.field) ?? column.isVisible),
      isPinned: pinned.includes(column.field),
      chosenWidth: widths?.[column.field],
    }))
    .sort((left, right) => place(left) - place(right));
}

export function settingsOf(columns: readonly Arrangement[]): TableSettings {
  const fieldsWhere = (test: (column: Arrangement) => boolean): string[] =>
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
