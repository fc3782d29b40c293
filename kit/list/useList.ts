import { DateTime } from 'luxon';
import { useContext, useEffect, useMemo, useState } from 'react';

import { keyOf, type ResourceName } from '@contract/endpoints';
import type { Parameters } from '@contract/api/http';
import type { Page, Row } from '@contract/api/json';
import type { FieldMap } from '@contract/api/metadata';
import { hasExtension } from '@contract/settings/publicSettings';
import { type Loaded, useAppSelector, useMetadata, usePage, useWindow } from '@store/hooks';
import type { Source } from '@store/send';
import { tableChanged, type TableSettings } from '@store/tableConfig';
import type { Listing } from '../actions/action';
import { type BoundAction, useActions } from '../actions/useActions';
import { useExtraActions } from '../actions/useExtraActions';
import { PageContext } from '../registry/catalogue';
import { useTools } from '../ui/useTools';
import { readAllMatches } from './data/allMatches';
import { type TitleOf, useTitleOf } from '../values/useTitleOf';
import { type ArrangedColumn, arrangeColumns } from './columns/columns';
import type { ListDefinition } from './definition';
import { type Filter, negated, offeredFilters } from './search/filters';
import { PASTED_KEY, unpackIds } from './search/pastedIds';
import { type Refusal, refusalOf } from './data/refusal';
import { type Matches, useMatches } from './data/useMatches';
import { usePageQuery, type ViewQuery } from './views/useViewQuery';
import {
  ANY_VALUE,
  type ListView,
  matchParameters,
  pageParameters,
  readView,
  WINDOW_ROWS,
  WINDOW_STEP,
} from './views/view';

const NO_ROWS: Row[] = [];
const NO_FIELDS: FieldMap = {};

/** Ticked rows by key. They stay ticked across pages and searches. */
export type Selection = ReadonlyMap<string, Row>;

export interface ListOptions {
  /** The collection. Its parameters go with every call, also those about one row. */
  source: Source;
  definition: ListDefinition;
  /** Narrows what is listed, for instance to the node that is picked in a tree. */
  subset?: Source;
  /** The resource whose screens show these rows, where that is not the source's own. */
  screens?: ResourceName;
  /** Where the view lives, for a list in a dialog. The page's query by default. */
  query?: ViewQuery;
  /** Makes the list a picker whose owner holds the ticks. */
  selection?: readonly [Selection, (selection: Selection) => void];
}

export interface List extends Pick<ListOptions, 'source' | 'definition'> {
  screens: ResourceName;
  view: ListView;
  change: (changes: Parameters) => void;
  titleOf: TitleOf;
  /** Undefined until the metadata is there. */
  fields: FieldMap | undefined;
  filters: Filter[];
  /** Set where a filter cannot be sent as it is. The list stays empty, since leaving the filter out would widen it. */
  refusal: Refusal | undefined;
  readings: Matches['readings'];
  columns: ArrangedColumn[];
  /** Stores column settings. Without any, the columns return to their defaults. */
  arrange: (settings?: TableSettings) => void;
  /** The view lives in the page's address, so it can be saved and shared. */
  isInAddress: boolean;
  canNegate: boolean;
  /** Whether the server can filter it by ids, which is what a pasted column comes to. */
  takesIds: boolean;
  isContinuous: boolean;
  isBusy: boolean;
  page: Loaded<Page>;
  rows: Row[];
  refresh: () => void;
  isSelectable: boolean;
  selection: Selection;
  setTicked: (rows: readonly Row[], isTicked: boolean) => void;
  clearSelection: () => void;
  isTicked: (row: Row) => boolean;
  /** Ticks the matches on every page. */
  tickAll: () => void;
  listing: Listing;
  hasRowActions: boolean;
  /** The list's actions of some kinds, on some rows. */
  commandsFor: (rows: readonly Row[], ...targets: BoundAction['action']['target'][]) => BoundAction[];
}

