import { useEffect, useEffectEvent, useState } from 'react';
import type { Loaded } from '@store/hooks';

/** The first answer that arrives after mounting. A form starts from it: never from the cache, and undisturbed by later reads. */
export function useFresh<Data>({ data, loadedAt = 0, isFetching, error, refetch }: Loaded<Data>): Data | undefined {
  const [mountedAt] = useState(Date.now);
  const [fresh, setFresh] = useState<Data>();
  if (fresh === undefined && data !== undefined && loadedAt >= mountedAt) setFresh(data);
  // What was read ahead for another page is not read again by itself.
  const isLeftStale = fresh === undefined && data !== undefined && !isFetching && !error;
  const readAgain = useEffectEvent(refetch);
  useEffect(() => {
    if (isLeftStale) readAgain();
  }, [isLeftStale]);
  return fresh;
}
