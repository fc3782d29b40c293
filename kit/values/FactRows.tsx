import { makeStyles, tokens } from '@fluentui/react-components';
import type { ReactNode } from 'react';

const useStyles = makeStyles({
  list: { columnWidth: '360px', columnCount: 2, columnGap: '24px', margin: 0 },
  fact: {
    display: 'grid',
    gridTemplateColumns: 'min(132px, 40%) minmax(0, 1fr)',
    columnGap: '12px',
    breakInside: 'avoid',
  },
  label: { padding: '6px 0', color: tokens.colorNeutralForeground3 },
  value: {
    display: 'flex',
    flexWrap: 'wrap',
    alignItems: 'center',
    minHeight: '32px',
    margin: 0,
    whiteSpace: 'pre-wrap',
    overflowWrap: 'anywhere',
  },
});

export function FactRows({ rows }: { rows: readonly { field: string; label: string; value: ReactNode }[] }): ReactNode {
  const styles = useStyles();
  return (
    <dl className={styles.list}>
      {rows.map(({ field, label, value }) => (
        <div key={field} className={styles.fact}>
          <dt className={styles.label}>{label}</dt>
          <dd className={styles.value}>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
