import { type Browser, type BrowserContextOptions, chromium, type Page } from '@playwright/test';
import browserTests from '../playwright.config';
import type { Estate } from './estate';
import { type Figure, formatNumber, median, percentile } from './figures';
import { describeWork, watchMainThread, type Work } from './mainThread';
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

interface Tab {
  page: Page;
  takeWork: () => Promise<Work>;
}

interface Run {
  time: number;
  work: Work;
}

async function openAssets(browser: Browser, url: string, options: BrowserContextOptions): Promise<Tab> {
  const page = await browser.newPage({ ...VIEW, ...options });
  await page.addInitScript(instrument, FIRST_ASSET);
  const takeWork = await watchMainThread(page);
  // A new window draws its own toolbar first, on the same cores.
  await page.waitForTimeout(2000);
  await page.goto(`${url}/ui/assets/assets`, { waitUntil: 'commit' });
  return { page, takeWork };
}

async function returnToList({ page, takeWork }: Tab): Promise<Run> {
  await page.keyboard.type('gu');
  await page.getByRole('link', { name: 'User 00001' }).waitFor();
  await page.waitForTimeout(400);
  await page.evaluate((name) => void (window.firstRow = window.rowPainted(name)), FIRST_ASSET);
  await takeWork();
  await page.keyboard.type('ga', { delay: 100 });
  const time = await page.evaluate(async () => (await window.firstRow) - window.lastKeyAt);
  const work = await takeWork();
  await page.waitForTimeout(400);
  return { time, work };
}

function figureOf(name: string, target: number, runs: readonly Run[]): Figure {
  const note = describeWork(runs.map(({ work }) => work));
  return { name, target, value: median(runs.map(({ time }) => time)), unit: 'ms', note };
}

/** Presses keys at a quick typist's pace. */
async function timeKeys({ page, takeWork }: Tab, place: string, keys: readonly string[]): Promise<Figure> {
  await takeWork();
  await page.evaluate(() => (window.keyDelays = []));
  for (const key of keys) {
    await page.keyboard.press(key);
    await page.waitForTimeout(100);
  }
  const delays = await page.evaluate(() => window.keyDelays);
  const note = `${delays.length} keys, median ${formatNumber(median(delays))} ms; ${describeWork([await takeWork()], keys.length)}`;
  const name = `Key press to paint in the ${place}, 95th percentile`;
  return { name, target: 32, value: percentile(delays, 0.95), unit: 'ms', note };
}

const repeated = (key: string, times: number): string[] => Array<string>(times).fill(key);

export async function* measureConsole({ url }: Product, { password }: Estate): AsyncGenerator<Figure> {
  const browser = await chromium.launch(browserTests.use?.launchOptions);
  try {
    const tab = await openAssets(browser, url, {});
    const { page } = tab;
    await page.locator('[name=username]').fill('admin');
    await page.locator('[name=password]').fill(password);
    await page.keyboard.press('Enter');
    await page.getByRole('link', { name: FIRST_ASSET }).waitFor();
    const storageState = { cookies: await page.context().cookies(), origins: [] };

    const coldLoads: Run[] = [];
    for (let run = 0; run < RUNS; run += 1) {
      const visitor = await openAssets(browser, url, { storageState });
      coldLoads.push({ time: await visitor.page.evaluate(() => window.firstRow), work: await visitor.takeWork() });
      await visitor.page.close();
    }
    yield figureOf('Cold load to the first asset row', 900, coldLoads);

    const returns: Run[] = [];
    for (let run = 0; run < RUNS; run += 1) returns.push(await returnToList(tab));
    yield figureOf('Return to a list seen before', 80, returns);

    const downAndUp = [
      ...repeated('j', 12),
      'x',
      ...repeated('k', 12),
      'x',
      ...repeated('ArrowRight', 3),
      ...repeated('ArrowLeft', 3),
    ];
    yield await timeKeys(tab, 'grid', [...downAndUp, ...downAndUp, ...downAndUp]);
    await page.keyboard.press('Escape');
    await page.keyboard.press('ControlOrMeta+k');
    await page.waitForTimeout(1000);
    const searches = ['permissions', 'web-000120', 'create user', 'user00042', 'yonghu'];
    const keys = searches.flatMap((text) => [
      ...text,
      ...repeated('ArrowDown', 2),
      ...repeated('Backspace', text.length),
    ]);
    yield await timeKeys(tab, 'palette', keys);
  } finally {
    await browser.close();
  }
}
