import { type ReactNode, useMemo, useState } from 'react';
import { matchPath, matchRoutes, useLocation } from 'react-router-dom';
import { Catalogue, CatalogueContext, type Contents, useCatalogue } from '@kit/registry/catalogue';
import { DialogHost } from '@kit/ui/dialogs';
import { Loading } from '@kit/ui/Placeholder';
import { useViewer } from '@store/hooks';
import { PageRoutes } from './PageRoutes';
import { Shell } from './shell/Shell';
import { useViewSwitch } from './useViewSwitch';

function ShellWithPage({ contents }: { contents: Contents }): ReactNode {
  const viewSwitch = useViewSwitch(contents);
  const { pathname } = useLocation();
  const { pages } = useCatalogue();
  // The first page's code arrives while the shell renders. The page itself asks again, and reports a failure.
  useState(
    () =>
      void matchRoutes(pages, pathname)?.[0]
        ?.route.load()
        .catch(() => undefined),
  );
  if (pages.some(({ path, isBare }) => isBare && matchPath(path, pathname))) return <PageRoutes />;
  return <Shell viewSwitch={viewSwitch}>{viewSwitch.isSwitching ? <Loading /> : <PageRoutes />}</Shell>;
}

/** Everything that a signed-in viewer sees. */
export function Workspace({ contents }: { contents: Contents }): ReactNode {
  const { role, settings } = useViewer();
  const catalogue = useMemo(() => new Catalogue(contents, { role, settings }), [contents, role, settings]);
  return (
    <CatalogueContext value={catalogue}>
      <DialogHost>
        <ShellWithPage contents={contents} />
      </DialogHost>
    </CatalogueContext>
  );
}
