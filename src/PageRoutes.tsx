import { type ReactNode, Suspense, useDeferredValue, useEffect } from 'react';
import { matchPath, Navigate, useLocation, useRoutes } from 'react-router-dom';
import { CONSOLE_BASE, SERVER_PAGES } from '@contract/api/http';
import { PageContext, useCatalogue } from '@kit/registry/catalogue';

import { PageFrame } from '@kit/ui/PageFrame';
import { Loading } from '@kit/ui/Placeholder';
import { useViewer } from '@store/hooks';
import { LinkGuard } from './LinkGuard';
import { NotFound } from './NotFound';
import { PageBoundary } from './PageBoundary';

/** For the terminal's pages, whose router does not reach the console's. */
function ToConsole(): ReactNode {
  useEffect(() => window.location.replace(`${CONSOLE_BASE}/`), []);
  return <Loading />;
}

/** A route that the viewer may not see does not exist, so its code is never fetched. */
export function PageRoutes(): ReactNode {
  const catalogue = useCatalogue();
  const { profile, organisation } = useViewer();
  const { pathname } = useLocation();
  const page = useRoutes([
    ...catalogue.pages.map((each) => ({
      path: each.path,
      element: (
        <PageContext value={each}>
          <each.Component />
        </PageContext>
      ),
    })),
    // Whoever gets this far is signed in already.
    ...[...catalogue.redirects, ['/login', '/'], [SERVER_PAGES.login, '/']].map(([path, to]) => ({
      path,
      element: <Navigate to={to ?? '/'} replace />,
    })),
    {
      path: '/404',
      element: (
        <PageFrame title="404">
          <NotFound />
        </PageFrame>
      ),
    },
    { path: '*', element: <Navigate to="/404" replace /> },
  ]);
  // React holds a fallback for 300 ms once it shows. A deferred render waits for the page's code without one.
  const isPastFirstRender = useDeferredValue(true, false);
  const firstLogin = catalogue.linkToPage('firstLogin');
  if (profile.is_first_login && !window.location.pathname.startsWith(CONSOLE_BASE)) return <ToConsole />;
  if (profile.is_first_login && firstLogin && !matchPath(firstLogin, pathname))
    return <Navigate to={firstLogin} replace />;
  return (
    <Suspense fallback={<Loading />}>
      <PageBoundary key={`${organisation?.id} ${pathname}`}>
        <LinkGuard>{isPastFirstRender ? page : <Loading />}</LinkGuard>
      </PageBoundary>
    </Suspense>
  );
}
