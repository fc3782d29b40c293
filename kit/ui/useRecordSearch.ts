import { useState } from 'react';
import type { Row } from '@contract/api/json';
import type { ResourceName, RowOf } from '@contract/endpoints';
import type { ApiError } from '@store/apiError';
import { usePage } from '@store/hooks';
import { resourceApi } from '@store/resourceApi';
import type { Source } from '@store/send';
import { useSettledText } from './useSettledText';
import { useTools } from './useTools';

const PAGE_SIZE = 10;

export interface RecordSearch<Item = Row> {
  rows: Item[];
  /** The rows answer an earlier text. */
  isStale: boolean;
  hasMore: boolean;
  error: ApiError | undefined;
  loadMore: () => void;
}

interface LaterPages {
  /** The first page that these follow. They are dropped with it. */
  after: unknown;
  rows: Row[];
  hasMore: boolean;
  isLoading: boolean;
}

/** Searches a collection as the user types. Answers are kept by their text, so a late one never replaces a newer one. */
export function useRecordSearch<Name extends ResourceName>(
  source: Source<Name>,
  text: string,
  isWanted: boolean,
): RecordSearch<RowOf<Name>>;
export function useRecordSearch({ resource, parameters }: Source, text: string, isWanted: boolean): RecordSearch {
  const { send, reportFailure } = useTools();
  const search = useSettledText(text.trim());
  const [later, setLater] = useState<LaterPages>();
  const pageAt = (offset: number): Source => ({
    resource,
    parameters: { ...parameters, search, offset, limit: PAGE_SIZE },
  });
  const first = usePage(pageAt(0), isWanted);
  const following = later && later.after === first.data ? later : undefined;
  const rows = first.error ? [] : [...(first.data?.results ?? []), ...(following?.rows ?? [])];
  const hasMore = following?.hasMore ?? Boolean(first.data?.next);
  const isStale = !first.error && (search !== text.trim() || !first.isCurrent);
  const loadMore = (): void => {
    if (!hasMore || isStale || following?.isLoading) return;
    const sofar = { after: first.data, rows: following?.rows ?? [], hasMore, isLoading: false };
    setLater({ ...sofar, isLoading: true });
    send(resourceApi(resource).list, { parameters: pageAt(rows.length).parameters }).then(
      (page) => setLater({ ...sofar, rows: [...sofar.rows, ...page.results], hasMore: Boolean(page.next) }),
      (error: unknown) => {
        // Scrolling tries again.
        setLater(sofar);
        reportFailure(error);
      },
    );
  };
  return { rows, isStale, hasMore, error: first.error, loadMore };
}
