import type { Page } from '@playwright/test';
import { formatNumber } from '../figures';

/** Milliseconds that a page's main thread was busy, by Chromium's own counters. */
export type Work = Record<'script' | 'layout' | 'all', number>;

/** Returns what tells the work that has been done since it was last asked. */
export async function watchMainThread(page: Page): Promise<() => Promise<Work>> {
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable');
  let before: Work = { script: 0, layout: 0, all: 0 };
  return async () => {
    const { metrics } = await session.send('Performance.getMetrics');
    const sumOf = (...names: string[]): number =>
      metrics.reduce((sum, { name, value }) => (names.includes(name) ? sum + value * 1000 : sum), 0);
    const now = {
      script: sumOf('ScriptDuration'),
      layout: sumOf('RecalcStyleDuration', 'LayoutDuration'),
      all: sumOf('TaskDuration'),
    };
    const work = { script: now.script - before.script, layout: now.layout - before.layout, all: now.all - before.all };
    before = now;
    return work;
  };
}

export function describeWork(works: readonly Work[]): string {
  const mean = (part: keyof Work): number => works.reduce((sum, work) => sum + work[part], 0) / works.length;
  const [script, layout, rest] = [mean('script'), mean('layout'), mean('all') - mean('script') - mean('layout')].map(
    formatNumber,
  );
  return `main thread: ${script} ms of script, ${layout} of style and layout, ${rest} else`;
}
