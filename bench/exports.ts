import { setTimeout as pause } from 'node:timers/promises';
import type { Estate } from './estate';
import { type Figure, formatNumber, median, percentile } from './figures';
import type { Product } from './product';
import { openTerminal } from './terminal';

const LINE_FEED = 10;

async function timed<Result>(work: () => Promise<Result>): Promise<[milliseconds: number, result: Result]> {
  const start = performance.now();
  const result = await work();
  return [performance.now() - start, result];
}

async function download(product: Product, path: string): Promise<{ rows: number; bytes: number }> {
  const size = { rows: -1, bytes: 0 };
  for await (const chunk of (await product.open(path)) as AsyncIterable<Buffer>) {
    size.bytes += chunk.length;
    for (let at = chunk.indexOf(LINE_FEED); at >= 0; at = chunk.indexOf(LINE_FEED, at + 1)) size.rows += 1;
  }
  return size;
}

export async function* measureExports(product: Product, estate: Estate): AsyncGenerator<Figure> {
  for (const format of ['csv', 'xlsx']) {
    const times: number[] = [];
    let note = '';
    for (let run = 0; run < 3; run += 1) {
      const [time, { rows, bytes }] = await timed(() => download(product, `assets/assets/?format=${format}`));
      if (format === 'csv' && rows <= estate.assets) throw new Error(`The export holds only ${rows} assets.`);
      times.push(time);
      note = `${format === 'csv' ? `${formatNumber(rows)} rows, ` : ''}${formatNumber(bytes / 1e6)} MB`;
    }
    yield {
      name: `Export all assets as ${format}`,
      target: (format === 'xlsx' ? 3000 : 4000) * estate.scale,
      value: median(times),
      unit: 'ms',
      note,
    };
  }

  const ended = new AbortController();
  const terminal = await openTerminal(product, ended.signal);
  try {
    let isExporting = true;
    const meanwhile = async (work: () => Promise<unknown>): Promise<number[]> => {
      const times: number[] = [];
      while (isExporting) {
        times.push((await timed(work))[0]);
        await pause(50);
      }
      return times;
    };
    const [[time, { rows }], requests, echoes] = await Promise.all([
      timed(() => download(product, 'audits/login-logs/?format=csv&oid=root')).finally(() => (isExporting = false)),
      meanwhile(() => product.call('assets/assets/?limit=15')),
      meanwhile(() => terminal.echo()),
    ]);
    if (rows < estate.entries) throw new Error(`The export holds only ${rows} entries.`);
    yield { name: 'Export the whole login log as csv', value: time, unit: 'ms', note: `${formatNumber(rows)} rows` };
    for (const [name, times] of Object.entries({ 'Asset page': requests, 'Terminal echo': echoes })) {
      const note = `${times.length} samples, median ${formatNumber(median(times))} ms`;
      yield {
        name: `${name} meanwhile, 99th percentile`,
        target: 100,
        value: percentile(times, 0.99),
        unit: 'ms',
        note,
      };
    }
    yield { name: 'Peak memory over those exports', target: 300, value: product.peakMemory(), unit: 'MB' };
  } finally {
    ended.abort();
    await terminal.tidyUp();
  }
}
