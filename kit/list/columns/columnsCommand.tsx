import { ColumnTripleRegular } from '@fluentui/react-icons/svg/column-triple';
import type { Command } from '../../commands/commandRegistry';
import { lazyPart } from '../../ui/lazyPart';
import type { Tools } from '../../ui/useTools';
import type { TableColumn } from '../table/model';
import type { Arrange } from './arrangement';

const ColumnSettings = lazyPart(() => import('./ColumnSettings'));

export function columnsCommand(columns: readonly TableColumn[], onArrange: Arrange, tools: Tools): Command {
  return {
    id: 'columns',
    title: tools.t('list.columns'),
    icon: <ColumnTripleRegular />,
    run: () =>
      void tools.dialogs.open((close) => <ColumnSettings initial={columns} onArrange={onArrange} onClose={close} />),
  };
}
