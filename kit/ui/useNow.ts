import { useState } from 'react';
import { useIntervalWhileShown } from '@store/pagePresence';

/** The time, for what counts down. */
export function useNow(): number {
  const [now, setNow] = useState(Date.now);
  useIntervalWhileShown(() => setNow(Date.now()), 1000);
  return now;
}
