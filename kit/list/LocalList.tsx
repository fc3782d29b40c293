import { Input, makeStyles } from '@fluentui/react-components';
import { SearchRegular } from '@fluentui/react-icons/svg/search';
import { TableSimpleRegular } from '@fluentui/react-icons/svg/table-simple';
import { type ReactNode, useDeferredValue, useEffect, useMemo, useState } from 'react';
import { useAppSelector } from '@store/hooks';
import { tableChanged } from '@store/tableConfig';
import type { Command } from '../commands/commandRegistry';
import { isComposing } from '../commands/CommandScope';
import { Keys } from '../commands/Keys';
import type { MessageKey } from '../text/useText';
import { LoadFailure, Loading, Placeholder } from '../ui/Placeholder';
import { useTools } from '../ui/useTools';
import { PlainText } from '../values/basicFormatters';
import { type Arrange, arrange } from './columns/arrangement';
import { columnsCommand } from './columns/columnsCommand';
import { type LocalField, type LocalView, type ReadRows, useLocalRows } from './local/rows';
import { ListFrame, useSearchFocus } from './parts/ListFrame';
import { Pager, pagerCommands, Total } from './parts/Pager';
import type { TableShape, WantedCommands } from './table/model';
import { Table } from './table/Table';
import { useTicking } from './table/ticks';
import { lastPageOf, readPaging } from './views/query';
import { useTableKey, useTableQuery } from './views/useViewQuery';

export type { LocalView, ReadRows };

const NO_ROWS: never[] = [];
const NO_FILTERS = {};

const useStyles = makeStyles({ search: { flex: '1 1 200px', maxWidth: '400px' } });

export interface LocalColumn<Item> extends LocalField<Item> {
  /** Its `text` by default. */
  cell?: (item: Item) => ReactNode;
  /** An array sorts by every column unless this is false. A function's rows sort only by those where it is true. */
  isSortable?: boolean;
  startsHidden?: boolean;
}

interface LocalListProps<Item> {
  /** The key of its column settings in `tableConfig`. Released ids never change. */
  id: string;
  /** A key from `useTableKey`, for an owner that reads or changes the ticks itself. */
  table?: string;
  /** An array scrolls whole, and a function is read in pages. It, `keyOf`, `columns` and `expanded` keep their identity. */
  rows: readonly Item[] | ReadRows<Item>;
  keyOf: (item: Item) => string;
  /** The first one names the row, and cannot be hidden. */
  columns: readonly LocalColumn<Item>[];
  /** What to say when there are no rows at all. */
  empty: MessageKey;
  /** Further controls beside the search. `matches` are an array's rows that pass it, or a function's page. */
  tools?: (shown: LocalView & { count: number; matches: readonly Item[] }) => ReactNode;
  /** For a row's cell and menu, for the row under the cursor, and for the ticked ones. It may be given no rows. */
  commandsFor?: (items: readonly Item[], wanted: WantedCommands) => readonly Command[];
  isSelectable?: boolean;
  /** Its first row gets the focus when it appears, if nothing else has it. */
  takesFocus?: boolean;
  /** What a row unfolds to. */
  expanded?: (item: Item) => ReactNode;
}

