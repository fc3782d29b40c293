import { makeStyles, tokens } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import { useAppSelector } from '@store/hooks';
import { keysInForce } from './bindings';

const isApple = /Mac|iPhone|iPad/.test(navigator.userAgent);

const NAMES: Record<string, string> = {
  mod: isApple ? '⌘' : 'Ctrl',
  shift: 'Shift',
  enter: 'Enter',
  escape: 'Esc',
  delete: 'Del',
  backspace: 'Backspace',
  space: 'Space',
  tab: 'Tab',
  arrowup: '↑',
  arrowdown: '↓',
};

const useStyles = makeStyles({
  keys: { display: 'inline-flex', gap: '3px', verticalAlign: 'middle' },
  key: {
    minWidth: '18px',
    padding: '0 4px',
    boxSizing: 'border-box',
    border: `1px solid ${tokens.colorNeutralStroke2}`,
    borderRadius: tokens.borderRadiusMedium,
    backgroundColor: tokens.colorNeutralBackground2,
    color: tokens.colorNeutralForeground2,
    font: `${tokens.fontSizeBase100}/16px ${tokens.fontFamilyBase}`,
    textAlign: 'center',
  },
});

/** Shows the first way to press a command's keys. It is a hint for the eye, and no part of a control's name. */
export function Keys({ keys, isSpoken = false }: { keys: string | undefined; isSpoken?: boolean }): ReactNode {
  const styles = useStyles();
  const bindings = useAppSelector(({ preferences }) => preferences.keyBindings);
  if (!keys) return null;
  return (
    <span className={styles.keys} aria-hidden={!isSpoken}>
      {keysInForce(keys, bindings)
        .split(',')[0]
        ?.split(/[+>]/)
        .map((key, index) => (
          <kbd key={index} className={styles.key}>
            {NAMES[key] ?? key.toUpperCase()}
          </kbd>
        ))}
    </span>
  );
}
