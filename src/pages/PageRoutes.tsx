import { type ReactNode, useEffect } from 'react';
import { matchPath, Navigate, useLocation } from 'react-router-dom';
import { CONSOLE_BASE } from '@contract/api/http';
import { PageFrame } from '@kit/ui/PageFrame';
import { Loading } from '@kit/ui/Placeholder';
import { useTools } from '@kit/ui/useTools';
import { useOrganisationId } from '@store/hooks';
import { LinkGuard } from './LinkGuard';
import { NotFound } from './NotFound';
import { PageStack } from './PageStack';
import { usePreparedLinks } from './useEarlyStart';

/** For the terminal's pages, whose router does not reach the console's. */
function ToConsole(): ReactNode {
  useEffect(() => window.location.replace(`${CONSOLE_BASE}/`), []);
  return <Loading />;
}

/** A route that the viewer may not see does not exist, so its code is never fetched. */
export function PageRoutes(): ReactNode {
  const { catalogue, viewer } = useTools();
  const organisation = useOrganisationId();
  const { pathname } = useLocation();
  usePreparedLinks();
  const firstLogin = viewer.profile.is_first_login ? catalogue.linkToPage('firstLogin') : undefined;
  if (viewer.profile.is_first_login && !window.location.pathname.startsWith(CONSOLE_BASE)) return <ToConsole />;
  if (firstLogin && !matchPath(firstLogin, pathname)) return <Navigate to={firstLogin} replace />;
  const redirect = catalogue.redirectOf(pathname) ?? (catalogue.pageAt(pathname) ? undefined : '/404');
  return (
    <LinkGuard>
      {matchPath('/404', pathname) ? (
        <PageFrame title="404">
          <NotFound />
        </PageFrame>
      ) : (
        <>
          {redirect && <Navigate to={redirect} replace />}
          {/* No page outlives the organisation or the role that it was opened in. */}
          <PageStack key={`${organisation} ${viewer.role}`} />
        </>
      )}
    </LinkGuard>
  );
}
