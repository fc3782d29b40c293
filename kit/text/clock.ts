import type { DateTime } from 'luxon';
import { use } from 'react';

type Clock = () => DateTime;

let awaited: Promise<Clock> | undefined;

/** Most lists have no period, and so do without luxon. */
export async function loadClock(): Promise<Clock> {
  const { DateTime } = await import('luxon');
  const clock: Clock = () => DateTime.now();
  // `use` takes a promise that says it is fulfilled without suspending.
  awaited ??= Object.assign(Promise.resolve(clock), { status: 'fulfilled', value: clock });
  return clock;
}

const firstLoad = (): Promise<Clock> => (awaited ??= loadClock());

/** What tells the present in the user's zone. It suspends until luxon is there. */
export function useClock(isWanted: boolean): Clock | undefined {
  return isWanted ? use(firstLoad()) : undefined;
}
