import type { Location, NavigationType } from 'react-router-dom';
import type { PageMatch } from '@kit/registry/catalogue';

/** How many lists stay mounted besides the page on screen. */
export const MOST_KEPT = 3;

/** One mounted page, with the address as that page sees it. */
export interface Visit extends PageMatch {
  key: number;
  location: Location;
  navigationType: NavigationType;
}

/** The page on screen comes first, then the kept ones from the latest to the earliest. */
export type Visits = readonly Visit[];

export type Arrival = Omit<Visit, 'key'>;

let lastKey = 0;

const canBeKept = ({ page }: Visit): boolean => page.kind === 'list' && !page.parent;

/** The visit that serves an address with no new page: the one on screen, or a list that was left in that very view. */
export function findVisit(visits: Visits, { page, location }: Arrival): Visit | undefined {
  return visits.find(
    (visit, index) =>
      visit.page === page &&
      visit.location.pathname === location.pathname &&
      (index === 0 || visit.location.search === location.search),
  );
}

export function afterArrival(visits: Visits, arrival: Arrival, mayKeepShown: boolean): Visits {
  const found = findVisit(visits, arrival);
  if (found?.location === arrival.location && found === visits[0]) return visits;
  if (found && found === visits[0]) return visits.with(0, { ...arrival, key: found.key });
  const kept = visits.filter(
    (visit, index) => visit.page !== arrival.page && canBeKept(visit) && (index > 0 || mayKeepShown),
  );
  lastKey += 1;
  // A kept list goes on with the location that it had, so that nothing in it renders again.
  return [found ?? { ...arrival, key: lastKey }, ...kept.slice(0, MOST_KEPT)];
}
