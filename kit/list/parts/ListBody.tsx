import { Button, makeStyles, ProgressBar } from '@fluentui/react-components';
import { ArrowClockwiseRegular } from '@fluentui/react-icons/svg/arrow-clockwise';
import { BookmarkRegular } from '@fluentui/react-icons/svg/bookmark';
import { ColumnTripleRegular } from '@fluentui/react-icons/svg/column-triple';
import { SearchRegular } from '@fluentui/react-icons/svg/search';
import { TableSimpleRegular } from '@fluentui/react-icons/svg/table-simple';
import { lazy, type ReactNode, Suspense, useContext, useRef } from 'react';
import { CommandButton } from '../../commands/CommandControls';
import { type Command, LayerContext } from '../../commands/commandRegistry';
import { allows } from '../../registry/access';
import { useText } from '../../text/useText';
import { LoadFailure, Loading, Placeholder } from '../../ui/Placeholder';
import { useTools } from '../../ui/useTools';
import { ColumnSettings } from '../columns/ColumnSettings';
import { DateRangePicker } from '../search/DateRangePicker';
import { Pager, pagerCommands } from './Pager';
import { Rows } from '../grid/Rows';
import { SavedViews } from '../views/SavedViews';
import { SearchBar } from '../search/SearchBar';
import { SelectionBar, ToolbarButtons } from './Toolbar';
import type { List } from '../useList';
import { ViewNotices } from '../views/ViewNotices';

const Histogram = lazy(async () => ({ default: (await import('../search/Histogram')).Histogram }));

const useStyles = makeStyles({
  root: { flex: 1, minWidth: 0, minHeight: '320px', display: 'flex', flexDirection: 'column' },
  toolbar: { display: 'flex', flexWrap: 'wrap', alignItems: 'flex-start', gap: '8px', marginBottom: '6px' },
  notices: { display: 'grid', gap: '6px', marginBottom: '6px', ':empty': { display: 'none' } },
  buttons: { display: 'flex', flexWrap: 'wrap', gap: '6px', marginLeft: 'auto' },
  // As high as the histogram, so that the rows do not jump when its code arrives.
  histogramRoom: { flexShrink: 0, height: '64px' },
  cover: { position: 'absolute', inset: '36px 0 16px', display: 'flex' },
  // Fades in late, so that a quick refetch shows nothing.
  progress: {
    position: 'absolute',
    zIndex: 3,
    top: '35px',
    animationName: { '0%, 99%': { opacity: 0 }, '100%': { opacity: 1 } },
    animationDuration: '300ms',
  },
});

/** Says why there are no rows, and offers the next step. */
function NoRows({ list }: { list: List }): ReactNode {
  const t = useText();
  const { page, view, refusal, definition } = list;
  const clearButton = (keys: readonly string[]): ReactNode =>
    keys.length > 0 && (
      <Button onClick={() => list.change(Object.fromEntries(keys.map((key) => [key, undefined])))}>
        {t('list.clearFilters')}
      </Button>
    );
  const filterKeys = Object.keys(view.filters);
  if (refusal)
    return (
      <Placeholder icon={<SearchRegular />} title={refusal.message}>
        {clearButton(refusal.keys)}
      </Placeholder>
    );
  if (page.error)
    return (
      <LoadFailure error={page.error} onRetry={list.refresh}>
        {clearButton(view.order ? [...filterKeys, 'order'] : filterKeys)}
      </LoadFailure>
    );
  if (!page.isCurrent) return <Loading />;
  if (filterKeys.length > 0 || view.range)
    return (
      <Placeholder
        icon={<SearchRegular />}
        title={t('list.noMatch')}
        detail={t(view.range ? 'list.noMatchInRange' : 'list.noMatchHint')}
      >
        {clearButton(filterKeys)}
      </Placeholder>
    );
  const first = list.commandsFor([], 'none').find(({ action }) => !action.isTool && !action.isDangerous);
  return (
    <Placeholder icon={<TableSimpleRegular />} title={t('list.empty')} detail={definition.empty && t(definition.empty)}>
      {first && !first.blocked && <Button onClick={() => first.run()}>{t('list.createFirst')}</Button>}
    </Placeholder>
  );
}

/** The search row, the grid and the pager. */
export function ListBody({ list }: { list: List }): ReactNode {
  const styles = useStyles();
  const { dialogs, viewer, t } = useTools();
  const searchInput = useRef<HTMLInputElement>(null);
  const focusRows = useRef<() => void>(null);
  const { view } = list;

  const toolbar = list.commandsFor([], 'none');
  const views: Command = {
    id: 'views',
    title: t('views.command'),
    icon: <BookmarkRegular />,
    keys: 'shift+v',
    run: () => void dialogs.open((close) => <SavedViews list={list} onClose={close} />),
  };
  const tools: Command[] = [
    { id: 'refresh', title: t('refresh'), icon: <ArrowClockwiseRegular />, keys: 'r', run: list.refresh },
    {
      id: 'columns',
      title: t('list.columns'),
      icon: <ColumnTripleRegular />,
      run: () => void dialogs.open((close) => <ColumnSettings list={list} onClose={close} />),
    },
    ...(list.isInAddress ? [views] : []),
  ];
  const search: Command = {
    id: 'search',
    title: t('list.search'),
    icon: <SearchRegular />,
    keys: '/',
    run: () => searchInput.current?.focus(),
  };
  // In a dialog with no rows to go to, Escape is left to close it.
  const canLeaveSearch = useContext(LayerContext) === undefined || list.rows.length > 0;
  const leaveSearch = (): void => {
    searchInput.current?.blur();
    focusRows.current?.();
  };
  const hasHistogram = allows({ permission: 'audit', extension: 'logExplorer' }, viewer) && !list.refusal;

  return (
    <div className={styles.root}>
      <div className={styles.toolbar}>
        <SearchBar list={list} inputRef={searchInput} onLeave={canLeaveSearch ? leaveSearch : undefined} />
        {view.range && <DateRangePicker range={view.range} onChange={list.change} />}
        <div className={styles.buttons} role="group" aria-label={t('list.toolbar')}>
          {[...tools, ...toolbar.filter(({ action }) => action.isTool)].map((command) => (
            <CommandButton key={command.id} command={command} appearance="subtle" iconOnly />
          ))}
          <ToolbarButtons commands={toolbar.filter(({ action }) => !action.isTool)} />
        </div>
      </div>
      <div className={styles.notices}>
        <ViewNotices list={list} />
      </div>
      {view.range?.start && hasHistogram && (
        <Suspense fallback={<div className={styles.histogramRoom} />}>
          <Histogram list={list} from={view.range.start} until={view.range.end} />
        </Suspense>
      )}
      <Rows list={list} commands={[...toolbar, search, ...tools, ...pagerCommands(list, t)]} focusRef={focusRows}>
        {list.page.isFetching && <ProgressBar className={styles.progress} aria-label={t('loading')} />}
        {(list.rows.length === 0 || !list.fields) && (
          <div className={styles.cover}>{list.fields ? <NoRows list={list} /> : <Loading />}</div>
        )}
      </Rows>
      <SelectionBar list={list} />
      <Pager list={list} />
    </div>
  );
}
