import { makeStyles } from '@fluentui/react-components';
import { MoreHorizontalRegular } from '@fluentui/react-icons/svg/more-horizontal';
import type { CustomCellRendererProps } from 'ag-grid-react';
import { type ReactNode, useState } from 'react';
import { nameOf } from '@contract/endpoints';
import type { Row } from '@contract/api/json';
import { PopupMenu } from '../../commands/CommandControls';
import { choose } from '../../commands/commandRegistry';
import { useText } from '../../text/useText';
import { CellButton } from '../../ui/CellButton';
import { useEnclosingList } from './gridParts';

const useStyles = makeStyles({ actions: { display: 'flex', gap: '2px', marginLeft: 'auto' } });

/** Up to two actions show as buttons. Of more, the first does, and the rest are in a menu that exists only while open. */
export function ActionsCell({ data: row }: CustomCellRendererProps<Row>): ReactNode {
  const { commandsFor, source } = useEnclosingList();
  const styles = useStyles();
  const t = useText();
  const [opener, setOpener] = useState<HTMLElement>();
  if (!row) return null;
  const commands = commandsFor([row], 'one', 'many');
  const shownCount = commands.length > 2 ? 1 : 2;
  const more = t('list.moreFor', { name: nameOf(source.resource, row) });
  const close = (): void => {
    setOpener(undefined);
    opener?.closest<HTMLElement>('[role="gridcell"]')?.focus();
  };
  return (
    <div className={styles.actions} data-quiet>
      {commands.slice(0, shownCount).map((command) => (
        <CellButton
          key={command.id}
          aria-label={command.title}
          aria-disabled={command.blocked ? true : undefined}
          title={command.blocked ?? command.title}
          onClick={(event) => command.blocked ?? choose(command, event)}
        >
          {command.icon ?? command.title}
        </CellButton>
      ))}
      {commands.length > shownCount && (
        <CellButton
          aria-label={more}
          aria-haspopup="menu"
          aria-expanded={opener !== undefined}
          onClick={({ currentTarget }) => setOpener(opener ? undefined : currentTarget)}
        >
          <MoreHorizontalRegular />
        </CellButton>
      )}
      {opener && (
        <PopupMenu groups={[commands.slice(shownCount)]} target={opener} align="end" label={more} onClose={close} />
      )}
    </div>
  );
}
