import type { Page } from '@playwright/test';
import { type Estate, username } from './estate';
import { type Figure, formatNumber } from './figures';
import { readWhileOthersAsk } from './longRead';
import type { Product } from './product';
import { openReviewTab, type ReviewTab } from './reviewTab';

const LONGEST_WAIT = 100;

/** The estate's rule of this name gives the root node to its user of this name. */
const ROOT_HOLDER = 'first';

async function idOf(product: Product, path: string): Promise<string> {
  const [record] = await product.call<{ id: string }[]>(path);
  if (!record) throw new Error(`${path} found nothing`);
  return record.id;
}

async function* measureServer(product: Product): AsyncGenerator<Figure> {
  const { milliseconds, megabytes, waits } = await readWhileOthersAsk(product, 'gatehouse/review/estate/', 10);
  const note = `${formatNumber(megabytes)} MB in ${formatNumber(milliseconds)} ms, ${waits.length} samples`;
  const name = "The review's data: longest wait of another request";
  yield { name, target: LONGEST_WAIT, value: Math.max(...waits), unit: 'ms', note };
}

/** `step` resolves with what it found, for the note. */
async function longestTask(tab: ReviewTab, name: string, step: () => Promise<string>): Promise<Figure> {
  await tab.takeLongestTask();
  const start = performance.now();
  const found = await step();
  const note = `${found}; done in ${formatNumber(performance.now() - start)} ms`;
  return { name: `${name}: longest task`, target: LONGEST_WAIT, value: await tab.takeLongestTask(), unit: 'ms', note };
}

const shownText = async (page: Page, pattern: RegExp): Promise<string> =>
  pattern.exec(await page.getByText(pattern).first().innerText())?.[0] ?? '';

const rowsShown = (page: Page): Promise<void> => page.locator('.ag-cell').first().waitFor();

async function* measureScreens(product: Product, tab: ReviewTab): AsyncGenerator<Figure> {
  const { page } = tab;
  const user = await idOf(product, `users/users/?username=${ROOT_HOLDER}`);
  const rule = await idOf(product, `perms/asset-permissions/?name=${ROOT_HOLDER}`);
  yield await longestTask(tab, 'Findings', async () => {
    await tab.go('/review/findings?activeTab=endless');
    await rowsShown(page);
    return shownText(page, /Never ending \([\d,]+\)/);
  });
  yield await longestTask(tab, 'Paths of a user with the root node', async () => {
    await tab.go(`/review/access?user=${user}`);
    const found = await shownText(page, /^Live [\d,]+$/);
    await page.getByRole('textbox', { name: 'Search' }).fill('db-005994');
    await page.getByRole('link', { name: 'db-005994' }).first().waitFor();
    return `${found}, and a search`;
  });
  await tab.go(`/perms/asset-permission/${rule}/update`);
  await page.locator('[data-field="user_groups"] input').fill('group-1');
  const option = page.getByRole('option', { name: 'group-1', exact: true });
  await option.waitFor();
  yield await longestTask(tab, 'Preview of giving a group the root node', async () => {
    await option.click();
    return shownText(page, /\d+ (people gain|person gains) access/);
  });
  await page.getByRole('button', { name: 'Remove group-1' }).click();
}

async function* measureEvidence(product: Product, tab: ReviewTab, estate: Estate): AsyncGenerator<Figure> {
  const { page } = tab;
  const exportButton = page.getByRole('button', { name: 'Export the evidence' });
  const measured = async (query: string): Promise<string> => {
    await tab.go(`/review/evidence?activeTab=Export${query}`);
    const size = await shownText(page, /Rows of access: .*/);
    return size.replace(/Rows of access: (.*)\. Size of the file: (.*)\./, '$1 rows, $2');
  };
  const exported = async (): Promise<string> => {
    const download = page.waitForEvent('download');
    await exportButton.click();
    return (await download).path();
  };
  const compared = async (choose: () => Promise<unknown>): Promise<string> => {
    await tab.go('/review/evidence?activeTab=Compare');
    await page.locator('input[type=file]').first().setInputFiles(earlier);
    await choose();
    const removed = await shownText(page, /^Removed [\d,]+$/);
    if (removed === 'Removed 0') throw new Error('The comparison missed the deactivated user.');
    await rowsShown(page);
    return removed;
  };
  let earlier = '';
  let later = '';
  yield await longestTask(tab, 'Evidence of the whole organisation, compact', async () => {
    const size = await measured('');
    earlier = await exported();
    return size;
  });

  const setActive = async (isActive: boolean): Promise<void> => {
    for (const name of [ROOT_HOLDER, username(1)]) {
      const path = `users/users/${await idOf(product, `users/users/?username=${name}`)}/`;
      (await product.open(path, { is_active: isActive }, 'PATCH')).resume();
    }
  };
  await setActive(false);
  try {
    later = await exported();
    yield await longestTask(tab, 'Comparing two of those', () =>
      compared(() => page.locator('input[type=file]').last().setInputFiles(later)),
    );
    yield await longestTask(tab, 'Evidence of a node of 6,000, as rows', async () => {
      const size = await measured(`&node=${estate.regionIds[0]}`);
      await exportButton.click();
      await page.getByRole('region', { name: 'Exported' }).waitFor();
      return size;
    });
    yield await longestTask(tab, 'Comparing those rows with the compact form', () => compared(() => tab.chooseSaved()));
  } finally {
    await setActive(true);
  }
}

export async function* measureReview(product: Product, estate: Estate): AsyncGenerator<Figure> {
  yield* measureServer(product);
  const tab = await openReviewTab(product, estate);
  try {
    yield* measureScreens(product, tab);
    yield* measureEvidence(product, tab, estate);
    yield { name: 'Peak memory of the tab and its workers over the review', value: await tab.peakMemory(), unit: 'MB' };
  } finally {
    await tab.close();
  }
  yield { name: 'Peak memory of the server over the review', target: 400, value: product.peakMemory(), unit: 'MB' };
}
