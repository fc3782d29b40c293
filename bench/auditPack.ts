import type { PackPlan } from '@contract/endpoints/auditPack';
import { DAY } from '../server/engine/fields/common';
import type { Estate } from './estate';
import { type Figure, formatNumber } from './figures';
import { readWhileOthersAsk } from './longRead';
import type { Product } from './product';

const DAYS = 7;

/** A week's pack, while somebody else reads a list. Its time includes checking the whole trail. */
export async function* measureAuditPack(
  product: Product,
  { builtAt }: Pick<Estate, 'builtAt'>,
): AsyncGenerator<Figure> {
  const period = `date_from=${new Date(builtAt - DAYS * DAY).toISOString()}&date_to=${new Date(builtAt).toISOString()}`;
  const { rows } = await product.call<PackPlan>(`gatehouse/audit-pack/plan/?${period}`);
  const { milliseconds, megabytes, waits } = await readWhileOthersAsk(product, `gatehouse/audit-pack/?${period}`, 100);
  const note = `${formatNumber(rows)} rows, ${formatNumber(megabytes)} MB`;
  yield { name: "A week's audit pack", value: milliseconds, unit: 'ms', note };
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
