import { finished } from 'node:stream/promises';
import { setTimeout as pause } from 'node:timers/promises';
import type { PackPlan } from '@contract/endpoints/auditPack';
import { DAY } from '../server/engine/fields/common';
import type { Estate } from './estate';
import { type Figure, formatNumber } from './figures';
import type { Product } from './product';

const DAYS = 7;

/** A week's pack, while somebody else reads a list. Its time includes checking the whole trail. */
export async function* measureAuditPack(
  product: Product,
  { builtAt }: Pick<Estate, 'builtAt'>,
): AsyncGenerator<Figure> {
  const other = 'assets/assets/?limit=15';
  // The server's first answers compile its code.
  for (let run = 0; run < 20; run += 1) await product.call(other);
  const period = `date_from=${new Date(builtAt - DAYS * DAY).toISOString()}&date_to=${new Date(builtAt).toISOString()}`;
  const { rows } = await product.call<PackPlan>(`gatehouse/audit-pack/plan/?${period}`);
  const waits: number[] = [];
  let isReading = true;
  let bytes = 0;
  const start = performance.now();
  const reading = product
    .open(`gatehouse/audit-pack/?${period}`)
    .then((answer) => finished(answer.on('data', (chunk: Buffer) => (bytes += chunk.length))))
    .then(() => performance.now() - start)
    .finally(() => (isReading = false));
  while (isReading) {
    const asked = performance.now();
    await product.call(other);
    waits.push(performance.now() - asked);
    await pause(100);
  }
  const note = `${formatNumber(rows)} rows, ${formatNumber(bytes / 1e6)} MB`;
  yield { name: "A week's audit pack", value: await reading, unit: 'ms', note };
  const samples = `${waits.length} samples`;
  yield {
    name: 'Longest wait of another request meanwhile',
    target: 100,
    value: Math.max(...waits),
    unit: 'ms',
    note: samples,
  };
  yield { name: 'Peak memory of the server over the pack', target: 400, value: product.peakMemory(), unit: 'MB' };
}
