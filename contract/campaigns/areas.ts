import { groupedBy } from '../access/coverage';
import { lineageOf, type Target } from '../access/snapshot';

/** Some of a rule's hosts: those under `nodes` but not under `except`, where the deepest counts, and `assets`. */
export type Area = { nodes: string[]; except: string[]; assets: string[] };

type Placed = Pick<Target, 'id' | 'nodes'>;

export const liesIn = (key: string, top: string): boolean =>
  key.startsWith(top) && (key.length === top.length || key[top.length] === ':');

export function holdsNode({ nodes, except }: Area, key: string): boolean {
  return nodes.some((top) => liesIn(key, top) && !except.some((gap) => liesIn(gap, top) && liesIn(key, gap)));
}

export function holderOf(area: Area): (target: Placed) => boolean {
  const assets = new Set(area.assets);
  return ({ id, nodes }) => assets.has(id) || nodes.some((key) => holdsNode(area, key));
}

/** By the key of their node. */
export type Owners = ReadonlyMap<string, readonly string[]>;

/** The nearest owners of each node, where `except` counts as none. */
export function nearestOwners(keys: readonly string[], owners: Owners, except?: string): string[] {
  const nearest = (key: string): string[] =>
    lineageOf(key)
      .map((above) => (owners.get(above) ?? []).filter((id) => id !== except))
      .findLast((level) => level.length > 0) ?? [];
  return [...new Set(keys.flatMap(nearest))].sort();
}

export interface OwnedArea {
  area: Area;
  /** It is all that the rule gives. */
  isWhole: boolean;
  owners: string[];
  /** The nodes that decide who owns it. */
  keys: string[];
}

/** The keys of a campaign's nodes, and those of their hosts that also lie elsewhere, where other rules reach them. */
export interface Within {
  nodes: readonly string[];
  shared: readonly Placed[];
}

/** Divides what a rule gives within some nodes, or anywhere, so that each part has the same owners. */
export function divideByOwners(
  rule: { nodes: readonly string[]; assets: readonly Placed[] },
  owners: Owners,
  within?: Within,
): OwnedArea[] {
  const isCovered = (key: string): boolean => within?.nodes.some((top) => liesIn(key, top)) ?? true;
  const tops = rule.nodes.flatMap((key) =>
    isCovered(key) ? key : (within?.nodes ?? []).filter((top) => liesIn(top, key)),
  );
  const ownedBelow = [...owners.keys()].filter((key) => tops.some((top) => liesIn(key, top)));
  const nodes = [...new Set([...tops, ...ownedBelow])];
  const named = rule.assets.filter((asset) => !within || asset.nodes.some(isCovered));
  const isUnder = (asset: Placed, keys: readonly string[]): boolean =>
    asset.nodes.some((key) => keys.some((top) => liesIn(key, top)));
  const fromOutside = within?.shared.filter((asset) => isUnder(asset, rule.nodes) && !isUnder(asset, tops)) ?? [];
  const assets = [...new Map([...named, ...fromOutside].map((asset) => [asset.id, asset])).values()];
  const places = [
    ...nodes.map((key) => ({ node: [key], asset: [], keys: [key] })),
    ...assets.map(({ id, nodes: keys }) => ({ node: [], asset: [id], keys })),
  ];
  const parts = groupedBy(places, ({ keys }) => String(nearestOwners(keys, owners)));
  const isWhole = parts.length === 1 && rule.nodes.every(isCovered) && named.length === rule.assets.length;
  return parts.map((alike) => {
    const own = alike.flatMap(({ node }) => node);
    const except = nodes.filter((key) => !own.includes(key) && own.some((top) => liesIn(key, top)));
    const isImplied = (key: string): boolean =>
      holdsNode({ nodes: own.filter((other) => other !== key), except, assets: [] }, key);
    return {
      area: { nodes: own.filter((key) => !isImplied(key)), except, assets: alike.flatMap(({ asset }) => asset) },
      isWhole,
      owners: nearestOwners(alike[0].keys, owners),
      keys: [...new Set(alike.flatMap(({ keys }) => keys))],
    };
  });
}
