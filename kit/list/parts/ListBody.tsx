import { makeStyles } from '@fluentui/react-components';
import { ArrowClockwiseRegular } from '@fluentui/react-icons/svg/arrow-clockwise';
import { BookmarkRegular } from '@fluentui/react-icons/svg/bookmark';
import { type ReactNode, Suspense, useMemo, useState } from 'react';
import type { Row } from '@contract/api/json';
import { keyOf, nameOf } from '@contract/endpoints';
import { tableChanged } from '@store/tableConfig';
import type { Command } from '../../commands/commandRegistry';
import { allows } from '../../registry/access';
import { lazyPart } from '../../ui/lazyPart';
import { Loading } from '../../ui/Placeholder';
import { useTools } from '../../ui/useTools';
import { columnsCommand } from '../columns/columnsCommand';
import { useListColumns } from '../columns/useListColumns';
import { DateRangePicker } from '../search/DateRangePicker';
import { filterCommands } from '../search/filterCommands';
import { SearchBar } from '../search/SearchBar';
import { Table } from '../table/Table';
import { useTicking } from '../table/ticks';
import { type ListParts, useListActions } from '../useListActions';
import { ListFrame, useSearchFocus } from './ListFrame';
import { NoRows } from './NoRows';
import { Pager, pagerCommands, type PagerProps } from './Pager';
import { ToolbarButtons } from './ToolbarButtons';

const Histogram = lazyPart(() => import('../search/Histogram'));
const SavedViews = lazyPart(() => import('../views/SavedViews'));
const ViewNotices = lazyPart(() => import('../views/ViewNotices'));

const useStyles = makeStyles({
  // As high as the histogram, so that the rows do not jump when its code arrives.
  histogramRoom: { flexShrink: 0, height: '64px' },
});

/** A resource's rows in the table, with their search, actions and pager. */
export function ListBody(parts: ListParts): ReactNode {
  const { options, viewing, schema, found } = parts;
  const { source, definition, picker, screens = source.resource } = options;
  const { table, view, change } = viewing;
  const { resource } = source;
  const { rows } = found;
  const styles = useStyles();
  const tools = useTools();
  const { dialogs, viewer, dispatch, t } = tools;
  const { inputRef, tableRef, searchCommand, leaveSearch } = useSearchFocus(rows.length > 0);
  const { columns, onArrange } = useListColumns(definition, screens, viewing, schema);
  const shape = useMemo(() => {
    const { id, isMarked, expanded: Expanded } = definition;
    return {
      id,
      table,
      columns,
      isMarked,
      keyOf: (row: Row) => keyOf(resource, row),
      nameOf: (row: Row) => nameOf(resource, row),
      unfold: Expanded && ((row: Row) => <Expanded row={row} />),
    };
  }, [columns, definition, resource, table]);
  const actions = useListActions(parts, shape);
  const ticking = useTicking(shape);
  // The table stays once it has been shown, also while the next view waits for something.
  const [hasAnswer, setHasAnswer] = useState(false);
  if (!hasAnswer && (found.leastCount !== undefined || found.error || found.refusal)) setHasAnswer(true);

  const refresh = (): void => {
    if (!picker) ticking.clear();
    viewing.moveToNow();
    found.refetch();
  };
  const views: Command = {
    id: 'views',
    title: t('views.command'),
    icon: <BookmarkRegular />,
    keys: 'shift+v',
    run: () => void dialogs.open((close) => <SavedViews columns={columns} onClose={close} />),
  };
  const ownTools: Command[] = [
    { id: 'refresh', title: t('refresh'), icon: <ArrowClockwiseRegular />, keys: 'r', run: refresh },
    columnsCommand(columns, onArrange, tools),
    ...(viewing.isInAddress ? [views] : []),
  ];
  const buttons = actions.toolbar.filter(({ action }) => !action.isTool);
  const isEmptied = found.leastCount !== undefined && rows.length === 0 && Boolean(found.error ?? found.refusal);
  const pager: PagerProps = {
    paging: view,
    count: isEmptied ? 0 : (found.count ?? found.leastCount),
    isCounting: !isEmptied && found.count === undefined,
    change,
    continuous: view.range && {
      isOn: viewing.isContinuous,
      set: (isContinuous) => void dispatch(tableChanged({ id: definition.id, settings: { isContinuous } })),
    },
  };
  const hasNotices =
    found.notice ?? view.range?.isStandIn ?? Object.values(found.readings).some(({ others }) => others.length > 0);
  const hasHistogram =
    definition.hasHistogram ?? (allows({ permission: 'audit', extension: 'logExplorer' }, viewer) && !found.refusal);
  const noRows = (
    <NoRows
      viewing={viewing}
      filters={schema.filters}
      found={found}
      empty={definition.empty}
      offer={definition.offer}
      create={buttons.find(({ isDangerous }) => !isDangerous)}
      onRetry={refresh}
    />
  );

  return (
    <ListFrame
      search={
        <>
          <SearchBar {...parts} inputRef={inputRef} onLeave={leaveSearch} />
          {view.range && <DateRangePicker range={view.range} onChange={change} />}
        </>
      }
      tools={[...ownTools, ...actions.toolbar.filter(({ action }) => action.isTool)]}
      buttons={<ToolbarButtons commands={buttons} />}
    >
      {hasNotices && (
        <Suspense>
          <ViewNotices viewing={viewing} readings={found.readings} notice={found.notice} />
        </Suspense>
      )}
      {view.range?.start && hasHistogram && (
        <Suspense fallback={<div className={styles.histogramRoom} />}>
          <Histogram found={found} from={view.range.start} until={view.range.end} onChange={change} />
        </Suspense>
      )}
      <Table<Row>
        key={definition.id}
        ref={tableRef}
        shape={shape}
        content={{
          rows,
          order: view.order,
          filters: view.filters,
          changeView: change,
          commandsFor: actions.commandsFor,
        }}
        count={actions.listing.count ?? 0}
        isReady={hasAnswer && schema.fields !== undefined}
        isFetching={found.isFetching}
        isBusy={actions.isLoading}
        isSelectable={picker !== undefined || actions.takesTicks}
        hasActions={actions.hasRowActions}
        commands={[...actions.toolbar, searchCommand, ...ownTools, ...pagerCommands(pager, t)]}
        cellCommands={(cell) => filterCommands(cell, schema, change, t)}
        onTickAll={actions.tickAll}
        onArrange={onArrange}
        scrolling={found.scrolling}
        placeholder={schema.fields ? noRows : <Loading />}
      />
      <Pager {...pager} />
    </ListFrame>
  );
}
