import { Button, type ButtonProps, makeStyles } from '@fluentui/react-components';
import {
  cloneElement,
  type HTMLAttributes,
  type KeyboardEvent,
  type MouseEvent,
  type ReactElement,
  type ReactNode,
  Suspense,
  useState,
} from 'react';
import { PartBoundary } from '../ui/Boundary';
import { Hint } from '../ui/Hint';
import { lazyPart } from '../ui/lazyPart';
import type { MenuCommand, OpenMenuProps } from '../ui/popups/OpenMenu';
import { choose, type Command } from './commandRegistry';
import { HeldKeys } from './heldKeys';
import { Keys } from './Keys';

export type { MenuCommand };

export const OpenMenu = lazyPart(() => import(/* webpackChunkName: "popups" */ '../ui/popups/OpenMenu'));

const useStyles = makeStyles({
  hint: { display: 'inline-flex', alignItems: 'center', gap: '8px' },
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
    <Hint content={hint} description={blocked}>
      {button}
    </Hint>
  );
}

/** A menu that is open while it is mounted, at a control or a point. */
export function PopupMenu(props: OpenMenuProps): ReactNode {
  return (
    <PartBoundary onFailure={props.onClose}>
      <Suspense fallback={<HeldKeys />}>
        <OpenMenu {...props} />
      </Suspense>
    </PartBoundary>
  );
}

interface CommandMenuProps {
  commands: readonly MenuCommand[];
  /** Shown beside a button that has an icon alone. */
  hint?: string;
  /** The button that opens it. */
  children: ReactElement<HTMLAttributes<HTMLElement>>;
}

export function CommandMenu({ commands, hint, children }: CommandMenuProps): ReactNode {
  const [opener, setOpener] = useState<HTMLElement>();
  const close = (): void => {
    setOpener(undefined);
    // A click elsewhere has put the focus where it was meant to go.
    if (document.activeElement?.closest('[role="menu"]') || document.activeElement === document.body) opener?.focus();
  };
  const button = cloneElement(children, {
    'aria-haspopup': 'menu',
    'aria-expanded': opener !== undefined,
    onClick: ({ currentTarget }: MouseEvent<HTMLElement>) => setOpener(opener ? undefined : currentTarget),
    onKeyDown(event: KeyboardEvent<HTMLElement>) {
      if (event.key !== 'ArrowDown') return;
      event.preventDefault();
      setOpener(event.currentTarget);
    },
  });
  return (
    <>
      {hint ? <Hint content={hint}>{button}</Hint> : button}
      {opener && (
        <PopupMenu
          groups={[commands]}
          target={opener}
          label={opener.getAttribute('aria-label') ?? opener.textContent}
          onClose={close}
        />
      )}
    </>
  );
}
