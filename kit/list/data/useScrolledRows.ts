import { useEffect, useEffectEvent, useState } from 'react';
import type { Source } from '@store/send';
import { type ContinuousRows, useContinuousRows } from '@store/continuous';
import type { Viewing } from '../views/useListView';

/** The rows of a continuous list. Its view names the first page that it holds, so that a reload comes back there. */
export function useScrolledRows(matches: Source, { view, change }: Viewing, isWanted: boolean): ContinuousRows {
  const search = JSON.stringify(matches);
  const [start, setStart] = useState({ search, page: view.page, viewPage: view.page });
  const page = start.search === search ? start.page : view.page;
  const shown = { ...matches, parameters: { ...matches.parameters, display: 1, draw: 1 } };
  const rows = useContinuousRows(shown, page, isWanted);
  const { firstPage } = rows;
  // Another search starts anew, and so does a page that a link has named rather than the scrolling.
  if (start.search !== search || start.viewPage !== view.page)
    setStart({ search, page: view.page === firstPage ? page : view.page, viewPage: view.page });

  const showPage = useEffectEvent((first: number): void => {
    if (first !== view.page) change({ page: first > 1 ? first : undefined });
  });
  useEffect(() => {
    if (firstPage !== undefined) showPage(firstPage);
  }, [firstPage]);
  return rows;
}