/** All of a list's behaviour, apart from its looks. */
export function useList(options: ListOptions): List {
  const { source, definition, subset, screens = source.resource } = options;
  // Other features add their actions to a resource's own list, and not to pickers or lists on other pages.
  const isOwnPage = useContext(PageContext)?.resource === source.resource && !options.query;
  const { actions, isLoading } = useExtraActions(isOwnPage ? source.resource : undefined, definition.actions);
  const tools = useTools();
  const { viewer, catalogue, dispatch, t } = tools;
  const pageQuery = usePageQuery();
  const [query, changeQuery] = options.query ?? pageQuery;
  const change: List['change'] = (changes) => {
    const removed = Object.keys(definition.initialFilters ?? {}).filter((key) => key in changes && !changes[key]);
    changeQuery({ ...changes, ...Object.fromEntries(removed.map((key) => [key, ANY_VALUE])) });
  };
  const ownSelection = useState<Selection>(new Map());
  const [ticked, setSelection] = options.selection ?? ownSelection;
  // Held still, or a default date range would make every render a new request.
  const [now, setNow] = useState(() => DateTime.now());
  const storedPageSize = useAppSelector(({ tableConfig }) => tableConfig.paginationSize);
  const settings = useAppSelector(({ tableConfig }) => tableConfig.tables[definition.id]);

  const isContinuous = definition.days !== undefined && settings?.isContinuous === true;
  const view = {
    ...readView(query, definition, storedPageSize, now.toLocal()),
    ...(isContinuous && { pageSize: WINDOW_STEP }),
  };
  const metadata = useMetadata({
    resource: source.resource,
    parameters: { ...source.parameters, draw: 1, display: 1 },
  });
  const asked = useMatches(view, definition, { ...source.parameters, ...subset?.parameters });
  const matches = { resource: subset?.resource ?? source.resource, parameters: asked.parameters };
  const shown = {
    ...matches,
    parameters: { ...matches.parameters, ...pageParameters(view), ...(isContinuous && { limit: WINDOW_ROWS }) },
  };
  const onePage = usePage(shown, asked.isReady && !isContinuous);
  const sliding = useWindow(shown, asked.isReady && isContinuous);
  const loadedPage = isContinuous ? sliding : onePage;
  // Without the metadata nobody can tell whether the server knows the filters, so its failure is the list's.
  const isUnchecked =
    metadata.error !== undefined && !metadata.data && Object.keys(view.filters).some((key) => key !== 'search');
  const page = isUnchecked ? { ...loadedPage, error: loadedPage.error ?? metadata.error } : loadedPage;
  const fields = metadata.data?.actions?.GET ?? ((metadata.data ?? metadata.error) ? NO_FIELDS : undefined);
  const titleOf = useTitleOf(source.resource, fields);
  const filters = useMemo(
    () => offeredFilters(definition, fields ?? NO_FIELDS, viewer, t),
    [definition, fields, viewer, t],
  );
  // A saved view or a link brings its own columns, and leaves the user's settings as they are.
  const linkedColumns = query.get('columns');
  const columns = useMemo(() => {
    const linked = linkedColumns?.split(',');
    return arrangeColumns(definition, { ...settings, ...(linked && { showColumns: linked, order: linked }) }, viewer);
  }, [definition, settings, linkedColumns, viewer]);
  const canNegate = hasExtension(viewer.settings, 'logExplorer');
  const takesIds =
    definition.days === undefined && catalogue.link(source.resource, 'detail', { id: 'any' }) !== undefined;
  // A hidden filter is not offered, but a link may bring it, unless a fixed parameter would replace it.
  const isLinkable = (key: string): boolean => fields?.[key]?.filter === true && source.parameters?.[key] === undefined;
  const isKnown = ([key, value]: [string, string]): boolean =>
    key === PASTED_KEY
      ? takesIds && unpackIds(value) !== undefined
      : key === 'search' ||
        isLinkable(key) ||
        filters.some((filter) => key === filter.key || (canNegate && key === negated(filter.key)));
  const unknownFilters = metadata.data
    ? Object.entries(view.filters)
        .filter((filter) => !isKnown(filter))
        .map(([key]) => key)
    : [];
  const refusal = refusalOf(view, asked, unknownFilters, filters, t);
  const rows = page.error || refusal || !asked.isReady ? NO_ROWS : (page.data?.results ?? NO_ROWS);

  const keyFor = (row: Row): string => keyOf(source.resource, row);

  const setTicked: List['setTicked'] = (some, isTicked) => {
    const next = new Map(ticked);
    for (const row of some) {
      if (isTicked) next.set(keyFor(row), row);
      else next.delete(keyFor(row));
    }
    setSelection(next);
  };
  // A ticked row that is on screen is judged as it is now, not as it was when it was ticked.
  const selection = new Map(ticked);
  for (const row of rows.filter((each) => ticked.has(keyFor(each)))) selection.set(keyFor(row), row);

  const lastPage = Math.max(1, Math.ceil((page.data?.count ?? 0) / view.pageSize));
  const isPastEnd = page.isCurrent && !page.isFetching && view.page > lastPage;
  useEffect(() => {
    if (isPastEnd) change({ page: lastPage > 1 ? lastPage : undefined });
  });

  const listing: Listing = {
    matches,
    everything: { ...source, parameters: { ...matchParameters({ ...view, filters: {} }), ...source.parameters } },
    isFiltered: Object.keys(view.filters).length > 0 || Object.values(subset?.parameters ?? {}).some(Boolean),
    isUnderstood: asked.isReady && !refusal,
    count: page.isCurrent && !refusal ? page.data?.count : undefined,
    columns,
    fields: fields ?? NO_FIELDS,
    titleOf,
    ticked: [...selection.values()],
  };
  const bind = useActions({ source, screens, listing, onRowsDone: (some) => setTicked(some, false) });

  return {
    source,
    definition,
    screens,
    view,
    change,
    fields,
    filters,
    refusal,
    columns,
    page,
    rows,
    selection,
    setTicked,
    listing,
    canNegate,
    takesIds,
    isContinuous,
    titleOf,
    readings: asked.readings,
    isInAddress: options.query === undefined,
    isBusy: page.isFetching || isLoading,
    hasRowActions: actions.some(({ target }) => target !== 'none'),
    arrange(changed) {
      dispatch(tableChanged({ id: definition.id, settings: changed }));
      if (linkedColumns && changed?.isContinuous === undefined)
        change({ columns: undefined, page: view.page > 1 ? view.page : undefined });
    },
    refresh() {
      if (!options.selection) setSelection(new Map());
      setNow(DateTime.now());
      page.refetch();
      if (metadata.error) metadata.refetch();
    },
    isSelectable: options.selection !== undefined || actions.some(({ target, isTool }) => target === 'many' || isTool),
    clearSelection: () => setSelection(new Map()),
    isTicked: (row) => ticked.has(keyFor(row)),
    tickAll: () => void readAllMatches(listing, tools).then((all) => all && setTicked(all, true)),
    commandsFor: (some, ...targets) =>
      bind(
        actions.filter(({ target }) => targets.includes(target)),
        some,
        ({ target, isDangerous }) => {
          if (target === 'many' || isDangerous) setTicked(some, false);
        },
      ),
  };
}
