import { makeStyles, MenuButton, tokens } from '@fluentui/react-components';
import { DismissRegular } from '@fluentui/react-icons/svg/dismiss';
import type { ReactNode } from 'react';
import { useAppSelector } from '@store/hooks';
import { selectIsTicked } from '@store/tables';
import { CommandButton, CommandMenu } from '../../commands/CommandControls';
import type { Command } from '../../commands/commandRegistry';
import { useText } from '../../text/useText';
import { useContent, useShape } from './model';
import { useTickedRows, useTicking } from './ticks';

const MOST_BUTTONS = 4;

const useStyles = makeStyles({
  // Below the rows, so that ticking one neither shifts the rest under the pointer nor covers any.
  bar: {
    margin: '8px auto',
    display: 'flex',
    flexWrap: 'wrap',
    alignItems: 'center',
    justifyContent: 'center',
    gap: '2px',
    padding: '6px 6px 6px 14px',
    border: `1px solid ${tokens.colorNeutralStroke2}`,
    borderRadius: tokens.borderRadiusXLarge,
    backgroundColor: tokens.colorNeutralBackground1,
    boxShadow: tokens.shadow8,
  },
  count: { marginRight: '8px', fontWeight: tokens.fontWeightSemibold, whiteSpace: 'nowrap' },
});

interface SelectionBarProps {
  /** Of the matches on every page. */
  count: number;
  tickAll: Command | undefined;
}

export function SelectionBar({ count, tickAll }: SelectionBarProps): ReactNode {
  const shape = useShape();
  const content = useContent();
  const styles = useStyles();
  const t = useText();
  const ticked = useTickedRows(shape, content.rows);
  const { clear } = useTicking(shape);
  const isPageTicked = useAppSelector((state) =>
    content.rows.every((row) => selectIsTicked(state, shape.table, shape.keyOf(row))),
  );
  if (ticked.length === 0 || !content.commandsFor) return null;
  const commands = content.commandsFor(ticked, 'bulk');
  // A long row of buttons would wrap, so all but the first few and the last go in a menu.
  const inMenu = commands.length > MOST_BUTTONS ? commands.slice(MOST_BUTTONS - 2, -1) : [];
  const button = (command: Command): ReactNode => (
    <CommandButton key={command.id} command={command} appearance="subtle" />
  );
  const untick = {
    id: 'untick',
    title: t('list.clearSelection'),
    icon: <DismissRegular />,
    keys: 'escape',
    run: clear,
  };
  return (
    <div className={styles.bar} role="group" aria-label={t('list.selection')}>
      <span className={styles.count} role="status">
        {t('list.selected', { count: ticked.length })}
      </span>
      {tickAll && isPageTicked && ticked.length < count && (
        <CommandButton command={{ ...tickAll, keys: 'mod+a' }} appearance="outline" />
      )}
      {commands.slice(0, inMenu.length > 0 ? MOST_BUTTONS - 2 : undefined).map(button)}
      {inMenu.length > 0 && (
        <CommandMenu commands={inMenu}>
          <MenuButton appearance="subtle">{t('more')}</MenuButton>
        </CommandMenu>
      )}
      {inMenu.length > 0 && commands.slice(-1).map(button)}
      <CommandButton command={untick} appearance="subtle" iconOnly />
    </div>
  );
}
