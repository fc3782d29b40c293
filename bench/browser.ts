import { type Browser, type BrowserContextOptions, chromium, type Page } from '@playwright/test';
import browserTests from '../playwright.config';
import type { Estate } from './estate';
import { type Figure, formatNumber, median, percentile } from './figures';
import type { Product } from './product';

const RUNS = 9;
const VIEW = { viewport: { width: 1440, height: 900 }, locale: 'en-US' };
const FIRST_ASSET = 'api-000001';

declare global {
  interface Window {
    /** For each key press, the time until the next frame was painted. */
    keyDelays: number[];
    lastKeyAt: number;
    /** Resolves with the time at which a row of that name was first painted. */
    rowPainted(name: string): Promise<number>;
    firstRow: Promise<number>;
  }
}

/** Runs in each page before its own code. */
function instrument(firstRow: string): void {
  // A message that is posted from an animation frame arrives just after that frame is painted.
  const nextPaint = (): Promise<number> =>
    new Promise((resolve) =>
      requestAnimationFrame(() => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => resolve(performance.now());
        port2.postMessage(null);
      }),
    );
  window.keyDelays = [];
  const timeKey = ({ timeStamp }: KeyboardEvent): void => {
    window.lastKeyAt = timeStamp;
    void nextPaint().then((time) => window.keyDelays.push(time - timeStamp));
  };
  window.addEventListener('keydown', timeKey, { capture: true });
  window.rowPainted = (name) =>
    new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (document.querySelector('.names-row')?.textContent !== name) return;
        observer.disconnect();
        resolve(nextPaint());
      });
      observer.observe(document, { subtree: true, childList: true });
    });
  window.firstRow = window.rowPainted(firstRow);
}

async function openAssets(browser: Browser, url: string, options: BrowserContextOptions): Promise<Page> {
  const page = await browser.newPage({ ...VIEW, ...options });
  await page.addInitScript(instrument, FIRST_ASSET);
  await page.goto(`${url}/ui/assets/assets`, { waitUntil: 'commit' });
  return page;
}

async function returnToList(page: Page): Promise<number> {
  await page.keyboard.type('gu');
  await page.getByRole('link', { name: 'User 00001' }).waitFor();
  await page.waitForTimeout(400);
  await page.evaluate((name) => void (window.firstRow = window.rowPainted(name)), FIRST_ASSET);
  await page.keyboard.type('ga', { delay: 100 });
  const delay = await page.evaluate(async () => (await window.firstRow) - window.lastKeyAt);
  await page.waitForTimeout(400);
  return delay;
}

/** Presses keys at a quick typist's pace. */
async function timeKeys(page: Page, keys: readonly string[]): Promise<number[]> {
  await page.evaluate(() => (window.keyDelays = []));
  for (const key of keys) {
    await page.keyboard.press(key);
    await page.waitForTimeout(100);
  }
  return page.evaluate(() => window.keyDelays);
}

const repeated = (key: string, times: number): string[] => Array<string>(times).fill(key);

export async function* measureConsole({ url }: Product, { password }: Estate): AsyncGenerator<Figure> {
  const browser = await chromium.launch(browserTests.use?.launchOptions);
  try {
    const page = await openAssets(browser, url, {});
    await page.locator('[name=username]').fill('admin');
    await page.locator('[name=password]').fill(password);
    await page.keyboard.press('Enter');
    await page.getByRole('link', { name: FIRST_ASSET }).waitFor();
    const storageState = { cookies: await page.context().cookies(), origins: [] };

    const coldLoads: number[] = [];
    for (let run = 0; run < RUNS; run += 1) {
      await page.waitForTimeout(500);
      const visitor = await openAssets(browser, url, { storageState });
      coldLoads.push(await visitor.evaluate(() => window.firstRow));
      await visitor.close();
    }
    yield { name: 'Cold load to the first asset row', target: 900, value: median(coldLoads), unit: 'ms' };

    const returns: number[] = [];
    for (let run = 0; run < RUNS; run += 1) returns.push(await returnToList(page));
    yield { name: 'Return to a list seen before', target: 80, value: median(returns), unit: 'ms' };

    const downAndUp = [
      ...repeated('j', 12),
      'x',
      ...repeated('k', 12),
      'x',
      ...repeated('ArrowRight', 3),
      ...repeated('ArrowLeft', 3),
    ];
    const grid = await timeKeys(page, [...downAndUp, ...downAndUp, ...downAndUp]);
    await page.keyboard.press('Escape');
    await page.keyboard.press('ControlOrMeta+k');
    await page.waitForTimeout(1000);
    const searches = ['permissions', 'web-000120', 'create user', 'user00042', 'yonghu'];
    const keys = searches.flatMap((text) => [
      ...text,
      ...repeated('ArrowDown', 2),
      ...repeated('Backspace', text.length),
    ]);
    for (const [place, delays] of Object.entries({ palette: await timeKeys(page, keys), grid })) {
      const note = `${delays.length} keys, median ${formatNumber(median(delays))} ms`;
      yield {
        name: `Key press to paint in the ${place}, 95th percentile`,
        target: 32,
        value: percentile(delays, 0.95),
        unit: 'ms',
        note,
      };
    }
  } finally {
    await browser.close();
  }
}
