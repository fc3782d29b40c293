// Measures the built product on a generated estate, and prints a Markdown table. See docs/performance.md.
import { cpus, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { measureAuditPack } from './auditPack';
import { measureCampaign } from './campaign';
import { type ConsoleOptions, measureConsole } from './console/measure';
import { buildConsoleOf } from './console/otherBuild';
import { placeSideBySide } from './console/sideBySide';
import { type Estate, prepareEstate } from './estate';
import { measureExports } from './exports';
import { type Figure, formatNumber, tableHead, tableRow } from './figures';
import { measureImport } from './imports';
import { measureOutput } from './output';
import { type Product, startProduct } from './product';
import { measureReplay } from './replay';
import { measureRequests } from './requests';
import { measureReview } from './review';
import { measureSsh } from './ssh';
import { copyForStalls, measureStalls } from './stalls';
import { measureTrail } from './trail';

const PARTS: Record<string, (product: Product, estate: Estate, options: ConsoleOptions) => AsyncIterable<Figure>> = {
  console: measureConsole,
  requests: measureRequests,
  exports: measureExports,
  import: measureImport,
  stalls: measureStalls,
  trail: measureTrail,
  replay: measureReplay,
  review: measureReview,
  campaign: measureCampaign,
  pack: measureAuditPack,
  output: measureOutput,
  ssh: measureSsh,
};

async function main(): Promise<void> {
  const { values } = parseArgs({
    options: {
      scale: { type: 'string', default: '1' },
      only: { type: 'string' },
      folder: { type: 'string' },
      against: { type: 'string' },
      runs: { type: 'string', default: '7' },
    },
  });
  const { against } = values;
  if (!/^[1-9]\d*$/.test(values.runs)) throw new Error('--runs takes a whole number, such as 3.');
  const scale = Number(values.scale);
  if (!/^\d+(\.\d)?$/.test(values.scale) || scale === 0)
    throw new Error('--scale takes a multiple of 0.1, such as 10.');
  const wanted = values.only?.split(',') ?? Object.keys(PARTS);
  if (!wanted.every((name) => name in PARTS)) throw new Error(`--only takes some of ${Object.keys(PARTS).join(',')}.`);
  if (against && !wanted.includes('console'))
    throw new Error('--against compares the console, which --only leaves out.');
  const otherConsole = against && buildConsoleOf(against);
  const estate = prepareEstate(resolve(values.folder ?? join(tmpdir(), `gatehouse-estate-${scale}`)), scale);
  const sizes = `${formatNumber(estate.assets)} assets, ${formatNumber(estate.entries)} rows in each log`;
  console.log(
    `${sizes}; ${cpus().length} cores of ${cpus()[0]?.model}; Node ${process.versions.node}\n\n${tableHead(against)}`,
  );
  const print = (figure: Figure): void => console.log(tableRow(figure, against));
  for (const [name, measure] of Object.entries(PARTS)) {
    if (!wanted.includes(name)) continue;
    const both = name === 'console' && otherConsole ? placeSideBySide(otherConsole) : undefined;
    const options = { runs: Number(values.runs), turns: both?.turns ?? [() => undefined] };
    // A server of its own, so that one part's memory does not count against another.
    const copy = ['stalls', 'campaign'].includes(name) ? copyForStalls(estate) : undefined;
    const product = await startProduct(copy ?? estate, both?.command);
    try {
      for await (const figure of measure(product, copy ?? estate, options)) print(figure);
      if (name === 'requests')
        print({ name: 'Peak memory over those requests', value: product.peakMemory(), unit: 'MB' });
    } finally {
      await product.stop();
      both?.remove();
      copy?.remove();
    }
  }
}

main().catch((error: unknown) => {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
});
