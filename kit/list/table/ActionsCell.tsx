import { makeStyles } from '@fluentui/react-components';
import { MoreHorizontalRegular } from '@fluentui/react-icons/svg/more-horizontal';
import { type ReactNode, useState } from 'react';
import { PopupMenu } from '../../commands/CommandControls';
import { choose } from '../../commands/commandRegistry';
import { useText } from '../../text/useText';
import { CellButton } from '../../ui/CellButton';
import { useContent, useShape } from './model';

const useStyles = makeStyles({ actions: { display: 'flex', gap: '2px', marginLeft: 'auto' } });

/** Up to two actions show as buttons. Of more, the first does, and the rest are bound only when their menu opens. */
export function ActionsCell({ row }: { row: unknown }): ReactNode {
  const shape = useShape();
  const content = useContent();
  const styles = useStyles();
  const t = useText();
  const [opener, setOpener] = useState<HTMLElement>();
  const commands = content.commandsFor?.([row], opener ? 'all' : 'first') ?? [];
  const hasMenu = commands.length > 2;
  const more = t('list.moreFor', { name: shape.nameOf(row) });
  const close = (): void => {
    setOpener(undefined);
    opener?.closest<HTMLElement>('[role="gridcell"]')?.focus();
  };
  return (
    <div className={styles.actions}>
      {commands.slice(0, hasMenu ? 1 : 2).map((command) => (
        <CellButton
          key={command.id}
          data-quiet={(hasMenu && !command.isProminent) || undefined}
          aria-label={command.title}
          aria-disabled={command.blocked ? true : undefined}
          title={command.blocked ?? command.title}
          onClick={(event) => command.blocked ?? choose(command, event)}
        >
          {command.icon ?? command.title}
        </CellButton>
      ))}
      {hasMenu && (
        <CellButton
          aria-label={more}
          aria-haspopup="menu"
          aria-expanded={opener !== undefined}
          onClick={({ currentTarget }) => setOpener(opener ? undefined : currentTarget)}
        >
          <MoreHorizontalRegular />
        </CellButton>
      )}
      {opener && <PopupMenu label={more} target={opener} align="end" groups={[commands.slice(1)]} onClose={close} />}
    </div>
  );
}
