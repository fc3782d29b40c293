import { isHostName, isIpAddress, normaliseAddress } from '@contract/access/addresses';
import { type Row, valueText } from '@contract/api/json';
import { HIGHEST_PORT } from '@contract/assets/protocols';
import { foldName } from '@contract/text/names';
import type { Jump, Route } from '@spreadsheets/inventories/inventory';
import { ambiguity, type NameIndex } from '@spreadsheets/names';
import { CellProblem } from '@spreadsheets/problems';
import type { ReadRow } from '@spreadsheets/rows';
import { resourceApi } from '@store/resourceApi';
import type { Lookups, Target } from './planner';
import type { Prerequisite } from './prerequisites';

/** Leaves room for a number after it. */
const LONGEST_NAME = 120;

const isAt = ({ ip, port }: Row, jump: Jump): boolean =>
  port === jump.port && normaliseAddress(valueText(ip).toLowerCase()) === normaliseAddress(jump.address.toLowerCase());

/** Turns the jump hosts of an inventory into domains, each with one gateway. */
export class Gateways {
  private readonly routes: ReadonlyMap<string, Route>;
  private readonly domains: NameIndex;
  private readonly gateways: NameIndex;

  constructor(
    private readonly target: Target,
    private readonly lookups: Lookups,
    routes: readonly [string, Route][],
  ) {
    this.routes = new Map(routes);
    this.domains = lookups.related.of('domains').index;
    this.gateways = lookups.related.of('gateways').index;
  }

  async load(signal: AbortSignal): Promise<void> {
    await this.lookups.related.of('domains').loadAll(signal);
    await this.lookups.related.of('gateways').loadAll(signal);
  }

  /** Settles the row's domain, where its cell stands for a jump host. Any other text is the name of a domain. */
  settle(text: string, row: ReadRow, existing: Row | undefined): Prerequisite[] {
    const route = this.routes.get(text);
    if (!route) return [];
    row.problems.delete('domain');
    delete row.values.domain;
    if (typeof route === 'string') {
      // Whoever made the stored asset has answered the question.
      if (!existing) row.problems.set('domain', new CellProblem('unknownRoute'));
      return [];
    }
    // By its address alone, since the name and the login may have been changed since an earlier import.
    const known = [...this.gateways.rows.values()].filter((gateway) => isAt(gateway, route));
    const domains = [...new Set(known.map(({ domain }) => valueText(domain)))];
    const [domain, other] = domains.includes(valueText(existing?.domain)) ? [existing?.domain] : domains;
    if (other) row.problems.set('domain', ambiguity('gateways', text, known));
    else if (domain) row.values.domain = domain;
    else if (!isIpAddress(route.address) && !isHostName(route.address))
      row.problems.set('domain', new CellProblem('address', { value: route.address }));
    else if (!(route.port >= 1 && route.port <= HIGHEST_PORT))
      row.problems.set('domain', new CellProblem('port', { value: route.port }));
    else return [this.newGateway(text, route)];
    return [];
  }

  /** A domain that is in use would send its other hosts through the new gateway. An empty one may be an interrupted import's. */
  private freeName(wanted: string): { name: string; domain?: Row } {
    const gateways = [...this.gateways.rows.values()];
    for (let number = 1; ; number += 1) {
      const name = wanted.slice(0, LONGEST_NAME) + (number > 1 ? `-${number}` : '');
      const [domain] = this.domains.find(name);
      const isInUse = domain && (domain.asset_count || domain.application_count);
      const isTaken = gateways.some(
        (gateway) => foldName(valueText(gateway.name)) === foldName(name) || (domain && gateway.domain === domain.id),
      );
      if (!isInUse && !isTaken) return { name, domain };
    }
  }

  private newGateway(text: string, { address, port, user = '' }: Jump): Prerequisite {
    const { send, t } = this.target;
    const { name } = this.freeName(text);
    const place = `${user && `${user}@`}${address.includes(':') ? `[${address}]` : address}:${port}`;
    return {
      key: `domain/${text}`,
      field: 'domain',
      name,
      note: t('transfer:note.newGateway', { name, place }),
      reminder: name,
      create: async () => {
        const free = this.freeName(text);
        const domain = free.domain ?? (await send(resourceApi('domains').create, { body: { name: free.name } }));
        this.domains.add(domain);
        const comment = t('transfer:gateway.comment');
        const body = { name: free.name, ip: address, port, username: user, domain: domain.id, comment };
        this.gateways.add(await send(resourceApi('gateways').create, { body }));
      },
    };
  }
}
