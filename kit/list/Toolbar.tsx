import { makeStyles, MenuButton, tokens } from '@fluentui/react-components';
import { DismissRegular } from '@fluentui/react-icons/svg/dismiss';
import type { ReactNode } from 'react';
import type { BoundAction } from '../actions/useActions';
import { CommandButton, CommandMenu } from '../commands/CommandControls';
import { useText } from '../text/useText';
import type { List } from './useList';

const useStyles = makeStyles({
  // It floats over the rows, so that ticking one does not shift the rest under the pointer.
  bar: {
    position: 'absolute',
    zIndex: 5,
    left: 0,
    right: 0,
    bottom: '12px',
    width: 'fit-content',
    maxWidth: '96%',
    margin: '0 auto',
    display: 'flex',
    flexWrap: 'wrap',
    alignItems: 'center',
    justifyContent: 'center',
    gap: '2px',
    padding: '6px 6px 6px 14px',
    border: `1px solid ${tokens.colorNeutralStroke2}`,
    borderRadius: tokens.borderRadiusXLarge,
    backgroundColor: tokens.colorNeutralBackground1,
    boxShadow: tokens.shadow16,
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
      const appearance = index === 0 ? 'primary' : 'secondary';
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
  const commands = list.commandsFor([...list.selection.values()], 'many');
  if (list.selection.size === 0 || commands.length === 0) return null;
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
      {commands.map((command) => (
        <CommandButton key={command.id} command={command} appearance="subtle" />
      ))}
      <CommandButton command={clear} appearance="subtle" iconOnly />
    </div>
  );
}
