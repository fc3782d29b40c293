import { makeStyles, tokens } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import { useText } from '../text/useText';

const useStyles = makeStyles({
  change: { overflowWrap: 'anywhere' },
  old: { color: tokens.colorNeutralForeground3 },
  new: { textDecorationLine: 'none', fontWeight: tokens.fontWeightSemibold },
});

const LONGEST = 160;

const shortened = (text: string): string => (text.length > LONGEST ? `${text.slice(0, LONGEST)}…` : text);

/** An old value and the new one. */
export function Change({ before, after }: { before: string; after: string }): ReactNode {
  const styles = useStyles();
  const empty = useText()('transfer:emptyValue');
  return (
    <span className={styles.change} title={`${before || empty} → ${after || empty}`}>
      <del className={styles.old}>{shortened(before) || empty}</del> →{' '}
      <ins className={styles.new}>{shortened(after) || empty}</ins>
    </span>
  );
}
