import { api } from '@store/api';
import { useAppDispatch } from '@store/hooks';
import { useIntervalWhileShown } from '@store/pagePresence';

const REFRESH_TIME = 10_000;

/** Emergency access ends by itself. */
export function useRefreshWhile(isRunning: boolean): void {
  const dispatch = useAppDispatch();
  useIntervalWhileShown(() => {
    if (isRunning && !document.hidden) dispatch(api.util.invalidateTags(['emergencyReviews']));
  }, REFRESH_TIME);
}
