import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium, type Page } from '@playwright/test';
import browserTests from '../playwright.config';
import type { Estate } from './estate';
import type { Product } from './product';

/** For one step, at scale 1. */
const PATIENCE = 600_000;

declare global {
  interface Window {
    longestTask: number;
    savedFile(): Promise<FileSystemFileHandle>;
  }
}

/** A signed-in tab that has shown a list, since starting the console is measured elsewhere. */
export interface ReviewTab {
  page: Page;
  /** Without loading the console anew. */
  go(path: string): Promise<void>;
  /** Since it was last asked. Chromium reports only tasks of 50 ms and more, so it is 0 when there was none. */
  takeLongestTask(): Promise<number>;
  /** Puts the file that was last written to the disk into the page's last file input. */
  chooseSaved(): Promise<void>;
  /** In MB. It needs Linux. */
  peakMemory(): Promise<number>;
  close(): Promise<void>;
}

/** Runs in the page before its own code. */
function instrument(): void {
  window.longestTask = 0;
  new PerformanceObserver((tasks) => {
    for (const { duration } of tasks.getEntries()) window.longestTask = Math.max(window.longestTask, duration);
  }).observe({ type: 'longtask' });
  // No script can answer the dialog that asks where to save. This is a real file, in the browser's profile.
  window.savedFile = async () => (await navigator.storage.getDirectory()).getFileHandle('saved.csv', { create: true });
  window.showSaveFilePicker = () => window.savedFile();
}

async function chooseSaved(): Promise<void> {
  const chosen = new DataTransfer();
  chosen.items.add(await (await window.savedFile()).getFile());
  const input = [...document.querySelectorAll<HTMLInputElement>('input[type=file]')].at(-1);
  if (!input) throw new Error('The page has no file input.');
  input.files = chosen.files;
  input.dispatchEvent(new Event('change', { bubbles: true }));
}

function go(path: string): void {
  const { idx: index } = history.state as { idx: number };
  history.pushState({ key: path, idx: index + 1 }, '', `/ui${path}`);
  dispatchEvent(new PopStateEvent('popstate'));
}

export async function openReviewTab({ url }: Product, { password, scale }: Estate): Promise<ReviewTab> {
  // A private window would keep its files in memory.
  const profile = mkdtempSync(join(tmpdir(), 'gatehouse-bench-'));
  const view = { viewport: { width: 1440, height: 900 }, locale: 'en-US' };
  const context = await chromium.launchPersistentContext(profile, { ...browserTests.use?.launchOptions, ...view });
  const page = context.pages()[0] ?? (await context.newPage());
  page.setDefaultTimeout(PATIENCE * Math.max(1, scale));
  await page.addInitScript(instrument);
  await page.goto(`${url}/ui/users/groups`);
  await page.locator('[name=username]').fill('admin');
  await page.locator('[name=password]').fill(password);
  await page.keyboard.press('Enter');
  await page.locator('.ag-cell').first().waitFor();
  await page.waitForTimeout(1500);
  return {
    page,
    go: (path) => page.evaluate(go, path),
    async takeLongestTask() {
      await page.waitForTimeout(300);
      return page.evaluate(() => {
        const { longestTask } = window;
        window.longestTask = 0;
        return longestTask;
      });
    },
    chooseSaved: () => page.evaluate(chooseSaved),
    async peakMemory() {
      const session = await context.browser()?.newBrowserCDPSession();
      const processes = (await session?.send('SystemInfo.getProcessInfo'))?.processInfo ?? [];
      const peaks = processes
        .filter(({ type }) => type === 'renderer')
        .map(({ id }) => Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, 'utf8'))?.[1]));
      return (Math.max(...peaks) * 1024) / 1e6;
    },
    async close() {
      await context.close();
      rmSync(profile, { recursive: true });
    },
  };
}
