import type { i18n } from 'i18next';
import type { Path } from 'react-router-dom';
import { Catalogue, type Contents } from '@kit/registry/catalogue';
import { applyZone } from '@kit/text/dates';
import { startUp } from '@store/startUp';
import type { AppThunk } from '@store/store';
import { preparePage } from '../pages/preparePage';

/** Learns who is looking, and starts that viewer's first page, which then loads while the shell renders. */
export function begin(contents: Contents, texts: i18n, path: Omit<Path, 'hash'>): AppThunk<Promise<void>> {
  return async (dispatch, getState) => {
    await Promise.all([dispatch(startUp()), applyZone(getState().preferences.isUtc, texts)]);
    const viewer = getState().viewer.current;
    if (viewer && !viewer.profile.is_first_login) void dispatch(preparePage(new Catalogue(contents, viewer), path));
  };
}
