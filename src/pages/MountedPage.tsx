import { memo, type ReactNode, Suspense, useContext, useMemo, useState } from 'react';
import {
  type Navigator,
  UNSAFE_LocationContext as LocationContext,
  UNSAFE_NavigationContext as NavigationContext,
  UNSAFE_RouteContext as RouteContext,
} from 'react-router-dom';
import { HeldKeys } from '@kit/commands/heldKeys';
import { PageContext } from '@kit/registry/catalogue';
import { Loading } from '@kit/ui/Placeholder';
import { PagePresence, PagePresenceContext } from '@store/pagePresence';
import { PageBoundary } from './PageBoundary';
import { Stage } from './Stage';
import type { Visit } from './visits';

/** A list that is put away may still find that its page number is past the end. It must not bring the user back. */
function whileShown(navigator: Navigator, presence: PagePresence): Navigator {
  return {
    ...navigator,
    go: (delta) => presence.isShown && navigator.go(delta),
    push: (...call) => presence.isShown && navigator.push(...call),
    replace: (...call) => presence.isShown && navigator.replace(...call),
  };
}

/** Gives a page its own address. The router's `Routes` could do that too, but renders all of it on every navigation. */
const AddressedPage = memo(function AddressedPage({ visit, presence }: { visit: Visit; presence: PagePresence }) {
  const { page, params, location, navigationType } = visit;
  const { pathname } = location;
  const outer = useContext(NavigationContext);
  const navigation = useMemo(() => ({ ...outer, navigator: whileShown(outer.navigator, presence) }), [outer, presence]);
  const place = useMemo(() => ({ location, navigationType }), [location, navigationType]);
  const route = useMemo(
    () => ({
      outlet: null,
      isDataRoute: false,
      matches: [{ params, pathname, pathnameBase: pathname, route: { path: page.path } }],
    }),
    [page, params, pathname],
  );
  return (
    <NavigationContext value={navigation}>
      <LocationContext value={place}>
        <RouteContext value={route}>
          <PageContext value={page}>
            <page.Component />
          </PageContext>
        </RouteContext>
      </LocationContext>
    </NavigationContext>
  );
});

interface MountedPageProps {
  visit: Visit;
  isShown: boolean;
  onFailure: () => void;
}

export function MountedPage({ visit, isShown, onFailure }: MountedPageProps): ReactNode {
  const [presence] = useState(() => new PagePresence());
  const waiting = isShown && (
    <>
      <HeldKeys />
      <Loading />
    </>
  );
  return (
    <Stage isShown={isShown} presence={presence}>
      <PagePresenceContext value={presence}>
        <PageBoundary onFailure={onFailure}>
          <Suspense fallback={waiting}>
            <AddressedPage visit={visit} presence={presence} />
          </Suspense>
        </PageBoundary>
      </PagePresenceContext>
    </Stage>
  );
}
