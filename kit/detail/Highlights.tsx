import { makeStyles, tokens } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import { useText } from '../text/useText';

const useStyles = makeStyles({
  root: {
    padding: '14px 16px',
    borderRadius: tokens.borderRadiusLarge,
    backgroundColor: tokens.colorNeutralBackground2,
  },
  list: { display: 'flex', flexWrap: 'wrap', gap: '12px 36px', margin: 0 },
  item: { minWidth: 0, maxWidth: '100%' },
  label: { color: tokens.colorNeutralForeground3, fontSize: tokens.fontSizeBase200 },
  value: {
    display: 'flex',
    flexWrap: 'wrap',
    alignItems: 'center',
    columnGap: '6px',
    minHeight: '26px',
    margin: 0,
    overflowWrap: 'anywhere',
  },
  note: { color: tokens.colorNeutralForeground3 },
});

export interface Highlight {
  label: string;
  value: ReactNode;
  /** Stands quietly beside the value. */
  note?: ReactNode;
}

/** The few facts that a record's page opens with. */
export function Highlights({ items }: { items: readonly Highlight[] }): ReactNode {
  const styles = useStyles();
  return (
    <section className={styles.root} aria-label={useText()('detail.status')}>
      <dl className={styles.list}>
        {items.map(({ label, value, note }, index) => (
          <div key={index} className={styles.item}>
            <dt className={styles.label}>{label}</dt>
            <dd className={styles.value}>
              {value} {note && <span className={styles.note}>{note}</span>}
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
