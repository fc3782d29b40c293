import {
  Button,
  type ButtonProps,
  makeStyles,
  Menu,
  MenuItem,
  MenuList,
  MenuPopover,
  MenuTrigger,
  tokens,
  Tooltip,
} from '@fluentui/react-components';
import type { ReactElement, ReactNode } from 'react';
import { choose, type Command } from './commandRegistry';
import { Keys } from './Keys';

const useStyles = makeStyles({
  hint: { display: 'inline-flex', alignItems: 'center', gap: '8px' },
  danger: { color: tokens.colorStatusDangerForeground1 },
  button: { whiteSpace: 'nowrap', minWidth: 'auto' },
});

interface CommandButtonProps extends Pick<ButtonProps, 'appearance' | 'size'> {
  command: Command;
  iconOnly?: boolean;
}

/** A blocked command stays focusable, so that its reason can be read by keyboard too. */
export function CommandButton({ command, iconOnly = false, ...look }: CommandButtonProps): ReactNode {
  const styles = useStyles();
  const { title, icon, keys, blocked } = command;
  const showsText = !iconOnly || !icon;
  const button = (
    <Button
      {...look}
      className={showsText ? styles.button : undefined}
      icon={icon}
      disabledFocusable={!!blocked}
      aria-label={title}
      onClick={(event) => choose(command, event)}
    >
      {showsText ? title : undefined}
    </Button>
  );
  if (showsText && !keys && !blocked) return button;
  const hint = blocked ?? (
    <span className={styles.hint}>
      {title}
      <Keys keys={keys} />
    </span>
  );
  return (
    <Tooltip content={<>{hint}</>} relationship={blocked ? 'description' : 'inaccessible'}>
      {button}
    </Tooltip>
  );
}

export function CommandItems({ commands }: { commands: readonly Command[] }): ReactNode {
  const styles = useStyles();
  return commands.map((command) => (
    <MenuItem
      key={command.id}
      icon={command.icon}
      className={command.isDangerous && !command.blocked ? styles.danger : undefined}
      disabled={!!command.blocked}
      subText={command.blocked}
      secondaryContent={command.keys && <Keys keys={command.keys} />}
      // After the menu has closed and handed focus back, so that a dialog knows where to return it.
      onClick={(event) => setTimeout(() => choose(command, event))}
    >
      {command.title}
    </MenuItem>
  ));
}

export function CommandMenu({
  commands,
  children,
}: {
  commands: readonly Command[];
  children: ReactElement;
}): ReactNode {
  return (
    <Menu hasIcons={commands.some(({ icon }) => icon)} positioning={{ autoSize: true }}>
      <MenuTrigger disableButtonEnhancement>{children}</MenuTrigger>
      <MenuPopover>
        <MenuList>
          <CommandItems commands={commands} />
        </MenuList>
      </MenuPopover>
    </Menu>
  );
}
