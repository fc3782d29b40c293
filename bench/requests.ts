import { DAY } from '../server/engine/fields/common';
import { Dice } from './bulkLoad';
import { type Estate, HISTORY_DAYS, padded, serviceName, SERVICES, username } from './estate';
import { type Figure, formatNumber, median } from './figures';
import type { Product } from './product';

const PAGE = 15;

interface Call {
  name: string;
  target?: number;
  /** Asked anew for each run, so that searches differ and no cache can answer them. */
  path: () => string;
  findsNothing?: true;
}

function callsOn({ assets, users, scale, builtAt, regionIds, someAssetIds }: Estate): Call[] {
  const dice = new Dice(2);
  const [from, to] = [builtAt - HISTORY_DAYS * DAY, builtAt].map((time) => new Date(time).toISOString());
  const assetList = `assets/assets/?limit=${PAGE}`;
  const logins = `audits/login-logs/?limit=${PAGE}&date_from=${from}&date_to=${to}`;
  const commands = `terminal/commands/?limit=${PAGE}&date_from=${from}&date_to=${to}`;
  const firstPage = `${commands}&count=later`;
  return [
    { name: 'Asset page', target: 8, path: () => assetList },
    { name: 'Asset search', target: 20, path: () => `${assetList}&search=-${padded(dice.below(assets / 100), 4)}` },
    { name: 'Last page of assets', target: 20, path: () => `${assetList}&offset=${assets + 1 - PAGE}` },
    { name: 'Assets under a node of 6,000', target: 15, path: () => `${assetList}&node_id=${dice.pick(regionIds)}` },
    { name: 'Users page', target: 10, path: () => `users/users/?limit=${PAGE}` },
    {
      name: 'Who holds a rule for an asset',
      target: 20,
      path: () => `assets/assets/${dice.pick(someAssetIds)}/perm-users/?limit=${PAGE}`,
    },
    { name: 'Login log over 90 days, exact count', target: 50, path: () => logins },
    { name: 'Login log search', target: 50, path: () => `${logins}&search=${username(dice.below(users))}` },
    {
      name: 'Command search',
      target: 50,
      path: () => `${commands}&search=${serviceName(dice.below(SERVICES * scale))}`,
    },
    { name: 'Commands of one user', target: 50, path: () => `${commands}&user=${username(dice.below(users))}` },
    { name: 'Command log over 90 days, exact count', path: () => commands },
    { name: 'Command search, a word in a tenth of the rows', target: 50, path: () => `${firstPage}&search=systemctl` },
    { name: 'Its exact count, which follows', path: () => `${commands}&search=systemctl` },
    { name: 'Command search, two common letters', target: 50, path: () => `${firstPage}&search=df` },
    {
      name: 'Command search, two Chinese characters that no row holds',
      target: 50,
      path: () => `${firstPage}&search=${encodeURIComponent(dice.pick(['重启', '删除', '备份']))}`,
      findsNothing: true,
    },
    { name: 'Middle page of assets', path: () => `${assetList}&offset=${assets / 2}` },
    { name: 'Top of the node tree, with counts', path: () => 'assets/nodes/children/tree/' },
  ];
}

export async function* measureRequests(product: Product, estate: Estate): AsyncGenerator<Figure> {
  for (const { name, target, path, findsNothing } of callsOn(estate)) {
    const warmUps = target ? 20 : 1;
    const runs = target ? 41 : 5;
    const times: number[] = [];
    const counts: number[] = [];
    let usedBefore = 0;
    for (let run = -warmUps; run < runs; run += 1) {
      if (run === 0) usedBefore = product.processorTime();
      const asked = path();
      const start = performance.now();
      const answer = await product.call<{ count: number; results: unknown[] } | unknown[]>(asked);
      if (run >= 0) times.push(performance.now() - start);
      if (!findsNothing && (Array.isArray(answer) ? answer : answer.results).length === 0)
        throw new Error(`${asked} found nothing`);
      counts.push(Array.isArray(answer) ? answer.length : answer.count);
    }
    const used = (product.processorTime() - usedBefore) / runs;
    const note = `${formatNumber(median(counts))} rows, ${formatNumber(used)} ms of CPU`;
    yield { name, target, value: median(times), unit: 'ms', note };
  }
}
