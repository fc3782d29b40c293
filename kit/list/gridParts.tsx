import {
  Button,
  Checkbox,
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
import { MoreHorizontalRegular } from '@fluentui/react-icons/svg/more-horizontal';
import type { CustomCellRendererProps, CustomHeaderProps } from 'ag-grid-react';
import { createContext, type ReactNode, useContext } from 'react';
import { nameOf } from '@contract/endpoints';
import type { Row } from '@contract/json';
import { fieldAt } from '@contract/metadata';
import { CommandButton, CommandMenu } from '../commands/CommandControls';
import { useText } from '../text/useText';
import { TRUNCATE } from '../ui/layout';
import { FieldValue, labelOf } from '../values/fieldValue';
import type { FormatterProps } from '../values/formatter';
import type { Filter } from './filters';
import type { List } from './useList';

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
  rowActions: { display: 'flex', marginLeft: 'auto' },
});

/** The grid renders these through portals, so they read the list from context and update without its help. */
export const ListContext = createContext<List | undefined>(undefined);

export function useEnclosingList(): List {
  const list = useContext(ListContext);
  if (!list) throw new Error('A grid part is outside its grid');
  return list;
}

export function TickCell({ data: row }: CustomCellRendererProps<Row>): ReactNode {
  const { source, isTicked, setTicked } = useEnclosingList();
  const t = useText();
  if (!row) return null;
  const label = t('list.tickRow', { name: nameOf(source.resource, row) });
  return (
    <Checkbox
      tabIndex={-1}
      aria-label={label}
      checked={isTicked(row)}
      onChange={(_, { checked }) => setTicked([row], checked === true)}
    />
  );
}

export function TickHeader(): ReactNode {
  const { rows, isTicked, setTicked } = useEnclosingList();
  const t = useText();
  const count = rows.filter(isTicked).length;
  return (
    <Checkbox
      tabIndex={-1}
      aria-label={t('list.tickPage')}
      checked={count === 0 ? false : count === rows.length || 'mixed'}
      onChange={() => setTicked(rows, count < rows.length)}
    />
  );
}

export function ValueCell({ data: row, column }: CustomCellRendererProps<Row>): ReactNode {
  const { columns, fields, screens } = useEnclosingList();
  const t = useText();
  const shown = columns.find(({ field }) => field === column?.getColId());
  return row && shown ? (
    <FieldValue resource={screens} row={row} shown={shown} label={labelOf(shown, fields, t)} fields={fields} />
  ) : null;
}

/** A formatter for the row's place on its page, from 1. */
export function RowNumber({ row }: Pick<FormatterProps, 'row'>): ReactNode {
  const index = useContext(ListContext)?.rows.indexOf(row) ?? -1;
  return index < 0 ? null : index + 1;
}

export function ActionsCell({ data: row }: CustomCellRendererProps<Row>): ReactNode {
  const { commandsFor, source } = useEnclosingList();
  const styles = useStyles();
  const t = useText();
  if (!row) return null;
  const commands = commandsFor([row], 'one', 'many');
  const shownCount = commands.length > 2 ? 1 : 2;
  return (
    <div className={styles.rowActions} data-quiet>
      {commands.slice(0, shownCount).map((command) => (
        <CommandButton key={command.id} command={command} appearance="subtle" size="small" iconOnly />
      ))}
      {commands.length > shownCount && (
        <CommandMenu commands={commands.slice(shownCount)}>
          <Button
            appearance="subtle"
            size="small"
            icon={<MoreHorizontalRegular />}
            aria-label={t('list.moreFor', { name: nameOf(source.resource, row) })}
          />
        </CommandMenu>
      )}
    </div>
  );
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
