import { useEffect, useEffectEvent, useState } from 'react';
import type { BatchCommandRow } from '@contract/endpoints/jobs';
import { hasExtension } from '@contract/settings/publicSettings';
import { usePage, useViewer } from '@store/hooks';
import type { Source } from '@store/send';

const RUNS_A_STEP = 15;
const POLL_INTERVAL = 5000;

export interface MyRuns {
  /** Those that are under way, then the others, each newest first. Undefined until they are loaded. */
  runs: BatchCommandRow[] | undefined;
  /** The newest of them. */
  source: Source<'batchCommands'>;
  refresh: () => void;
  /** Absent when there are no more. */
  showOlder?: () => void;
}

export const isUnderWay = (run: BatchCommandRow): boolean => run.is_finished !== true;

/** The viewer's batch commands as the server has them, so that they outlast the page. */
export function useMyRuns(): MyRuns {
  const hasQueue = hasExtension(useViewer().settings, 'jobQueue');
  const [limit, setLimit] = useState(RUNS_A_STEP);
  // A core lists them in no order unless it is asked, and has no filter for those under way.
  const source: Source<'batchCommands'> = {
    resource: 'batchCommands',
    parameters: { limit, order: hasQueue ? undefined : '-date_created' },
  };
  const newest = usePage(source);
  const underWay = usePage({ resource: 'batchCommands', parameters: { is_finished: 'false' } }, hasQueue);
  const listed = newest.data?.results;
  const older = underWay.data?.results.filter((run) => !listed?.some(({ id }) => id === run.id)) ?? [];
  const runs = listed && [...listed.filter(isUnderWay), ...older, ...listed.filter((run) => !isUnderWay(run))];

  const refresh = (): void => [newest, underWay].forEach(({ refetch }) => refetch());
  const poll = useEffectEvent(() => document.hidden || newest.error || refresh());
  const isWaiting = runs?.some(isUnderWay) ?? false;
  useEffect(() => {
    if (!isWaiting) return undefined;
    const timer = setInterval(() => poll(), POLL_INTERVAL);
    return () => clearInterval(timer);
  }, [isWaiting]);

  const hasOlder = (newest.data?.count ?? 0) > limit;
  return { runs, source, refresh, showOlder: hasOlder ? () => setLimit(limit + RUNS_A_STEP) : undefined };
}
