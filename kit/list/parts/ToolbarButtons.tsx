import { MenuButton } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import type { BoundAction } from '../../actions/useActions';
import { CommandButton, CommandMenu } from '../../commands/CommandControls';
import { useText } from '../../text/useText';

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
