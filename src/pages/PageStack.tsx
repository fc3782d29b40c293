import { type ReactNode, useEffect, useEffectEvent, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { useLocation, useNavigationType } from 'react-router-dom';
import { HeldKeys } from '@kit/commands/heldKeys';
import { Loading } from '@kit/ui/Placeholder';
import { useTools } from '@kit/ui/useTools';
import { forgetPrefetches } from '@store/prefetch';
import { MountedPage } from './MountedPage';
import { preparePage } from './preparePage';
import { afterArrival, type Arrival, findVisit, type Visits } from './visits';

const POPUPS = '[role="dialog"], [role="alertdialog"], [role="menu"], [role="listbox"]';

/** A popup lies outside its page's elements and would stay behind, and half-typed text should not wait for a return. */
const isMidAction = (): boolean =>
  document.querySelector(POPUPS) !== null ||
  document.activeElement?.matches('main input:not([type="checkbox"])') === true;

/** Shows the page that the address names once it is prepared, and keeps the last few lists for the way back. */
export function PageStack(): ReactNode {
  const { catalogue, dispatch } = useTools();
  const location = useLocation();
  const navigationType = useNavigationType();
  const arrival = useMemo(() => {
    const match = catalogue.pageAt(location.pathname);
    return match && { ...match, location, navigationType };
  }, [catalogue, location, navigationType]);
  const [visits, setVisits] = useState<Visits>([]);
  const failed = useRef<number>(undefined);

  const [shown] = visits;
  const isServed = arrival !== undefined && findVisit(visits, arrival) !== undefined;
  const isMounted = useEffectEvent((wanted: Arrival) => findVisit(visits, wanted) !== undefined);
  useLayoutEffect(() => {
    if (!arrival) return undefined;
    let isWanted = true;
    const arrive = (): void => {
      const isAtRest = !isMidAction();
      if (isWanted) setVisits((before) => afterArrival(before, arrival, isAtRest && failed.current !== before[0]?.key));
    };
    if (isMounted(arrival)) arrive();
    else void dispatch(preparePage(catalogue, arrival.location)).then(arrive);
    return () => void (isWanted = false);
  }, [arrival, catalogue, dispatch]);

  // After the page's own effects, which have taken up what was prefetched.
  useEffect(() => {
    if (shown?.key !== undefined) forgetPrefetches();
  }, [shown?.key]);

  // In the order of mounting: to move an element would cost its page the focus and the scroll positions.
  const mounted = visits
    .filter(({ page }) => catalogue.pages.includes(page))
    .sort((left, right) => left.key - right.key);
  return (
    <>
      {!isServed && <HeldKeys />}
      {!shown && <Loading />}
      {mounted.map((visit) => (
        <MountedPage
          key={visit.key}
          visit={visit}
          isShown={visit === shown}
          onFailure={() => (failed.current = visit.key)}
        />
      ))}
    </>
  );
}
