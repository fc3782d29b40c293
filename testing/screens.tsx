import { randomUUID } from 'node:crypto';
import { act, cleanup, render } from '@testing-library/react';
import { OpenMenu } from '@kit/commands/CommandControls';
import { Modal, ModalSurface } from '@kit/ui/Modal';
import { createStore } from '@store/store';
import { createApplication } from '../src/application';
import { Palette } from '../src/palette/PaletteHost';
import { Toasts } from '../src/shell/Notices';
import { server, signIn } from './console';
import { until } from './user';

async function load() {
  // A browser has these by the time that anybody clicks.
  await Promise.all([Modal, ModalSurface, OpenMenu, Palette, Toasts].map((part) => part.load()));
  const store = createStore();
  const view = render(createApplication(store));
  await until(() => expect(document.querySelector('h1')).toBeInTheDocument());
  return { ...view, store };
}

/** The whole console, signed in to this test file's server and showing a page. */
export async function openConsole(path: string, username = 'admin', language = 'en') {
  // An earlier console would go on asking during the sign-in, and cover this one with "Your sign-in has expired".
  cleanup();
  localStorage.setItem('lang', language);
  await signIn(username);
  history.replaceState(null, '', `/ui${path}`);
  return load();
}

/** Starts the console anew with the same address, storage and cookies. Its modules keep their variables. */
export function reload() {
  dispatchEvent(new Event('pagehide'));
  cleanup();
  return load();
}

export const isLoading = () =>
  !document.querySelector('h1') ||
  document.querySelector('[aria-busy="true"], [role="progressbar"]:not([aria-valuenow])') !== null;

/** Waits until the page shows what it was loading. */
export const settled = () =>
  until(() => {
    if (isLoading()) throw new Error('The page is still loading.');
  });

/** Moves within the running console, as a link does. */
export function navigate(path: string) {
  act(() => {
    history.pushState({ key: randomUUID(), idx: history.state.idx + 1 }, '', `/ui${path}`);
    dispatchEvent(new PopStateEvent('popstate'));
  });
}

/** An empty organisation and a browser that remembers nothing, for a test that must not meet another's records. */
export async function newOrganisation() {
  localStorage.clear();
  sessionStorage.clear();
  const organisation = await server.admin.post('/orgs/orgs/', { name: `Org ${randomUUID().slice(0, 6)}` });
  return {
    organisation,
    api: server.admin.in(organisation.id),
    /** Loads a page of it as the admin. */
    async open(path: string) {
      await openConsole(`${path}${path.includes('?') ? '&' : '?'}oid=${organisation.id}`);
      await settled();
    },
  };
}

// The area, the organisation and each page's last tab would carry over to the next test.
afterEach(() => {
  cleanup();
  localStorage.clear();
  sessionStorage.clear();
});
