import { useContext } from 'react';
import { useStore } from 'react-redux';
import type { Row } from '@contract/api/json';
import { resourceApi } from '@store/resourceApi';
import type { AppState } from '@store/store';
import { selectIsTicked, selectTicks, tickedRowsRead } from '@store/tables';
import type { Action, Listing } from '../actions/action';
import { type BoundAction, useActions } from '../actions/useActions';
import { useExtraActions } from '../actions/useExtraActions';
import { allows } from '../registry/access';
import { PageContext } from '../registry/catalogue';
import { useTools } from '../ui/useTools';
import type { ListColumn } from './columns/useListColumns';
import type { Found } from './data/useFound';
import { NO_FIELDS, type Schema } from './data/useSchema';
import type { ListOptions } from './definition';
import type { TableShape, WantedCommands } from './table/model';
import { tickedRows, useTicking } from './table/ticks';
import type { Viewing } from './views/useListView';
import { matchParameters } from './views/view';

/** A row's cell shows two actions, or else one and a menu. */
const ENOUGH_FOR_A_CELL = 3;

export interface ListParts {
  options: ListOptions;
  viewing: Viewing;
  schema: Schema;
  found: Found;
}

interface ListActions {
  listing: Listing;
  /** Those that need no row. */
  toolbar: BoundAction[];
  commandsFor: ((rows: readonly Row[], wanted: WantedCommands) => BoundAction[]) | undefined;
  hasRowActions: boolean;
  /** Some action works on ticked rows. */
  takesTicks: boolean;
  isLoading: boolean;
  tickAll: () => void;
}

export function useListActions(
  { options, viewing, schema, found }: ListParts,
  shape: TableShape<Row> & { columns: readonly ListColumn[] },
): ListActions {
  const { source, definition, subset, screens } = options;
  const { table, view } = viewing;
  const tools = useTools();
  const store = useStore<AppState>();
  const { setTicked } = useTicking(shape);
  // Other features add their actions to a resource's own list, and not to pickers or lists on other pages.
  const isOwnPage = useContext(PageContext)?.resource === source.resource && viewing.isInAddress;
  const { actions, isLoading } = useExtraActions(isOwnPage ? source.resource : undefined, definition.actions);

  const listing: Listing = {
    matches: found.matches,
    everything: { ...source, parameters: { ...matchParameters({ ...view, filters: {} }), ...source.parameters } },
    isFiltered: Object.keys(view.filters).length > 0 || Object.values(subset?.parameters ?? {}).some(Boolean),
    isUnderstood: found.isUnderstood,
    count: found.isCurrent && !found.refusal ? found.count : undefined,
    columns: shape.columns,
    fields: schema.fields ?? NO_FIELDS,
    titleOf: schema.titleOf,
    // Read when it is asked for, so that a tick renders only what shows it.
    get ticked() {
      return tickedRows(selectTicks(store.getState(), table), shape, found.rows);
    },
  };

  /** Ticks stay after an action, so the next one has to see what this one made of the rows, on other pages too. */
  const readAgain = async (rows: readonly Row[], mayBeGone = false): Promise<void> => {
    const ticked = rows.filter((row) => selectIsTicked(store.getState(), table, shape.keyOf(row)));
    if (ticked.length === 0) return;
    const parameters = { ...listing.everything.parameters, display: 1, draw: 1 };
    const ids = ticked.map((row) => shape.keyOf(row));
    const present = await tools.send(resourceApi(source.resource).existing, { parameters, ids }).catch(() => null);
    const ticks = (present ?? []).map((row) => ({ key: shape.keyOf(row), row }));
    const left = new Set(ticks.map(({ key }) => key));
    setTicked(
      ticked.filter((row) => (present ? !left.has(shape.keyOf(row)) : mayBeGone)),
      false,
    );
    store.dispatch(tickedRowsRead({ table, ticks }));
  };
  const bind = useActions({
    source,
    screens,
    listing,
    onRowsGone: (rows) => setTicked(rows, false),
    onRowsDone: (rows) => void readAgain(rows),
  });
  const bindTo = (some: readonly Action[], rows: readonly Row[]): BoundAction[] =>
    bind(some, rows, ({ isDangerous }) => void readAgain(rows, isDangerous));

  const rowActions = actions.filter(({ target, access }) => target !== 'none' && allows(access, tools.viewer));
  const commandsFor = (rows: readonly Row[], wanted: WantedCommands): BoundAction[] => {
    if (wanted !== 'first')
      return bindTo(wanted === 'all' ? rowActions : rowActions.filter(({ target }) => target === 'many'), rows);
    const first: BoundAction[] = [];
    for (const action of rowActions) if (first.length < ENOUGH_FOR_A_CELL) first.push(...bindTo([action], rows));
    return first;
  };
  const hasAny = (row: Row): boolean => rowActions.some((action) => bind([action], [row]).length > 0);

  const tickAll = async (): Promise<void> => {
    const { readAllMatches } = await import('./data/allMatches');
    setTicked((await readAllMatches(listing, tools)) ?? [], true);
  };
  return {
    listing,
    toolbar: bind(
      actions.filter(({ target }) => target === 'none'),
      [],
    ),
    commandsFor: actions.length > 0 ? commandsFor : undefined,
    hasRowActions: isLoading || found.rows.some(hasAny),
    takesTicks: actions.some(({ target, isTool }) => target === 'many' || isTool),
    isLoading,
    tickAll: () => void tickAll().catch(tools.reportFailure),
  };
}
