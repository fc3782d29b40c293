import {
  makeStyles,
  Menu,
  MenuDivider,
  MenuItem,
  MenuItemRadio,
  MenuList,
  MenuPopover,
  type PositioningVirtualElement,
  tokens,
} from '@fluentui/react-components';
import { Fragment, type MouseEvent, type ReactNode } from 'react';
import { choose, type Command } from '../../commands/commandRegistry';
import { Keys } from '../../commands/Keys';

const useStyles = makeStyles({ danger: { color: tokens.colorStatusDangerForeground1 } });

/** With `isCurrent` it is one of several alternatives. `label` is its short name, where the menu says the rest. */
export type MenuCommand = Command & { label?: string; isCurrent?: boolean };

export interface OpenMenuProps {
  /** A line parts the groups. */
  groups: readonly (readonly MenuCommand[])[];
  target: HTMLElement | PositioningVirtualElement;
  align?: 'start' | 'end';
  label?: string;
  /** It has to put the focus back. */
  onClose: () => void;
}

function Item({ command }: { command: MenuCommand }): ReactNode {
  const styles = useStyles();
  const { id, title, label = title, icon, keys, blocked, isDangerous, isCurrent } = command;
  // After the menu has closed and handed focus back, so that a dialog knows where to return it.
  const run = (event: MouseEvent): void => void setTimeout(() => choose(command, event));
  if (isCurrent !== undefined)
    return (
      <MenuItemRadio name="choice" value={id} onClick={run}>
        {label}
      </MenuItemRadio>
    );
  return (
    <MenuItem
      icon={icon}
      className={isDangerous && !blocked ? styles.danger : undefined}
      disabled={!!blocked}
      subText={blocked}
      secondaryContent={keys && <Keys keys={keys} />}
      onClick={run}
    >
      {label}
    </MenuItem>
  );
}

export default function OpenMenu({ groups, target, align = 'start', label, onClose }: OpenMenuProps): ReactNode {
  const commands = groups.flat();
  const isOnOpener = (event: { target: EventTarget | null }): boolean =>
    target instanceof HTMLElement && event.target instanceof Node && target.contains(event.target);
  return (
    <Menu
      open
      hasIcons={commands.some(({ icon }) => icon)}
      checkedValues={{ choice: commands.filter(({ isCurrent }) => isCurrent).map(({ id }) => id) }}
      positioning={{ target, position: 'below', align, autoSize: true }}
      // The opener's own click closes it.
      onOpenChange={(event, { open }) => open || isOnOpener(event) || onClose()}
    >
      <MenuPopover>
        <MenuList aria-label={label} aria-labelledby={undefined}>
          {groups
            .filter((group) => group.length > 0)
            .map((group, index) => (
              <Fragment key={index}>
                {index > 0 && <MenuDivider />}
                {group.map((command) => (
                  <Item key={command.id} command={command} />
                ))}
              </Fragment>
            ))}
        </MenuList>
      </MenuPopover>
    </Menu>
  );
}
