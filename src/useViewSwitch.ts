import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { matchPath, useLocation } from 'react-router-dom';
import { discardQuestion, hasUnsavedWork } from '@kit/form/unsavedWork';
import { Catalogue, type Contents } from '@kit/registry/catalogue';
import { useTools } from '@kit/ui/useTools';
import { linkedOrganisation } from '@store/organisationLinks';
import { switchArea, switchOrganisation } from '@store/startUp';
import type { AppThunk } from '@store/store';
import type { Viewer } from '@store/viewer';

export interface ViewSwitch {
  toOrganisation: (id: string) => void;
  toArea: (area: 'admin' | 'user') => void;
}

/**
 * Switches organisation or area without reloading the page. No page is shown while it `isSwitching`, so none can ask for
 * the old view's records in the new one.
 */
export function useViewSwitch(contents: Contents): { isSwitching: boolean; viewSwitch: ViewSwitch } {
  const { viewer, dialogs, dispatch, navigate, reportFailure, t } = useTools();
  const { pathname, search } = useLocation();
  const [isSwitching, setSwitching] = useState(false);

  // A page about no particular record stays, less its query, which may name records too.
  const destination = (next: Viewer): string => {
    const stays = new Catalogue(contents, next).pages.some(
      ({ path, needsContext }) => !path.includes(':') && !needsContext && matchPath(path, pathname),
    );
    return stays ? pathname : '/';
  };
  const run = async (
    change: (beforeEntering: (next: Viewer) => Promise<boolean>) => AppThunk<Promise<void>>,
    to: (next: Viewer) => string,
  ): Promise<void> => {
    if (hasUnsavedWork() && !(await dialogs.confirm(discardQuestion(t)))) return;
    const leavePage = async (next: Viewer): Promise<boolean> => {
      flushSync(() => setSwitching(true));
      await navigate(to(next), { flushSync: true, replace: to(next).split('?')[0] === pathname });
      return true;
    };
    await dispatch(change(leavePage)).catch((error: unknown) => reportFailure(error, t('switch.failed')));
    setSwitching(false);
  };

  // Requests follow an `oid` in the address, so the organisation that the shell shows has to follow it as well.
  const linked = viewer.organisations.find(({ id }) => id === linkedOrganisation(search))?.id;
  const isElsewhere = linked !== undefined && linked !== viewer.organisation?.id;
  useEffect(() => {
    if (isElsewhere) dispatch(switchOrganisation(linked)).catch((error: unknown) => reportFailure(error));
  }, [isElsewhere, linked, dispatch, reportFailure]);

  const present: ViewSwitch = {
    toOrganisation: (id) => void run((leavePage) => switchOrganisation(id, leavePage), destination),
    toArea: (area) =>
      void run(
        (leavePage) => switchArea(area, leavePage),
        () => '/',
      ),
  };
  const latest = useRef(present);
  useLayoutEffect(() => {
    latest.current = present;
  });
  const viewSwitch = useMemo(
    (): ViewSwitch => ({
      toOrganisation: (id) => latest.current.toOrganisation(id),
      toArea: (area) => latest.current.toArea(area),
    }),
    [],
  );
  return { isSwitching: isSwitching || isElsewhere, viewSwitch };
}
