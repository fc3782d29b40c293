import { createDOMRenderer, RendererProvider } from '@fluentui/react-components';
import type { ReactNode } from 'react';

import { Provider } from 'react-redux';
import { createBrowserRouter, matchPath, RouterProvider } from 'react-router-dom';
import { CONSOLE_BASE } from '@contract/api/http';
import { collectContents } from '@kit/registry/catalogue';
import { applyZone } from '@kit/text/dates';
import { createI18n } from '@kit/text/i18n';
import { TextsProvider } from '@kit/text/TextsProvider';
import { STYLE_NONCE } from '@kit/ui/layout';
import type { AppStore } from '@store/store';
import { FEATURES, TERMINAL_FEATURES } from './features';
import { begin } from './start/begin';
import { StartUpGuard } from './StartUpGuard';
import { Theme } from './Theme';
import { Workspace } from './Workspace';

export function createApplication(
  store: AppStore,
  i18n = createI18n(store.getState().preferences.language),
): ReactNode {
  const isTerminal = TERMINAL_FEATURES.some(({ pages }) =>
    pages.some(({ path }) => matchPath(path, window.location.pathname)),
  );
  const contents = collectContents(isTerminal ? TERMINAL_FEATURES : FEATURES, (namespaces) =>
    i18n.loadNamespaces(namespaces),
  );
  const basename = isTerminal ? '' : CONSOLE_BASE;
  const { pathname, search } = window.location;
  const start = (): Promise<void> =>
    store.dispatch(begin(contents, i18n, { pathname: pathname.slice(basename.length) || '/', search }));
  const firstAttempt = start();
  // The guard reports a failure, once it has mounted.
  firstAttempt.catch(() => undefined);
  store.subscribe(() => void applyZone(store.getState().preferences.isUtc, i18n));
  // One catch-all route: the real ones depend on the role, which changes without a reload.
  const element = (
    <StartUpGuard firstAttempt={firstAttempt} retry={start}>
      <Workspace contents={contents} />
    </StartUpGuard>
  );
  const router = createBrowserRouter([{ path: '*', element }], { basename: basename || '/' });
  const renderer = createDOMRenderer(document, { styleElementAttributes: STYLE_NONCE ? { nonce: STYLE_NONCE } : {} });
  return (
    <Provider store={store}>
      <TextsProvider i18n={i18n}>
        <RendererProvider renderer={renderer}>
          <Theme>
            {/* Each page waits for its own code, and keys have to be held from the moment of the navigation. */}
            <RouterProvider router={router} useTransitions={false} />
          </Theme>
        </RendererProvider>
      </TextsProvider>
    </Provider>
  );
}
