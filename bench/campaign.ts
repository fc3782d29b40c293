import { setTimeout as pause } from 'node:timers/promises';
import type { CampaignRow, ReviewItemRow, Revocation } from '@contract/endpoints/campaigns';
import { DAY } from '../server/engine/fields/common';
import type { Estate } from './estate';
import { type Figure, formatNumber } from './figures';
import type { Product } from './product';

const QUEUE = 'gatehouse/review-queue/';
const PAGE = 100;

/** Times some work, while somebody else reads a list and writes, in turn. */
async function* beside(
  product: Product,
  name: string,
  target: number | undefined,
  work: () => Promise<string>,
): AsyncGenerator<Figure> {
  const waits: number[] = [];
  let isWorking = true;
  const start = performance.now();
  const working = work()
    .then((note) => ({ note, value: performance.now() - start }))
    .finally(() => (isWorking = false));
  while (isWorking) {
    const asked = performance.now();
    await probe(product, waits.length);
    waits.push(performance.now() - asked);
    await pause(30);
  }
  yield { name, target, unit: 'ms', ...(await working) };
  const note = `${waits.length} samples, ${formatNumber(product.peakMemory())} MB at most so far`;
  yield {
    name: `${name}: longest wait of another read or write`,
    target: 100,
    value: Math.max(...waits),
    unit: 'ms',
    note,
  };
}

async function probe(product: Product, turn: number): Promise<unknown> {
  if (turn % 2 === 0) return product.call('assets/assets/?limit=15');
  return product.call('common/resources/cache/', { resources: ['probe'] });
}

/** A campaign over everything, with an owner for each region. It changes the estate. */
export async function* measureCampaign(
  product: Product,
  { regionIds }: Pick<Estate, 'regionIds'>,
): AsyncGenerator<Figure> {
  const people = await product.call<{ results: { id: string }[] }>(
    `users/users/?search=user0&limit=${regionIds.length}`,
  );
  for (const [index, node] of regionIds.entries())
    (
      await product.open(`gatehouse/nodes/${node}/owners/`, { owners: [people.results[index]?.id ?? ''] }, 'PUT')
    ).resume();
  // The server's first answers compile its code.
  for (let turn = 0; turn < 40; turn += 1) await probe(product, turn);

  let path = '';
  yield* beside(product, 'Open a campaign over everything', 2000, async () => {
    const body = { name: 'Benchmark', date_due: new Date(Date.now() + DAY).toISOString() };
    const { id } = await product.call<CampaignRow>('gatehouse/campaigns/', body);
    path = `gatehouse/campaigns/${id}/`;
    const isOpen = async (): Promise<boolean> =>
      (await product.call<CampaignRow[]>(`gatehouse/campaigns/?ids=${id}&state=open`)).length > 0;
    while (!(await isOpen())) await pause(50);
    return `${formatNumber((await product.call<CampaignRow>(path)).undecided)} items`;
  });

  const { results } = await product.call<{ results: ReviewItemRow[] }>(`${path}items/?limit=${PAGE}`);
  const items = results.map(({ id }) => id);
  const { digest, changes } = await product.call<Revocation>(`${QUEUE}preview/`, { items });
  const start = performance.now();
  (await product.open(`${QUEUE}revoke/`, { items, digest }, 'POST')).resume();
  yield {
    name: `Revoke ${PAGE} items`,
    target: 2000,
    value: performance.now() - start,
    unit: 'ms',
    note: `${changes.length} writes`,
  };

  yield* beside(product, 'Close and sign it', undefined, async () => {
    (await product.open(`${path}close/`, {}, 'POST')).resume();
    return '';
  });
  yield { name: 'Peak memory of the server over the campaign', target: 400, value: product.peakMemory(), unit: 'MB' };
}
