import { makeStyles, tokens } from '@fluentui/react-components';
import { DismissRegular } from '@fluentui/react-icons/svg/dismiss';
import type { ReactNode } from 'react';
import { useText } from '../text/useText';
import { TRUNCATE } from './layout';

const useStyles = makeStyles({
  chip: {
    display: 'inline-flex',
    alignItems: 'center',
    gap: '2px',
    maxWidth: '100%',
    height: '22px',
    padding: '0 6px',
    boxSizing: 'border-box',
    borderRadius: tokens.borderRadiusMedium,
    backgroundColor: tokens.colorNeutralBackground1Selected,
    color: tokens.colorNeutralForeground1,
    fontSize: tokens.fontSizeBase200,
    lineHeight: '22px',
  },
  text: TRUNCATE,
  button: {
    ...TRUNCATE,
    padding: 0,
    border: 'none',
    backgroundColor: 'transparent',
    color: 'inherit',
    font: 'inherit',
    cursor: 'pointer',
  },
  remove: {
    display: 'inline-flex',
    padding: '4px 0 4px 4px',
    border: 'none',
    backgroundColor: 'transparent',
    color: tokens.colorNeutralForeground3,
    fontSize: '12px',
    cursor: 'pointer',
  },
});

interface ChipProps {
  text: string;
  onEdit?: () => void;
  onRemove?: () => void;
  /** False where the keyboard has a quicker way to do the same, so that Tab need not visit every chip. */
  isTabStop?: boolean;
}

export function Chip({ text, onEdit, onRemove, isTabStop = true }: ChipProps): ReactNode {
  const styles = useStyles();
  const t = useText();
  const tabIndex = isTabStop ? undefined : -1;
  return (
    <span className={styles.chip} title={text}>
      {onEdit ? (
        <button type="button" tabIndex={tabIndex} className={styles.button} onClick={onEdit}>
          {text}
        </button>
      ) : (
        <span className={styles.text}>{text}</span>
      )}
      {onRemove && (
        <button
          type="button"
          tabIndex={tabIndex}
          className={styles.remove}
          aria-label={t('removeNamed', { name: text })}
          onClick={onRemove}
        >
          <DismissRegular />
        </button>
      )}
    </span>
  );
}
