import { type Browser, type BrowserContextOptions, chromium } from '@playwright/test';
import browserTests from '../../playwright.config';
import type { Estate } from '../estate';
import { type Figure, formatNumber, median, percentile } from '../figures';
import type { Product } from '../product';
import { measureHeapGrowth, NAVIGATIONS } from './heap';
import { describeWork } from './mainThread';
import { FIRST_ASSET, openAssets, type Sample, type Tab } from './tab';
import { timeTyping } from './typing';
import { timeVisit, type Visit } from './visit';

export interface ConsoleOptions {
  /** How many visitors each build gets. */
  runs: number;
  /** One for each build, this checkout's first: what makes the server hand it out. */
  turns: readonly (() => void)[];
}

type Measure = Pick<Figure, 'name' | 'unit' | 'target' | 'targetRatio'>;

const OF_A_VISIT: [keyof Visit, Measure][] = [
  ['cold', { name: 'First asset row painted, cold', unit: 'ms', targetRatio: 2.2 }],
  ['reload', { name: 'First asset row painted, on reload', unit: 'ms', targetRatio: 2.2 }],
  ['keys', { name: 'The grid takes keys, cold', unit: 'ms', targetRatio: 1.25 }],
  ['back', { name: 'Back to a list seen before', unit: 'ms', target: 50, targetRatio: 4 }],
  ['otherList', { name: 'First visit to another list', unit: 'ms', targetRatio: 2 }],
  ['detail', { name: "A row's detail page", unit: 'ms', targetRatio: 2 }],
  ['script', { name: 'Script before the first row, with brotli', unit: 'kB', target: 300 }],
];

const KEY_TARGETS = [
  ['grid', 'the grid', 32],
  ['palette', 'the palette', 20],
  ['sentence', 'a sentence', 20],
] as const;

const HEAP: Measure = { name: `Growth of the heap over ${NAVIGATIONS} navigations`, unit: 'MB', target: 5 };

/** `samples` has a list for each build. */
function figureOf(measure: Measure, samples: readonly Sample[][], share = 0.5): Figure {
  const [own = [], other] = samples.map((ofBuild) => ofBuild.map(({ value }) => value));
  const works = samples[0]?.flatMap(({ work }) => work ?? []) ?? [];
  const notes = [
    share > 0.5 && `${own.length} keys, median ${formatNumber(median(own))} ms`,
    works.length > 0 && describeWork(works),
  ];
  return {
    ...measure,
    value: percentile(own, share),
    before: other && percentile(other, share),
    note: notes.filter(Boolean).join('; '),
  };
}

async function signIn(browser: Browser, url: string, password: string): Promise<BrowserContextOptions> {
  const { page } = await openAssets(browser, url, {});
  await page.locator('[name=username]').fill('admin');
  await page.locator('[name=password]').fill(password);
  await page.keyboard.press('Enter');
  await page.getByRole('link', { name: FIRST_ASSET }).waitFor();
  const cookies = await page.context().cookies();
  await page.close();
  return { storageState: { cookies, origins: [] } };
}

export async function* measureConsole(
  { url }: Product,
  { password }: Estate,
  { runs, turns }: ConsoleOptions,
): AsyncGenerator<Figure> {
  const browser = await chromium.launch(browserTests.use?.launchOptions);
  try {
    const signedIn = await signIn(browser, url, password);
    /** Gives each build a new window in turn, and returns each build's results. */
    const inTurns = async <Result>(times: number, measure: (tab: Tab) => Promise<Result>): Promise<Result[][]> => {
      const builds = turns.map((takeTurn) => ({ takeTurn, results: [] as Result[] }));
      for (let time = 0; time < times; time += 1) {
        // Neither is always the first, which may find the server's caches colder.
        for (const { takeTurn, results } of time % 2 === 0 ? builds : builds.toReversed()) {
          takeTurn();
          const tab = await openAssets(browser, url, signedIn);
          results.push(await measure(tab));
          await tab.page.close();
        }
      }
      return builds.map(({ results }) => results);
    };

    const visits = await inTurns(runs, timeVisit);
    for (const [key, measure] of OF_A_VISIT) {
      const samples = visits.map((ofBuild) => ofBuild.map((visit) => visit[key]));
      yield figureOf(measure, samples);
    }

    const typings = await inTurns(1, timeTyping);
    for (const [place, name, target] of KEY_TARGETS) {
      const samples = typings.map((ofBuild) => ofBuild.flatMap((typing) => typing[place]));
      yield figureOf({ name: `Key to paint in ${name}, 95th percentile`, unit: 'ms', target }, samples, 0.95);
    }

    yield figureOf(HEAP, await inTurns(1, measureHeapGrowth));
  } finally {
    await browser.close();
  }
}
