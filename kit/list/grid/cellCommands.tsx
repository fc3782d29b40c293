import { CopyRegular } from '@fluentui/react-icons/svg/copy';
import { FilterRegular } from '@fluentui/react-icons/svg/filter';
import { FilterDismissRegular } from '@fluentui/react-icons/svg/filter-dismiss';
import { TableCopyRegular } from '@fluentui/react-icons/svg/table-copy';
import { parseWireTime } from '@contract/time/datetime';
import { isBlank, isList, type Row, textOf, valueAt } from '@contract/api/json';
import { fieldAt } from '@contract/api/metadata';
import type { Command } from '../../commands/commandRegistry';
import { isTyping } from '../../commands/CommandScope';
import { copyAndSay } from '../../ui/clipboard';
import type { Tools } from '../../ui/useTools';
import { displayText } from '../../values/basicFormatters';
import { isDateField } from '../../values/fieldValue';
import { negated } from '../search/filters';
import { tableText } from './tableText';
import type { Cursor } from './useCursor';
import type { List } from '../useList';

function cellText(row: Row, field: string, { fields }: List, { t }: Tools): string {
  const value = valueAt(row, field);
  const metadata = fieldAt(fields, field);
  if (isDateField(field, metadata?.type))
    return parseWireTime(textOf(value))?.toFormat('yyyy-MM-dd HH:mm:ss ZZ') ?? textOf(value);
  const text = displayText({ row, field, value, metadata });
  return typeof value === 'boolean' && text === String(value) ? t(value ? 'yes' : 'no') : text;
}

/** The filter and value that select the rows which share a cell's value, if the server has such a filter. */
function filterOfCell(row: Row, field: string, { filters }: List): [key: string, value: string] | undefined {
  const filter = filters.find(({ key }) => key === field) ?? filters.find(({ key }) => `${key}_display` === field);
  const stored = filter && valueAt(row, filter.key);
  if (!filter || isBlank(stored) || isList(stored)) return undefined;
  const text = textOf(stored);
  const value = filter.choices
    ? filter.choices.find((choice) => choice.value.toLowerCase() === text.toLowerCase())?.value
    : text;
  return value === undefined ? undefined : [filter.key, value];
}

export function cellCommands(list: List, { row, field }: Pick<Cursor, 'row' | 'field'>, tools: Tools): Command[] {
  const { t } = tools;
  const columns = list.columns.filter(({ isVisible }) => isVisible);
  const column = columns.find((each) => each.field === field);
  const rows = list.selection.size > 0 ? [...list.selection.values()] : row ? [row] : [];
  const noCell = row && column ? undefined : t('cell.none');
  const [key, value] = (row && column && filterOfCell(row, column.field, list)) ?? [];
  const noFilter = noCell ?? (key ? undefined : t('cell.noFilter'));
  const exclude: Command = {
    id: 'excludeCell',
    title: t('cell.exclude'),
    icon: <FilterDismissRegular />,
    keys: '-',
    blocked: noFilter,
    run: () => key && list.change({ [negated(key)]: value, [key]: undefined }),
  };
  const copyRows = (): void => {
    const lines = rows.map((each) => columns.map((shown) => cellText(each, shown.field, list, tools)));
    const text = tableText([columns.map(list.titleOf), ...lines]);
    copyAndSay(text, tools, t('cell.rowsCopied', { count: rows.length }));
  };
  return [
    {
      id: 'filterByCell',
      title: t('cell.filter'),
      icon: <FilterRegular />,
      keys: '=',
      blocked: noFilter,
      run: () => key && list.change({ [key]: value }),
    },
    ...(list.canNegate ? [exclude] : []),
    {
      id: 'copyCell',
      title: t('cell.copy'),
      icon: <CopyRegular />,
      keys: 'y',
      blocked: noCell,
      run: () => row && column && copyAndSay(cellText(row, column.field, list, tools), tools),
    },
    {
      id: 'copyRows',
      title: t('cell.copyRows'),
      icon: <TableCopyRegular />,
      keys: 'mod+c',
      blocked: rows.length > 0 ? undefined : t('blocked.noRow'),
      // Text that the user has marked is what they mean to copy.
      accepts: (event) => rows.length > 0 && !isTyping(event) && !String(getSelection() ?? ''),
      run: copyRows,
    },
  ];
}
