import { makeStyles, MenuButton, tokens } from '@fluentui/react-components';
import { DismissRegular } from '@fluentui/react-icons/svg/dismiss';
import type { ReactNode } from 'react';
import type { BoundAction } from '../../actions/useActions';
import { CommandButton, CommandMenu } from '../../commands/CommandControls';
import { useText } from '../../text/useText';
import { tickAllCommand } from '../grid/gridKeys';
import type { List } from '../useList';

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

/** The actions that need no row. The first is the page's main one. */
export function ToolbarButtons({ commands }: { commands: readonly BoundAction[] }): ReactNode {
  const t = useText();
  const leaders = commands.filter(
    ({ action: { menu } }, index) => !menu || commands.findIndex(({ action }) => action.menu === menu) === index,
  );
  return leaders
    .map((command, index) => {
      const { menu } = command.action;
      const appearance = index === 0 && !command.isDangerous ? 'primary' : 'secondary';
      if (!menu) return <CommandButton key={command.id} command={command} appearance={appearance} />;
      return (
        <CommandMenu key={menu} commands={commands.filter(({ action }) => action.menu === menu)}>
          <MenuButton appearance={appearance}>{t(menu)}</MenuButton>
        </CommandMenu>
      );
    })
    .reverse();
}

export function SelectionBar({ list }: { list: List }): ReactNode {
  const styles = useStyles();
  const t = useText();
  if (list.selection.size === 0 || list.definition.actions === undefined) return null;
  const commands = list.commandsFor(list.listing.ticked, 'many');
  // A long row of buttons would wrap, so all but the first few and the last go in a menu.
  const inMenu = commands.length > MOST_BUTTONS ? commands.slice(MOST_BUTTONS - 2, -1) : [];
  const tickAll =
    list.selection.size < (list.listing.count ?? 0) && list.rows.every(list.isTicked) && tickAllCommand(list, t);
  const button = (command: BoundAction): ReactNode => (
    <CommandButton key={command.id} command={command} appearance="subtle" />
  );
  const clear = {
    id: 'untick',
    title: t('list.clearSelection'),
    icon: <DismissRegular />,
    keys: 'escape',
    run: list.clearSelection,
  };
  return (
    <div className={styles.bar} role="group" aria-label={t('list.selection')}>
      <span className={styles.count} role="status">
        {t('list.selected', { count: list.selection.size })}
      </span>
      {tickAll && <CommandButton command={{ ...tickAll, keys: 'mod+a' }} appearance="outline" />}
      {commands.slice(0, inMenu.length > 0 ? MOST_BUTTONS - 2 : undefined).map(button)}
      {inMenu.length > 0 && (
        <CommandMenu commands={inMenu}>
          <MenuButton appearance="subtle">{t('more')}</MenuButton>
        </CommandMenu>
      )}
      {inMenu.length > 0 && commands.slice(-1).map(button)}
      <CommandButton command={clear} appearance="subtle" iconOnly />
    </div>
  );
}
