import { CopyRegular } from '@fluentui/react-icons/svg/copy';
import { TableCopyRegular } from '@fluentui/react-icons/svg/table-copy';
import type { Command } from '../../commands/commandRegistry';
import { isTyping } from '../../commands/CommandScope';
import { copyAndSay } from '../../ui/clipboard';
import type { Tools } from '../../ui/useTools';
import type { TableColumn } from './model';
import { tableText } from './tableText';

/** The cell under the cursor. */
export interface CellAt<Item = unknown> {
  row: Item;
  column: TableColumn<Item>;
}

export function copyCommands(
  cell: CellAt | undefined,
  rows: readonly unknown[],
  columns: readonly TableColumn[],
  tools: Tools,
): Command[] {
  const { t } = tools;
  const copyRows = (): void => {
    const visible = columns.filter(({ isVisible }) => isVisible);
    const lines = rows.map((row) => visible.map((column) => column.text(row)));
    const text = tableText([visible.map(({ label }) => label), ...lines]);
    copyAndSay(text, tools, t('cell.rowsCopied', { count: rows.length }));
  };
  return [
    {
      id: 'copyCell',
      title: t('cell.copy'),
      icon: <CopyRegular />,
      keys: 'y',
      blocked: cell ? undefined : t('cell.none'),
      run: () => cell && copyAndSay(cell.column.text(cell.row), tools),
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
