import { createRoot } from 'react-dom/client';
import { createStore } from '@store/store';
import { createApplication } from './application';
import { withoutHashRoute } from './hashLinks';

const rewriteHashRoute = (): boolean => {
  const path = withoutHashRoute(window.location);
  if (path) window.history.replaceState(null, '', path);
  return path !== undefined;
};

rewriteHashRoute();
// Opening such a link in a tab that is already on the home page changes the fragment alone.
window.addEventListener('hashchange', () => rewriteHashRoute() && window.location.reload());

// Nearly every page needs these, so they load while the viewer is asked for. The page reports a failure.
import('@kit/screens').catch(() => undefined);

const root = document.getElementById('root');
if (root) createRoot(root).render(createApplication(createStore()));
