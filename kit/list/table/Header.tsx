import { makeStyles, mergeClasses, tokens } from '@fluentui/react-components';
import { ArrowDownRegular } from '@fluentui/react-icons/svg/arrow-down';
import { ArrowSortRegular } from '@fluentui/react-icons/svg/arrow-sort';
import { ArrowUpRegular } from '@fluentui/react-icons/svg/arrow-up';
import { FilterRegular } from '@fluentui/react-icons/svg/filter';
import { memo, type ReactNode, useState } from 'react';
import { PopupMenu } from '../../commands/CommandControls';
import { useText } from '../../text/useText';
import { TRUNCATE } from '../../ui/layout';
import { ACTIONS_COLUMN, FOLD_COLUMN, TICK_COLUMN } from './layout';
import { type TableColumn, useContent, useShape } from './model';
import { TickHeader } from './TickBoxes';

const useStyles = makeStyles({
  header: {
    display: 'flex',
    alignItems: 'center',
    gap: '4px',
    minWidth: 0,
    height: '100%',
    padding: 0,
    border: 'none',
    backgroundColor: 'transparent',
    color: 'inherit',
    font: 'inherit',
    cursor: 'pointer',
    '& > svg': { flexShrink: 0, color: tokens.colorNeutralForeground4 },
  },
  inUse: { color: tokens.colorBrandForeground1, '& > svg': { color: 'inherit' } },
  text: TRUNCATE,
  // For screen readers: the buttons beneath speak for themselves.
  unseen: { width: '1px', overflow: 'hidden', opacity: 0 },
});

function FilterHeader({ column: { field, label, choices = [] } }: { column: TableColumn }): ReactNode {
  const content = useContent();
  const styles = useStyles();
  const t = useText();
  const [opener, setOpener] = useState<HTMLElement>();
  const current = content.filters[field] ?? '';
  const items = [{ value: '', label: t('all') }, ...choices].map((choice) => ({
    id: `choice ${choice.value}`,
    title: choice.label,
    isCurrent: choice.value === current,
    run: () => content.changeView({ [field]: choice.value }),
  }));
  const close = (): void => {
    setOpener(undefined);
    opener?.closest<HTMLElement>('[role="columnheader"]')?.focus();
  };
  return (
    <>
      <button
        type="button"
        tabIndex={-1}
        className={mergeClasses(styles.header, current !== '' && styles.inUse)}
        aria-haspopup="menu"
        aria-expanded={opener !== undefined}
        onClick={({ currentTarget }) => setOpener(opener ? undefined : currentTarget)}
      >
        <span className={styles.text}>{label}</span>
        <FilterRegular />
      </button>
      {opener && <PopupMenu label={label} target={opener} groups={[items]} onClose={close} />}
    </>
  );
}

function SortHeader({ column: { field, label } }: { column: TableColumn }): ReactNode {
  const content = useContent();
  const styles = useStyles();
  const t = useText();
  const direction = content.order === field ? 'ascending' : content.order === `-${field}` ? 'descending' : 'unsorted';
  const { Icon, next } = {
    unsorted: { Icon: ArrowSortRegular, next: field },
    ascending: { Icon: ArrowUpRegular, next: `-${field}` },
    descending: { Icon: ArrowDownRegular, next: undefined },
  }[direction];
  return (
    <button
      type="button"
      tabIndex={-1}
      className={mergeClasses(styles.header, direction !== 'unsorted' && styles.inUse)}
      aria-label={t(`list.${direction}`, { name: label })}
      onClick={() => content.changeView({ order: next })}
    >
      <span className={styles.text}>{label}</span>
      <Icon />
    </button>
  );
}

/** What a header holds, in the plain table and in the grid alike. */
export const Header = memo(function Header({ lane }: { lane: string }): ReactNode {
  const column = useShape().columns.find(({ field }) => field === lane);
  const styles = useStyles();
  const t = useText();
  if (lane === TICK_COLUMN) return <TickHeader />;
  if (lane === FOLD_COLUMN) return <span className={styles.unseen}>{t('detail.facts')}</span>;
  if (lane === ACTIONS_COLUMN) return <span className={styles.unseen}>{t('list.actions')}</span>;
  if (!column) return null;
  if (column.choices) return <FilterHeader column={column} />;
  if (column.isSortable) return <SortHeader column={column} />;
  return (
    <span className={styles.text} title={column.label}>
      {column.label}
    </span>
  );
});
