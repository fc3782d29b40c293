import { useEffect, useEffectEvent, useState } from 'react';
import type { TreeItem } from '@contract/api/tree';
import { hasExtension } from '@contract/settings/publicSettings';
import { sortedByName } from '@contract/text/names';
import { type TreeSource, useTreeItems } from '@kit/tree/useTreeItems';
import { useTools } from '@kit/ui/useTools';
import { useViewer } from '@store/hooks';
import { operationApi } from '@store/operationApi';
import { canRunOn, hostsIn, liesUnder, type Tick, tickOfHosts, usableAmong } from './hostChoice';

const NOTHING: readonly string[] = [];

export interface HostChoice {
  source: TreeSource;
  isByLevel: boolean;
  /** The names of the ticked hosts that the system user can reach, by id. The others keep their tick meanwhile. */
  targets: ReadonlyMap<string, string>;
  tickOf: (item: TreeItem) => Tick;
  /** Rejects when the server does not list what lies below a node. */
  toggle: (item: TreeItem) => Promise<void>;
  /** For hosts that have turned out to be gone. */
  drop: (ids: readonly string[]) => void;
}

/** What is known of one system user's hosts, where the tree comes by level. */
interface Known {
  usable: ReadonlySet<string>;
  /** By a node's key: all hosts below it. */
  below: ReadonlyMap<string, TreeItem[]>;
}

const UNKNOWN: Known = { usable: new Set(), below: new Map() };

/** A core gives the whole tree at once. The embedded server gives a level at a time, and a node's hosts when it is ticked. */
export function useHostChoice(runAs: string): HostChoice {
  const { send, reportFailure } = useTools();
  const isByLevel = hasExtension(useViewer().settings, 'treeByLevel');
  const source: TreeSource = isByLevel
    ? { operation: 'myLevelWithAssets', parameters: { system_user: runAs } }
    : {
        operation: 'myTreeWithAssets',
        parameters: { cache_policy: 1, system_user: runAs },
        refreshParameters: { rebuild_tree: 1 },
        isWhole: true,
      };
  const { children, refresh } = useTreeItems(source, NOTHING);
  const [ticked, setTicked] = useState<readonly TreeItem[]>([]);
  const [knownBy, setKnownBy] = useState<ReadonlyMap<string, Known>>(new Map());
  const known = knownBy.get(runAs) ?? UNKNOWN;
  const learn = (change: (before: Known) => Known): void =>
    setKnownBy((all) => new Map(all).set(runAs, change(all.get(runAs) ?? UNKNOWN)));
  const addUsable = (ids: Iterable<string>): void =>
    learn((before) => ({ ...before, usable: new Set([...before.usable, ...ids]) }));

  const checkTicks = useEffectEvent(() => {
    const unsure = ticked.map(({ id }) => id).filter((id) => !known.usable.has(id));
    if (isByLevel && unsure.length > 0) usableAmong(unsure, runAs, true, send).then(addUsable, reportFailure);
  });
  useEffect(() => checkTicks(), [runAs]);

  const tickedIds = new Set(ticked.map(({ id }) => id));
  const chosen = isByLevel
    ? ticked.filter(({ id }) => known.usable.has(id))
    : hostsIn(children.get('') ?? [], children).filter(({ id }) => tickedIds.has(id));
  const targets = new Map(chosen.map(({ id, name }) => [id, name]));

  const needsServer = (item: TreeItem): boolean => isByLevel && item.meta.type !== 'asset';

  function tickOf(item: TreeItem): Tick {
    const isTicked = (id: string): boolean => tickedIds.has(id);
    if (!needsServer(item)) return tickOfHosts(hostsIn([item], children), isTicked);
    const [, listed] = [...known.below].find(([key]) => `${item.id}:`.startsWith(`${key}:`)) ?? [];
    if (listed)
      return tickOfHosts(
        listed.filter((host) => liesUnder(host, item.id)),
        isTicked,
      );
    const count = new Set(chosen.filter((host) => liesUnder(host, item.id)).map(({ id }) => id)).size;
    // The API puts a node's count into its name.
    return count > 0 && (item.name.endsWith(`(${count})`) || 'mixed');
  }

  async function hostsOf(item: TreeItem): Promise<TreeItem[]> {
    if (!needsServer(item)) return hostsIn([item], children);
    const parameters = { system_user: runAs, key: item.id, below: 1 };
    const hosts = (await send(operationApi('myLevelWithAssets'), { parameters })).filter(canRunOn);
    learn((before) => ({ ...before, below: new Map(before.below).set(item.id, hosts) }));
    return hosts;
  }

  async function toggle(item: TreeItem): Promise<void> {
    const hosts = await hostsOf(item);
    const ids = new Set(hosts.map(({ id }) => id));
    addUsable(ids);
    setTicked((before) => {
      const others = before.filter(({ id }) => !ids.has(id));
      const had = new Set(before.map(({ id }) => id));
      return hosts.every(({ id }) => had.has(id)) ? others : sortedByName([...others, ...hosts], ({ name }) => name);
    });
  }

  function drop(ids: readonly string[]): void {
    setTicked((before) => before.filter(({ id }) => !ids.includes(id)));
    learn((before) => ({ ...before, below: new Map() }));
    refresh();
  }

  return { source, isByLevel, targets, tickOf, toggle, drop };
}