/** Rows that the tab holds or works out itself, in the same table as a resource's. */
export function LocalList<Item>(props: LocalListProps<Item>): ReactNode {
  const { id, rows, keyOf, columns, commandsFor, expanded } = props;
  const styles = useStyles();
  const tools = useTools();
  const { dispatch, t } = tools;
  const ownTable = useTableKey(id);
  const table = props.table ?? ownTable;
  const [query, change] = useTableQuery(table);
  const [text, setText] = useState('');
  const [attempt, setAttempt] = useState(0);
  const settings = useAppSelector(({ tableConfig }) => tableConfig.tables[id]);
  const storedPageSize = useAppSelector(({ tableConfig }) => tableConfig.paginationSize);
  const isPaged = typeof rows === 'function';
  const view = { search: useDeferredValue(query.get('search') ?? ''), order: query.get('order') ?? undefined };
  const paging = readPaging(query, storedPageSize);
  const { page, isFetching, error } = useLocalRows(rows, columns, view, paging, attempt);
  const { count = 0, results = NO_ROWS } = page ?? {};
  const { inputRef, tableRef, searchCommand, leaveSearch } = useSearchFocus(results.length > 0);

  const shape = useMemo((): TableShape<Item> => {
    const declared = columns.map((column, index) => ({
      field: column.field,
      label: t(column.title),
      isVisible: !column.startsHidden,
      isLocked: index === 0,
      namesRow: index === 0,
      isSortable: column.isSortable ?? !isPaged,
      text: column.text,
      render: column.cell ?? ((item: Item) => <PlainText text={column.text(item)} />),
    }));
    const nameOf = columns[0]?.text ?? keyOf;
    return { id, table, keyOf, nameOf, unfold: expanded, columns: arrange(declared, settings) };
  }, [columns, expanded, id, isPaged, keyOf, settings, t, table]);
  const { setTicked } = useTicking(shape);

  const lastPage = lastPageOf(count, paging.pageSize);
  const isPastEnd = page !== undefined && !isFetching && paging.page > lastPage;
  useEffect(() => {
    if (isPastEnd) change({ page: lastPage });
  });

  const wantsFocus = props.takesFocus === true && results.length > 0;
  useEffect(() => {
    if (wantsFocus && document.activeElement === document.body) tableRef.current?.focus();
  }, [tableRef, wantsFocus]);

  const onArrange: Arrange = (changed) => void dispatch(tableChanged({ id, settings: changed }));
  const tickAll = (): void => {
    if (typeof rows === 'function')
      rows({ ...view, offset: 0, limit: count }).then((all) => setTicked(all.results, true), tools.reportFailure);
  };
  const chooseColumns = columnsCommand(shape.columns, onArrange, tools);
  const pager = { paging, count: page?.count, change };
  const placeholder = (): ReactNode => {
    if (error) return <LoadFailure error={error} onRetry={() => setAttempt(attempt + 1)} />;
    if (isFetching) return <Loading />;
    if (view.search) return <Placeholder icon={<SearchRegular />} title={t('list.noMatch')} />;
    return <Placeholder icon={<TableSimpleRegular />} title={t(props.empty)} />;
  };
  const search = (
    <Input
      ref={inputRef}
      className={styles.search}
      contentBefore={<SearchRegular />}
      contentAfter={<Keys keys="/" />}
      aria-label={t('list.search')}
      placeholder={t('list.search')}
      value={text}
      onChange={(_, { value }) => {
        setText(value);
        change({ search: value });
      }}
      onKeyDown={(event) => {
        if (!leaveSearch || !['Escape', 'Enter', 'ArrowDown'].includes(event.key) || isComposing(event.nativeEvent))
          return;
        event.preventDefault();
        event.stopPropagation();
        leaveSearch();
      }}
    />
  );

  return (
    <ListFrame search={search} tools={[chooseColumns]} buttons={props.tools?.({ ...view, count, matches: results })}>
      <Table<Item>
        key={id}
        ref={tableRef}
        shape={shape}
        content={{ rows: results, order: view.order, filters: NO_FILTERS, changeView: change, commandsFor }}
        count={count}
        isReady={page !== undefined || error !== undefined}
        isFetching={isFetching}
        isSelectable={props.isSelectable ?? false}
        hasActions={commandsFor !== undefined && results.some((item) => commandsFor([item], 'first').length > 0)}
        commands={[searchCommand, chooseColumns, ...(isPaged ? pagerCommands(pager, t) : [])]}
        onTickAll={tickAll}
        onArrange={onArrange}
        placeholder={placeholder()}
      />
      {isPaged ? <Pager {...pager} /> : <Total count={count} />}
    </ListFrame>
  );
}
