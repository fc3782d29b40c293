// Measures the built product on a generated estate, and prints a Markdown table. See docs/performance.md.
import { cpus, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { measureConsole } from './browser';
import { type Estate, prepareEstate } from './estate';
import { measureExports } from './exports';
import { type Figure, formatNumber, TABLE_HEAD, tableRow } from './figures';
import { measureImport } from './imports';
import { type Product, startProduct } from './product';
import { measureRequests } from './requests';

const PARTS: Record<string, (product: Product, estate: Estate) => AsyncIterable<Figure>> = {
  console: measureConsole,
  requests: measureRequests,
  exports: measureExports,
  import: measureImport,
};

async function main(): Promise<void> {
  const { values } = parseArgs({
    options: { scale: { type: 'string', default: '1' }, only: { type: 'string' }, folder: { type: 'string' } },
  });
  const scale = Number(values.scale);
  if (!/^\d+(\.\d)?$/.test(values.scale) || scale === 0)
    throw new Error('--scale takes a multiple of 0.1, such as 10.');
  const wanted = values.only?.split(',') ?? Object.keys(PARTS);
  if (!wanted.every((name) => name in PARTS)) throw new Error(`--only takes some of ${Object.keys(PARTS).join(',')}.`);
  const estate = prepareEstate(resolve(values.folder ?? join(tmpdir(), `gatehouse-estate-${scale}`)), scale);
  const sizes = `${formatNumber(estate.assets)} assets, ${formatNumber(estate.entries)} rows in each log`;
  console.log(
    `${sizes}; ${cpus().length} cores of ${cpus()[0]?.model}; Node ${process.versions.node}\n\n${TABLE_HEAD}`,
  );
  for (const [name, measure] of Object.entries(PARTS)) {
    if (!wanted.includes(name)) continue;
    // A server of its own, so that one part's memory does not count against another.
    const product = await startProduct(estate);
    try {
      for await (const figure of measure(product, estate)) console.log(tableRow(figure));
      if (name === 'requests')
        console.log(tableRow({ name: 'Peak memory over those requests', value: product.peakMemory(), unit: 'MB' }));
    } finally {
      await product.stop();
    }
  }
}

main().catch((error: unknown) => {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
});
