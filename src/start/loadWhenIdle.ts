import type { i18n } from 'i18next';
import { OpenMenu } from '@kit/commands/CommandControls';
import { GenericDetail, GenericForm } from '@kit/registry/genericPages';
import { loadClock } from '@kit/text/clock';
import { OpenHint } from '@kit/ui/Hint';
import { Modal } from '@kit/ui/Modal';
import type { AppStore } from '@store/store';
import { Palette } from '../palette/PaletteHost';
import { Toasts } from '../shell/Notices';
import { pageAtRest } from './pageAtRest';

// Safari has no idle callbacks.
const idle = (): Promise<unknown> => new Promise((resolve) => (window.requestIdleCallback ?? setTimeout)(resolve));

/** What the first page can do without, but nobody should wait for later. Each part also loads on its first use. */
export async function loadWhenIdle(store: AppStore, texts: i18n): Promise<void> {
  await pageAtRest(store);
  const loads: (() => Promise<unknown>)[] = [
    () => Promise.all([Modal.load(), OpenMenu.load(), OpenHint.load(), Toasts.load()]),
    loadClock,
    GenericForm.load,
    GenericDetail.load,
    Palette.load,
    async () => (await import('../palette/useVocabulary')).loadVocabulary(texts),
  ];
  for (const load of loads) {
    await idle();
    await load().catch(() => undefined);
  }
}
