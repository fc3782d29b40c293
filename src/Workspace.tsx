import { memo, type ReactNode, useMemo } from 'react';
import { useLocation } from 'react-router-dom';
import { Catalogue, CatalogueContext, type Contents, useCatalogue } from '@kit/registry/catalogue';
import { DialogHost, OpenDialogs } from '@kit/ui/dialogs';
import { Loading } from '@kit/ui/Placeholder';
import { ToolsProvider } from '@kit/ui/useTools';
import { useViewer } from '@store/hooks';
import { PageRoutes } from './pages/PageRoutes';
import { Shell } from './shell/Shell';
import { useViewSwitch } from './useViewSwitch';

// Neither the shell nor these change with the address, so a navigation renders only what reads it.
const StillShell = memo(Shell);
const PAGE = <PageRoutes />;
const NO_PAGE = <Loading />;

function ShellWithPage({ contents }: { contents: Contents }): ReactNode {
  const { isSwitching, viewSwitch } = useViewSwitch(contents);
  const { pathname } = useLocation();
  if (useCatalogue().pageAt(pathname)?.page.isBare) return PAGE;
  return <StillShell viewSwitch={viewSwitch}>{isSwitching ? NO_PAGE : PAGE}</StillShell>;
}

/** Everything that a signed-in viewer sees. */
export function Workspace({ contents }: { contents: Contents }): ReactNode {
  const { role, settings, profile } = useViewer();
  const { is_named_for_emergency } = profile;
  const catalogue = useMemo(
    () => new Catalogue(contents, { role, settings, profile: { is_named_for_emergency } }),
    [contents, role, settings, is_named_for_emergency],
  );
  return (
    <CatalogueContext value={catalogue}>
      <DialogHost>
        <ToolsProvider>
          <ShellWithPage contents={contents} />
          <OpenDialogs />
        </ToolsProvider>
      </DialogHost>
    </CatalogueContext>
  );
}
