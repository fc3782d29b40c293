import { useState } from 'react';
import type { Parameters } from '@contract/api/http';
import { CONTINUOUS_PAGE_SIZE } from '@store/continuous';
import { useAppSelector } from '@store/hooks';
import { useOnReturn } from '@store/pagePresence';
import { useClock } from '../../text/clock';
import type { ListDefinition } from '../definition';
import { useTableQuery } from './useViewQuery';
import { ANY_VALUE, type ListView, readView } from './view';

export interface Viewing {
  /** The key of the table's state in the store. */
  table: string;
  view: ListView;
  change: (changes: Parameters) => void;
  /** The view is in the page's address, so it can be saved and shared. */
  isInAddress: boolean;
  isContinuous: boolean;
  /** A saved view or a link brings its own columns. */
  linkedColumns: string | null;
  /** Moves a period such as "the last 7 days" on to the present. */
  moveToNow: () => void;
}

export function useListView(table: string, definition: ListDefinition, isInAddress: boolean): Viewing {
  const [query, changeQuery] = useTableQuery(table, isInAddress);
  const clock = useClock(definition.days !== undefined);
  // Held still, or a default date range would make every render a new request.
  const [now, setNow] = useState(() => clock?.());
  // A list can gain its period later, with another tab's definition.
  if (clock && !now) setNow(clock());
  const moveToNow = (): void => setNow(clock?.());
  useOnReturn(moveToNow);
  const storedPageSize = useAppSelector(({ tableConfig }) => tableConfig.paginationSize);
  const isContinuous = useAppSelector(
    ({ tableConfig }) => definition.days !== undefined && tableConfig.tables[definition.id]?.isContinuous === true,
  );
  const view = readView(query, definition, storedPageSize, now?.toLocal());
  return {
    table,
    view: isContinuous ? { ...view, pageSize: CONTINUOUS_PAGE_SIZE } : view,
    change(changes) {
      const removed = Object.keys(definition.initialFilters ?? {}).filter((key) => key in changes && !changes[key]);
      changeQuery({ ...changes, ...Object.fromEntries(removed.map((key) => [key, ANY_VALUE])) });
    },
    isInAddress,
    isContinuous,
    linkedColumns: query.get('columns'),
    moveToNow,
  };
}
