import type { Page } from '@playwright/test';
import { ROW } from './probe';
import { FIRST_ASSET, type Sample, type Tab } from './tab';

const FIRST_USER = 'Administrator';

/** How long the user looks at a page before going on. */
const GLANCE = 1500;

export type Visit = Record<'cold' | 'script' | 'keys' | 'otherList' | 'back' | 'detail' | 'reload', Sample>;

async function timeLoad({ page, takeWork }: Tab): Promise<Sample> {
  return { value: await page.evaluate(() => window.awaited), work: await takeWork() };
}

/** A build may lose a key that comes too early, so it is pressed until it counts. */
async function timeCursor(page: Page): Promise<Sample> {
  for (let presses = 0; presses < 1000; presses += 1) {
    await page.keyboard.press('j');
    const value = await page.evaluate(() => window.cursorAt);
    if (value) return { value };
    await page.waitForTimeout(50);
  }
  throw new Error('The grid never took a key.');
}

async function weighScript(page: Page): Promise<Sample> {
  const bytes = await page.evaluate(() =>
    (performance.getEntriesByType('resource') as PerformanceResourceTiming[])
      .filter(({ name, startTime }) => name.endsWith('.js') && startTime < window.insertedAt)
      .reduce((sum, { encodedBodySize }) => sum + encodedBodySize, 0),
  );
  return { value: bytes / 1000 };
}

/** From the last of the keys until the text is painted. The mouse is never used, so nothing has been hovered. */
async function timeStep({ page, takeWork }: Tab, keys: string, selector: string, text: string): Promise<Sample> {
  await page.waitForTimeout(GLANCE);
  await page.evaluate((wanted) => void (window.awaited = window.painted(wanted.selector, wanted.text)), {
    selector,
    text,
  });
  await takeWork();
  await page.keyboard.type(keys, { delay: 100 });
  return { value: await page.evaluate(async () => (await window.awaited) - window.lastKeyAt), work: await takeWork() };
}

/** Follows one new visitor, whose asset list has just begun to load. */
export async function timeVisit(tab: Tab): Promise<Visit> {
  const { page } = tab;
  const cold = await timeLoad(tab);
  const keys = await timeCursor(page);
  const script = await weighScript(page);
  const otherList = await timeStep(tab, 'gu', ROW, FIRST_USER);
  const back = await timeStep(tab, 'ga', ROW, FIRST_ASSET);
  await page.waitForTimeout(300);
  await page.locator(`.ag-cell${ROW}`).first().focus();
  const detail = await timeStep(tab, '\n', 'main dd', FIRST_ASSET);
  await page.goBack();
  await page.locator(`.ag-cell${ROW}`).first().waitFor();
  await page.waitForTimeout(500);
  await page.reload({ waitUntil: 'commit' });
  const reload = { value: await page.evaluate(() => window.awaited) };
  return { cold, script, keys, otherList, back, detail, reload };
}
