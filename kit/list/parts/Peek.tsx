import { makeStyles, tokens } from '@fluentui/react-components';
import { DismissRegular } from '@fluentui/react-icons/svg/dismiss';
import type { ReactNode } from 'react';
import { nameOf } from '@contract/endpoints';
import { type Row, valueAt } from '@contract/api/json';
import { CommandButton } from '../../commands/CommandControls';
import { useText } from '../../text/useText';
import { PHONE } from '../../ui/layout';
import { Facts } from '../../values/Facts';
import { ListContext } from '../grid/gridParts';
import type { List } from '../useList';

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

/** Every column of the row under the cursor, hidden ones too, with long text in full. */
export function Peek({ list, row, onClose }: { list: List; row: Row | undefined; onClose: () => void }): ReactNode {
  const styles = useStyles();
  const t = useText();
  const Expanded = list.definition.expanded;
  const facts = list.columns.filter(({ field, isVisible }) => isVisible || (row && valueAt(row, field) !== undefined));
  const close = { id: 'close', title: t('close'), icon: <DismissRegular />, keys: 'escape', run: onClose };
  return (
    <aside className={styles.panel} aria-label={t('list.peeked')}>
      {/* eslint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls, so the keyboard has to reach it */}
      <div className={styles.content} tabIndex={0}>
        <div className={styles.header}>
          <h2 className={styles.title} aria-live="polite">
            {row ? nameOf(list.source.resource, row) : t('list.peeked')}
          </h2>
          <CommandButton command={close} appearance="subtle" size="small" iconOnly />
        </div>
        <ListContext value={list}>
          {row ? (
            <Facts resource={list.screens} row={row} facts={facts} fields={list.fields} />
          ) : (
            <p className={styles.quiet}>{t('cell.none')}</p>
          )}
          {row && Expanded && <Expanded row={row} />}
        </ListContext>
      </div>
    </aside>
  );
}
