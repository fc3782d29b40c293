import { createRoot } from 'react-dom/client';
import { createI18n } from '@kit/text/i18n';
import { createStore } from '@store/store';
import { createApplication } from './application';
import { withoutHashRoute } from './hashLinks';
import { loadWhenIdle } from './start/loadWhenIdle';

const rewriteHashRoute = (): boolean => {
  const path = withoutHashRoute(window.location);
  if (path) window.history.replaceState(null, '', path);
  return path !== undefined;
};

rewriteHashRoute();
// Opening such a link in a tab that is already on the home page changes the fragment alone.
window.addEventListener('hashchange', () => rewriteHashRoute() && window.location.reload());

// Nearly every page needs these, so the page's HTML has begun to fetch them. The page reports a failure.
import(/* webpackChunkName: "lists" */ '@kit/screens').catch(() => undefined);

const store = createStore();
const texts = createI18n(store.getState().preferences.language);
const root = document.getElementById('root');
if (root) createRoot(root).render(createApplication(store, texts));
void loadWhenIdle(store, texts);
