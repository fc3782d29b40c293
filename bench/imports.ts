import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import browserTests from '../playwright.config';
import { type Estate, padded } from './estate';
import { type Figure, formatNumber } from './figures';
import type { Product } from './product';

const ASSETS = 10_000;
const RACKS = 200;

declare global {
  interface Window {
    /** The length of each task that kept the page from answering for over 50 ms. */
    longTasks: number[];
  }
}

function inventory(): Buffer {
  const rows = Array.from({ length: ASSETS }, (_, index) =>
    [
      `host-${padded(index, 5)}`,
      `10.0.${index >> 8}.${index & 255}`,
      'Linux',
      'ssh/22',
      padded(index, 6),
      `Imported/Rack ${index % RACKS}`,
      'yes',
      `"Row ${index}, 机房"`,
    ].join(','),
  );
  return Buffer.from(['hostname,ip,platform,protocols,number,nodes,is_active,comment', ...rows].join('\r\n'));
}

/** It works in an organisation of its own, which it empties and removes again. */
export async function* measureImport(product: Product, { folder, password }: Estate): AsyncGenerator<Figure> {
  const { id } = await product.call<{ id: string }>('orgs/orgs/', { name: `Import ${Date.now()}` });
  // Given a buffer in place of a path, Playwright decodes it in the page, which would count as a freeze.
  const file = join(folder, 'assets.csv');
  writeFileSync(file, inventory());
  const browser = await chromium.launch(browserTests.use?.launchOptions);
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, locale: 'en-US' });
    page.setDefaultTimeout(300_000);
    await page.goto(`${product.url}/ui/assets/assets?oid=${id}`);
    await page.locator('[name=username]').fill('admin');
    await page.locator('[name=password]').fill(password);
    await page.keyboard.press('Enter');
    await page.getByRole('button', { name: 'Import' }).click();
    await page.getByRole('button', { name: 'Choose a file' }).waitFor();
    await page.evaluate(() => {
      window.longTasks = [];
      new PerformanceObserver((list) =>
        window.longTasks.push(...list.getEntries().map(({ duration }) => duration)),
      ).observe({ type: 'longtask' });
    });

    const start = performance.now();
    await page.locator('input[type=file]').setInputFiles(file);
    await page.locator('[role=status]', { hasText: `${formatNumber(ASSETS)} to create` }).waitFor();
    const previewed = performance.now() - start;
    await page.keyboard.press('Enter');
    await page.locator('button', { hasText: 'Finished' }).waitFor();
    const value = performance.now() - start;
    const tasks = await page.evaluate(() => window.longTasks);

    const { count } = await product.call<{ count: number }>(`assets/assets/?limit=1&oid=${id}`);
    if (count !== ASSETS) throw new Error(`The import made ${count} assets.`);
    const note = `from choosing the file; preview after ${formatNumber(previewed)} ms`;
    yield { name: `Import ${formatNumber(ASSETS)} assets`, target: 8000, value, unit: 'ms', note };
    yield {
      name: 'Longest freeze of the page meanwhile',
      target: 200,
      value: Math.max(0, ...tasks),
      unit: 'ms',
      note: `tasks over 50 ms: ${tasks.length}`,
    };
  } finally {
    rmSync(file);
    await browser.close();
    await removeOrganisation(product, id);
  }
}

async function removeOrganisation(product: Product, oid: string): Promise<void> {
  const remove = async (path: string): Promise<void> => void (await product.open(path, undefined, 'DELETE')).resume();
  const idsAt = async (path: string): Promise<string[]> =>
    (await product.call<{ results: { id: string }[] }>(`${path}&limit=200&oid=${oid}`)).results.map(({ id }) => id);
  for (const path of ['assets/assets/?fields_size=mini', 'assets/nodes/?value=Imported']) {
    for (let ids = await idsAt(path); ids.length > 0; ids = await idsAt(path))
      await remove(`${path}&ids=${ids.join(',')}&oid=${oid}`);
  }
  await remove(`orgs/orgs/${oid}/`);
}
