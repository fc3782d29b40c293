import { type ReactNode, useSyncExternalStore } from 'react';
import { lazyPart } from './lazyPart';
import type * as OpenModal from './popups/OpenModal';

type Code = typeof OpenModal;

let code: Code | undefined;
const watchers = new Set<() => void>();

async function fetchCode(): Promise<Code> {
  code = await import(/* webpackChunkName: "popups" */ './popups/OpenModal');
  for (const watcher of watchers) watcher();
  return code;
}

function watch(watcher: () => void): () => void {
  watchers.add(watcher);
  return () => void watchers.delete(watcher);
}

/**
 * Fluent's focus manager ends with the last component that uses it. Were that a dialog, the page behind it would stay
 * hidden from screen readers. So this one uses it from the moment that dialogs can open.
 */
export function FocusManager(): ReactNode {
  const loaded = useSyncExternalStore(watch, () => code);
  return loaded && <loaded.FocusManager />;
}

/** A dialog that is open while it is mounted. It covers the keys of what lies beneath, and hands focus back. */
export const ModalSurface = lazyPart(async () => ({ default: (await fetchCode()).ModalSurface }));

/** The same, with a title and buttons. */
export const Modal = lazyPart(async () => ({ default: (await fetchCode()).Modal }));
