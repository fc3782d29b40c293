import { makeStyles, tokens } from '@fluentui/react-components';
import { DismissRegular } from '@fluentui/react-icons/svg/dismiss';
import type { ReactNode } from 'react';
import { CommandButton } from '../../commands/CommandControls';
import { useText } from '../../text/useText';
import { PHONE } from '../../ui/layout';
import { FactRows } from '../../values/FactRows';
import { useShape } from './model';

const useStyles = makeStyles({
  panel: {
    flexShrink: 0,
    width: 'clamp(300px, 34%, 460px)',
    padding: '0 0 8px 16px',
    boxSizing: 'border-box',
    position: 'relative',
    borderLeft: `1px solid ${tokens.colorNeutralStroke2}`,
    backgroundColor: tokens.colorNeutralBackground1,
    [PHONE]: {
      position: 'absolute',
      zIndex: 4,
      inset: '40% 0 0',
      width: 'auto',
      borderLeftStyle: 'none',
      boxShadow: tokens.shadow16,
    },
  },
  content: { position: 'absolute', inset: '0 0 0 16px', overflowY: 'auto' },
  header: { display: 'flex', alignItems: 'center', justifyContent: 'space-between', gap: '8px', minHeight: '36px' },
  title: { margin: 0, fontSize: tokens.fontSizeBase400, overflowWrap: 'anywhere' },
  quiet: { color: tokens.colorNeutralForeground3 },
});

/** Every column of the row under the cursor, hidden ones too where they hold something, with long text in full. */
export function Peek({ row, onClose }: { row: unknown; onClose: () => void }): ReactNode {
  const styles = useStyles();
  const t = useText();
  const shape = useShape();
  const facts = (row === undefined ? [] : shape.columns)
    .filter((column) => column.isVisible || column.text(row) !== '')
    .map((column) => ({ field: column.field, label: column.label, value: column.render(row) }));
  const close = { id: 'close', title: t('close'), icon: <DismissRegular />, keys: 'escape', run: onClose };
  return (
    <aside className={styles.panel} aria-label={t('list.peeked')}>
      {/* eslint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls, so the keyboard has to reach it */}
      <div className={styles.content} tabIndex={0}>
        <div className={styles.header}>
          <h2 className={styles.title} aria-live="polite">
            {row === undefined ? t('list.peeked') : shape.nameOf(row)}
          </h2>
          <CommandButton command={close} appearance="subtle" size="small" iconOnly />
        </div>
        {row === undefined ? <p className={styles.quiet}>{t('cell.none')}</p> : <FactRows rows={facts} />}
        {row !== undefined && shape.unfold?.(row)}
      </div>
    </aside>
  );
}
