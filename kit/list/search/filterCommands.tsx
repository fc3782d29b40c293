import { FilterRegular } from '@fluentui/react-icons/svg/filter';
import { FilterDismissRegular } from '@fluentui/react-icons/svg/filter-dismiss';
import { isBlank, isList, type Row, valueText, valueAt } from '@contract/api/json';
import type { Command } from '../../commands/commandRegistry';
import type { Translate } from '../../text/useText';
import type { Schema } from '../data/useSchema';
import type { CellAt } from '../table/copyCommands';
import type { Viewing } from '../views/useListView';
import { type Filter, negated } from './filters';

/** The filter and value that select the rows which share a cell's value, if the server has such a filter. */
function filterOfCell(
  { row, column: { field } }: CellAt<Row>,
  filters: readonly Filter[],
): [key: string, value: string] | undefined {
  const filter = filters.find(({ key }) => key === field) ?? filters.find(({ key }) => `${key}_display` === field);
  const stored = filter && valueAt(row, filter.key);
  if (!filter || isBlank(stored) || isList(stored)) return undefined;
  const text = valueText(stored);
  const value = filter.choices
    ? filter.choices.find((choice) => choice.value.toLowerCase() === text.toLowerCase())?.value
    : text;
  return value === undefined ? undefined : [filter.key, value];
}

export function filterCommands(
  cell: CellAt<Row> | undefined,
  { filters, canNegate }: Schema,
  change: Viewing['change'],
  t: Translate,
): Command[] {
  const [key, value] = (cell && filterOfCell(cell, filters)) ?? [];
  const blocked = key ? undefined : t(cell ? 'cell.noFilter' : 'cell.none');
  const include: Command = {
    id: 'filterByCell',
    title: t('cell.filter'),
    icon: <FilterRegular />,
    keys: '=',
    blocked,
    run: () => key && change({ [key]: value }),
  };
  const exclude: Command = {
    id: 'excludeCell',
    title: t('cell.exclude'),
    icon: <FilterDismissRegular />,
    keys: '-',
    blocked,
    run: () => key && change({ [negated(key)]: value, [key]: undefined }),
  };
  return canNegate ? [include, exclude] : [include];
}
