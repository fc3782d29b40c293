import type { Page } from '@playwright/test';
import { ROW } from './probe';
import type { Sample, Tab } from './tab';

export const NAVIGATIONS = 200;

/** More lists than the console keeps mounted, so that some are built anew in each round. */
const LISTS = ['assets/system-users', 'users/groups', 'assets/platforms', 'perms/asset-permissions', 'users/users'];

/** Each round also opens a record, returns to the list before, and ends on the assets. */
const ROUND = LISTS.length + 3;
const WARM_UP_ROUNDS = 3;

async function leaveFor(page: Page, awaited: string, go: () => Promise<unknown>): Promise<void> {
  const title = await page.title();
  await go();
  // An element as the answer would be held for the driver, and count as a leak.
  await page.waitForFunction((left) => document.title !== left.title && document.querySelector(left.awaited) !== null, {
    title,
    awaited,
  });
}

/** As Back and Forward do, which reaches any list without a key of its own. */
const openList = (page: Page, path: string): Promise<void> =>
  leaveFor(page, `.ag-cell${ROW} a`, () =>
    page.evaluate((address) => {
      history.pushState(null, '', address);
      dispatchEvent(new PopStateEvent('popstate'));
    }, `/ui/${path}`),
  );

async function goRound(page: Page, rounds: number): Promise<void> {
  for (let round = 0; round < rounds; round += 1) {
    for (const path of LISTS) await openList(page, path);
    await leaveFor(page, 'main dd', () => page.locator(`${ROW} a`).first().dispatchEvent('click'));
    await leaveFor(page, `.ag-cell${ROW}`, () => page.goBack());
    await openList(page, 'assets/assets');
  }
}

/** By how many MB the collected heap grows, once every page's code has been loaded and run. */
export async function measureHeapGrowth({ page }: Tab): Promise<Sample> {
  const session = await page.context().newCDPSession(page);
  const heapSize = async (): Promise<number> => {
    await page.waitForTimeout(1000);
    await session.send('HeapProfiler.collectGarbage');
    return (await session.send('Runtime.getHeapUsage')).usedSize / 1e6;
  };
  await page.locator('.ag-cell').first().waitFor();
  await goRound(page, WARM_UP_ROUNDS);
  const before = await heapSize();
  await goRound(page, NAVIGATIONS / ROUND);
  return { value: (await heapSize()) - before };
}
