import type { Sample, Tab } from './tab';

const repeated = (key: string, times: number): string[] => Array<string>(times).fill(key);

const GRID_KEYS = [
  ...repeated('j', 12),
  'x',
  ...repeated('k', 12),
  'x',
  ...repeated('ArrowRight', 3),
  ...repeated('ArrowLeft', 3),
];

const keysFor = (text: string): string[] => [
  ...text,
  ...repeated('ArrowDown', 2),
  ...repeated('Backspace', text.length),
];

const PALETTE_KEYS = ['permissions', 'web-000120', 'create user', 'user00042', 'yonghu'].flatMap(keysFor);

const SENTENCE_KEYS = ['grant user00042 web-000120 14d', 'sessions first yesterday', 'jinyong user00042'].flatMap(
  keysFor,
);

/** Presses keys at a quick typist's pace. Each sample holds the mean work for a key. */
async function timeKeys({ page, takeWork }: Tab, keys: readonly string[]): Promise<Sample[]> {
  await takeWork();
  await page.evaluate(() => (window.keyDelays = []));
  for (const key of keys) {
    await page.keyboard.press(key);
    await page.waitForTimeout(100);
  }
  const { script, layout, all } = await takeWork();
  const work = { script: script / keys.length, layout: layout / keys.length, all: all / keys.length };
  return (await page.evaluate(() => window.keyDelays)).map((value) => ({ value, work }));
}

/** Types in the grid, then names and sentences in the palette. */
export async function timeTyping(tab: Tab): Promise<Record<'grid' | 'palette' | 'sentence', Sample[]>> {
  const { page } = tab;
  await page.locator('.ag-cell').first().waitFor();
  await page.waitForTimeout(1500);
  const grid = await timeKeys(tab, [...GRID_KEYS, ...GRID_KEYS]);
  await page.keyboard.press('Escape');
  await page.keyboard.press('ControlOrMeta+k');
  await page.waitForTimeout(1000);
  return { grid, palette: await timeKeys(tab, PALETTE_KEYS), sentence: await timeKeys(tab, SENTENCE_KEYS) };
}
