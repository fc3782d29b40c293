// Plays a recording of the largest size that a session may reach.
import { appendFileSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { chromium } from '@playwright/test';
import type { Page } from '@contract/api/json';
import browserTests from '../playwright.config';
import { LARGEST_RECORDING } from '../server/domains/terminal/recording';
import type { Estate } from './estate';
import { type Figure, formatNumber } from './figures';
import type { Product } from './product';
import { openTerminal } from './terminal';

const EVENTS_A_SECOND = 20;
const LINES_AN_EVENT = 40;

declare global {
  interface Window {
    longestTask: number;
  }
}

/** A coloured log that scrolls by, whose lines name their second. Returns its length in seconds. */
function writeRecording(file: string): number {
  writeFileSync(file, `${JSON.stringify({ version: 2, width: 120, height: 30, timestamp: 0 })}\n`);
  let second = 0;
  for (; statSync(file).size < LARGEST_RECORDING; second += 1) {
    const line = `\x1b[32mINFO\x1b[0m second ${second}: GET /api/orders/ answered 200 with a list of open orders\r\n`;
    const event = `${JSON.stringify([second, 'o', line.repeat(LINES_AN_EVENT)])}\n`;
    appendFileSync(file, event.repeat(EVENTS_A_SECOND));
  }
  return second;
}

async function finishedSession(product: Product): Promise<string> {
  const ended = new AbortController();
  const terminal = await openTerminal(product, ended.signal);
  const { results } = await product.call<Page<{ id: string }>>('terminal/sessions/?is_finished=0&limit=1');
  ended.abort();
  await terminal.tidyUp();
  return results[0]?.id ?? '';
}

export async function* measureReplay(product: Product, estate: Estate): AsyncGenerator<Figure> {
  const id = await finishedSession(product);
  const file = `${estate.folder}/recordings/${id}.cast`;
  const sealed = readFileSync(file);
  const browser = await chromium.launch(browserTests.use?.launchOptions);
  try {
    const seconds = writeRecording(file);
    const page = await browser.newPage({ locale: 'en-US' });
    await page.goto(`${product.url}/core/auth/login/`);
    await page.locator('[name=username]').fill('admin');
    await page.locator('[name=password]').fill(estate.password);
    await page.keyboard.press('Enter');
    await page.waitForURL('**/ui/**');
    await page.addInitScript(() => {
      window.longestTask = 0;
      new PerformanceObserver((tasks) => {
        for (const { duration } of tasks.getEntries()) window.longestTask = Math.max(window.longestTask, duration);
      }).observe({ type: 'longtask' });
    });
    const timeUntilShown = async (text: string, act: () => Promise<unknown>): Promise<number> => {
      const start = performance.now();
      await act();
      await page.waitForFunction(
        (wanted) => document.querySelector('.xterm-rows')?.textContent?.includes(wanted),
        text,
      );
      return performance.now() - start;
    };
    const opened = performance.now();
    const first = await timeUntilShown('second', () =>
      page.goto(`${product.url}/luna/replay/${id}`, { waitUntil: 'commit' }),
    );
    yield { name: 'A 256 MB recording begins to play, cold', value: first, unit: 'ms' };
    await page.evaluate(() => (window.longestTask = 0));
    await page.getByRole('button', { name: 'Pause' }).click();
    await page.locator(`input[type=range][max="${seconds - 1}"]`).waitFor({ timeout: 120_000 });
    const note = `all of it had arrived after ${formatNumber(performance.now() - opened)} ms`;
    const jumps: number[] = [];
    for (const share of [0.99, 0.5, 0.75, 0.1]) {
      const second = Math.floor(seconds * share);
      jumps.push(await timeUntilShown(`second ${second}:`, () => page.getByRole('slider').fill(String(second))));
    }
    yield { name: 'A jump within it, the slowest of four', value: Math.max(...jumps), unit: 'ms', note };
    await page.getByRole('tab', { name: 'Transcript' }).click();
    const searched = performance.now();
    await page.getByRole('combobox', { name: 'Find in the transcript' }).fill(`second ${seconds - 1}:`);
    await page.getByText('These are the first').waitFor({ timeout: 120_000 });
    yield { name: 'A search of its transcript finds the last second', value: performance.now() - searched, unit: 'ms' };
    yield {
      name: 'Longest freeze of the page meanwhile',
      target: 100,
      value: await page.evaluate(() => window.longestTask),
      unit: 'ms',
    };
    const session = await page.context().newCDPSession(page);
    const { usedSize } = await session.send('Runtime.getHeapUsage');
    yield { name: "The page's heap afterwards", target: 400, value: usedSize / 1e6, unit: 'MB' };
  } finally {
    await browser.close();
    // The estate's audit trail has to stay intact.
    writeFileSync(file, sealed);
  }
}
