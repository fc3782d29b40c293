import type { Browser, BrowserContextOptions, Page } from '@playwright/test';
import { watchMainThread, type Work } from './mainThread';
import { installProbe, ROW } from './probe';

export const FIRST_ASSET = 'api-000001';

const VIEW = { viewport: { width: 1440, height: 900 }, locale: 'en-US' };

export interface Tab {
  page: Page;
  takeWork: () => Promise<Work>;
}

/** One reading of one measure. */
export interface Sample {
  value: number;
  work?: Work;
}

/** Opens a window with an empty cache, and starts loading the asset list in it. */
export async function openAssets(browser: Browser, url: string, options: BrowserContextOptions): Promise<Tab> {
  const page = await browser.newPage({ ...VIEW, ...options });
  await page.addInitScript(installProbe, [ROW, FIRST_ASSET] satisfies [string, string]);
  const takeWork = await watchMainThread(page);
  // A new window draws its own toolbar first, on the same cores.
  await page.waitForTimeout(1500);
  await page.goto(`${url}/ui/assets/assets`, { waitUntil: 'commit' });
  return { page, takeWork };
}
