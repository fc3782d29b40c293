import { useMemo } from 'react';
import { type Row, valueText, valueAt } from '@contract/api/json';
import { fieldAt, type FieldMap } from '@contract/api/metadata';
import type { ResourceName } from '@contract/endpoints';
import { hasService } from '@contract/settings/publicSettings';
import { useAppSelector } from '@store/hooks';
import { tableChanged } from '@store/tableConfig';
import { allows } from '../../registry/access';
import type { Translate } from '../../text/useText';
import { useTools } from '../../ui/useTools';
import { displayText, linkTo } from '../../values/basicFormatters';
import { FieldValue, isDateField } from '../../values/fieldValue';
import { expand } from '../../values/formatter';
import type { Schema } from '../data/useSchema';
import type { Column, ListDefinition } from '../definition';
import type { TableColumn } from '../table/model';
import type { Viewing } from '../views/useListView';
import { type Arrange, arrange } from './arrangement';
import { exactTime } from '../../text/dates';

export type ListColumn = Column & TableColumn<Row>;

const detailLink = linkTo();

function cellText(row: Row, field: string, fields: FieldMap | undefined, t: Translate): string {
  const value = valueAt(row, field);
  const metadata = fieldAt(fields, field);
  if (isDateField(field, metadata?.type)) return exactTime(valueText(value));
  const text = displayText({ row, field, value, metadata });
  return typeof value === 'boolean' && text === String(value) ? t(value ? 'yes' : 'no') : text;
}

/** The declared columns, as the user has arranged them. A header offers only what the metadata says the server can do. */
export function useListColumns(
  definition: ListDefinition,
  screens: ResourceName,
  { view, change, linkedColumns }: Viewing,
  { fields, filters, titleOf }: Schema,
): { columns: ListColumn[]; onArrange: Arrange } {
  const { viewer, dispatch, t } = useTools();
  const settings = useAppSelector(({ tableConfig }) => tableConfig.tables[definition.id]);
  const columns = useMemo(() => {
    const { columns: first, more = [], locked = [] } = definition;
    const declared = [...first, ...more].map(expand).map((given, index) => {
      const shown = index === 0 ? { cell: detailLink, ...given } : given;
      const { field } = shown;
      const label = titleOf(shown);
      return {
        ...shown,
        label,
        isVisible: index < first.length && (!shown.filledBy || hasService(viewer.settings, shown.filledBy)),
        isLocked: index === 0 || locked.includes(field),
        namesRow: index === 0,
        isSortable: fieldAt(fields, field)?.order === true,
        choices: filters.find(({ key }) => key === field)?.choices,
        render: (row: Row) => <FieldValue resource={screens} row={row} shown={shown} label={label} fields={fields} />,
        text: (row: Row) => cellText(row, field, fields, t),
      };
    });
    const linked = linkedColumns?.split(',');
    return arrange(
      declared.filter(({ access }) => allows(access, viewer)),
      { ...settings, ...(linked && { showColumns: linked, order: linked }) },
    );
  }, [definition, fields, filters, linkedColumns, screens, settings, t, titleOf, viewer]);
  return {
    columns,
    onArrange(changed) {
      dispatch(tableChanged({ id: definition.id, settings: changed }));
      if (linkedColumns) change({ columns: undefined, page: view.page > 1 ? view.page : undefined });
    },
  };
}
