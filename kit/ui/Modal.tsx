import { lazyPart } from './lazyPart';

const fetchCode = (): Promise<typeof import('./popups/OpenModal')> =>
  import(/* webpackChunkName: "popups" */ './popups/OpenModal');

/** A dialog that is open while it is mounted. It covers the keys of what lies beneath, and hands focus back. */
export const ModalSurface = lazyPart(async () => ({ default: (await fetchCode()).ModalSurface }));

/** The same, with a title and buttons. */
export const Modal = lazyPart(async () => ({ default: (await fetchCode()).Modal }));
