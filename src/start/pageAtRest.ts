import { QueryStatus } from '@reduxjs/toolkit/query';
import type { AppStore } from '@store/store';

/** A slow server must not keep the bell and the banners away for long. */
const LONGEST_WAIT = 2000;
const CHECK_INTERVAL = 50;

const isReading = (store: AppStore): boolean =>
  Object.values(store.getState().api.queries).some((query) => query?.status === QueryStatus.pending);

/** A list is busy until its grid has taken over. */
const isDrawn = (): boolean => !!document.querySelector('h1') && !document.querySelector('[aria-busy="true"]');

const pause = (): Promise<void> => new Promise((resolve) => setTimeout(resolve, CHECK_INTERVAL));

/** Resolves a moment after the page is drawn and has its answers. */
export async function pageAtRest(store: AppStore, signal?: AbortSignal): Promise<void> {
  for (let waited = 0; waited < LONGEST_WAIT; waited += CHECK_INTERVAL) {
    if (isDrawn() && !isReading(store)) break;
    await pause();
    if (signal?.aborted) return;
  }
  await new Promise(requestAnimationFrame);
  await pause();
}
