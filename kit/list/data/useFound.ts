import { useEffect } from 'react';
import type { Row } from '@contract/api/json';
import { hasExtension } from '@contract/settings/publicSettings';
import type { ApiError } from '@store/apiError';
import type { Source } from '@store/send';
import { usePage, useViewer } from '@store/hooks';
import { useText } from '../../text/useText';
import type { ListOptions } from '../definition';
import type { Scrolling } from '../grid/useScrolling';
import { lastPageOf } from '../views/query';
import type { Viewing } from '../views/useListView';
import { pageParameters } from '../views/view';
import { type Refusal, refusalOf } from './refusal';
import { type Matches, useMatches } from './useMatches';
import type { Schema } from './useSchema';
import { useScrolledRows } from './useScrolledRows';

const NO_ROWS: Row[] = [];

/** The server's answer to a list's view. */
export interface Found {
  /** Every row that the view matches, without paging. */
  matches: Source;
  /** They may be of an earlier view, while the next answer is on its way. */
  rows: Row[];
  /** It may come after the rows. */
  count: number | undefined;
  /** Comes with the rows, and reaches into the next page if there is one. */
  leastCount: number | undefined;
  notice: string | undefined;
  isCurrent: boolean;
  isFetching: boolean;
  error: ApiError | undefined;
  /** Set where a filter cannot be sent as it is. The list stays empty, since leaving the filter out would widen it. */
  refusal: Refusal | undefined;
  /** False while `matches` would leave out one of the view's filters. */
  isUnderstood: boolean;
  readings: Matches['readings'];
  scrolling: Scrolling | undefined;
  refetch: () => void;
}

/** The rows are asked for at once, beside the metadata, which only judges the filters afterwards. */
export function useFound({ source, definition, subset }: ListOptions, viewing: Viewing, schema: Schema): Found {
  const t = useText();
  const { view, change, isContinuous } = viewing;
  const { metadata } = schema;
  const asked = useMatches(view, definition, { ...source.parameters, ...subset?.parameters });
  const matches = { resource: subset?.resource ?? source.resource, parameters: asked.parameters };
  const { settings } = useViewer();
  // Counting a common word in a log takes far longer than finding a page of it.
  const countsLater = view.range && Object.keys(view.filters).length > 0 && hasExtension(settings, 'countLater');
  const listed = { ...matches, parameters: { ...matches.parameters, ...(countsLater && { count: 'later' }) } };
  const paged = usePage(
    { ...listed, parameters: { ...listed.parameters, ...pageParameters(view) } },
    asked.isReady && !isContinuous,
  );
  const scrolled = useScrolledRows(listed, viewing, asked.isReady && isContinuous);
  const { data, isCurrent, isFetching, ...answer } = isContinuous ? scrolled : paged;
  const isPartial = data?.is_count_partial === true;
  const counted = usePage({ ...matches, parameters: { ...matches.parameters, limit: 1 } }, isPartial && isCurrent);
  const exactCount = counted.isCurrent && !counted.data?.is_count_partial ? counted.data?.count : undefined;

  // Without the metadata nobody can tell whether the server knows the filters, so its failure is the list's.
  const isUnchecked = !metadata.data && Object.keys(view.filters).some((key) => key !== 'search');
  const error = answer.error ?? (isUnchecked ? metadata.error : undefined);
  const unknownFilters = Object.entries(metadata.data ? view.filters : {})
    .filter(([key, value]) => !schema.takesFilter(key, value))
    .map(([key]) => key);
  const refusal = refusalOf(view, asked, unknownFilters, schema.filters, t);
  const isUnderstood = asked.isReady && !refusal;

  const lastPage = lastPageOf(data?.count ?? 0, view.pageSize);
  const isPastEnd = isCurrent && !isFetching && view.page > lastPage;
  useEffect(() => {
    if (isPastEnd) change({ page: lastPage > 1 ? lastPage : undefined });
  });

  const { readBack, readOn } = scrolled;
  return {
    matches,
    rows: isUnderstood && !error ? (data?.results ?? NO_ROWS) : NO_ROWS,
    count: isPartial ? exactCount : data?.count,
    leastCount: data?.count,
    notice: isContinuous ? undefined : paged.data?.notice,
    isCurrent,
    isFetching,
    error,
    refusal,
    isUnderstood,
    readings: asked.readings,
    scrolling: isContinuous
      ? { matches: JSON.stringify(matches), isAtStart: view.page === 1, readBack, readOn }
      : undefined,
    refetch() {
      answer.refetch();
      counted.refetch();
      if (metadata.error) metadata.refetch();
    },
  };
}
