import {
  makeStyles,
  Menu,
  MenuItemRadio,
  MenuList,
  MenuPopover,
  MenuTrigger,
  mergeClasses,
  tokens,
} from '@fluentui/react-components';
import { ArrowDownRegular } from '@fluentui/react-icons/svg/arrow-down';
import { ArrowSortRegular } from '@fluentui/react-icons/svg/arrow-sort';
import { ArrowUpRegular } from '@fluentui/react-icons/svg/arrow-up';
import { FilterRegular } from '@fluentui/react-icons/svg/filter';
import type { CustomCellRendererProps, CustomHeaderProps } from 'ag-grid-react';
import { createContext, type ReactNode, useContext } from 'react';
import { nameOf } from '@contract/endpoints';
import type { Row } from '@contract/api/json';
import { fieldAt } from '@contract/api/metadata';
import { useText } from '../../text/useText';
import { TRUNCATE } from '../../ui/layout';
import { FieldValue } from '../../values/fieldValue';
import type { FormatterProps } from '../../values/formatter';
import type { Filter } from '../search/filters';
import type { List } from '../useList';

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
  tick: {
    display: 'flex',
    alignItems: 'center',
    justifyContent: 'center',
    width: '32px',
    height: '32px',
    cursor: 'pointer',
    '& > input': {
      width: '16px',
      height: '16px',
      margin: 0,
      accentColor: tokens.colorCompoundBrandBackground,
      cursor: 'inherit',
    },
  },
});

/** The grid renders these through portals, so they read the list from context and update without its help. */
export const ListContext = createContext<List | undefined>(undefined);

export function useEnclosingList(): List {
  const list = useContext(ListContext);
  if (!list) throw new Error('A grid part is outside its grid');
  return list;
}

/** The browser's own checkbox, as every row has one. */
function Tick({
  label,
  state,
  onChange,
}: {
  label: string;
  state: boolean | 'mixed';
  onChange: () => void;
}): ReactNode {
  const markMixed = (input: HTMLInputElement | null): void => void (input && (input.indeterminate = state === 'mixed'));
  return (
    <label className={useStyles().tick}>
      <input
        ref={markMixed}
        type="checkbox"
        tabIndex={-1}
        aria-label={label}
        checked={state === true}
        onChange={onChange}
      />
    </label>
  );
}

export function TickCell({ data: row }: CustomCellRendererProps<Row>): ReactNode {
  const { source, isTicked, setTicked } = useEnclosingList();
  const t = useText();
  if (!row) return null;
  const label = t('list.tickRow', { name: nameOf(source.resource, row) });
  return <Tick label={label} state={isTicked(row)} onChange={() => setTicked([row], !isTicked(row))} />;
}

export function TickHeader(): ReactNode {
  const { rows, isTicked, setTicked } = useEnclosingList();
  const t = useText();
  const count = rows.filter(isTicked).length;
  const state = count > 0 && (count === rows.length || 'mixed');
  return <Tick label={t('list.tickPage')} state={state} onChange={() => setTicked(rows, count < rows.length)} />;
}

export function ValueCell({ data: row, column }: CustomCellRendererProps<Row>): ReactNode {
  const { columns, fields, screens, titleOf } = useEnclosingList();
  const shown = columns.find(({ field }) => field === column?.getColId());
  return row && shown ? (
    <FieldValue resource={screens} row={row} shown={shown} label={titleOf(shown)} fields={fields} />
  ) : null;
}

/** A formatter for the row's place on its page, from 1. */
export function RowNumber({ row }: Pick<FormatterProps, 'row'>): ReactNode {
  const index = useContext(ListContext)?.rows.indexOf(row) ?? -1;
  return index < 0 ? null : index + 1;
}

function FilterHeader({ filter, label }: { filter: Filter; label: string }): ReactNode {
  const { view, change } = useEnclosingList();
  const styles = useStyles();
  const t = useText();
  const current = view.filters[filter.key] ?? '';
  return (
    <Menu
      checkedValues={{ choice: [current] }}
      onCheckedValueChange={(_, { checkedItems }) => change({ [filter.key]: checkedItems[0] })}
    >
      <MenuTrigger disableButtonEnhancement>
        <button type="button" tabIndex={-1} className={mergeClasses(styles.header, current !== '' && styles.inUse)}>
          <span className={styles.text}>{label}</span>
          <FilterRegular />
        </button>
      </MenuTrigger>
      <MenuPopover>
        <MenuList>
          {[{ value: '', label: t('all') }, ...(filter.choices ?? [])].map((choice) => (
            <MenuItemRadio key={choice.value} name="choice" value={choice.value}>
              {choice.label}
            </MenuItemRadio>
          ))}
        </MenuList>
      </MenuPopover>
    </Menu>
  );
}

/** The server sorts and filters, so a header offers only what the metadata says that it can do. */
export function ValueHeader({ column, displayName: label }: CustomHeaderProps<Row>): ReactNode {
  const { fields, filters, view, change } = useEnclosingList();
  const styles = useStyles();
  const t = useText();
  const field = column.getColId();
  const filter = filters.find(({ key, choices }) => key === field && choices);
  if (filter) return <FilterHeader filter={filter} label={label} />;
  if (!fieldAt(fields, field)?.order)
    return (
      <span className={styles.text} title={label}>
        {label}
      </span>
    );
  const direction = view.order === field ? 'ascending' : view.order === `-${field}` ? 'descending' : 'unsorted';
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
      onClick={() => change({ order: next })}
    >
      <span className={styles.text}>{label}</span>
      <Icon />
    </button>
  );
}
