import type { TreeItem } from '@contract/api/tree';
import { operationApi } from '@store/operationApi';
import type { Send } from '@store/send';

export type Children = ReadonlyMap<string, TreeItem[]>;
export type Tick = boolean | 'mixed' | undefined;

/** As many as fit into an address. */
const IDS_AT_ONCE = 100;

export const canRunOn = ({ meta, chkDisabled }: TreeItem): boolean =>
  !chkDisabled && (meta.data?.protocols ?? []).some((entry) => /^ssh(\/|$)/.test(entry));

/** The hosts in or below some items that a command can run on. One that lies under several nodes comes for each. */
export function hostsIn(items: readonly TreeItem[], children: Children): TreeItem[] {
  return items.flatMap((item) =>
    item.meta.type !== 'asset' ? hostsIn(children.get(item.id) ?? [], children) : canRunOn(item) ? item : [],
  );
}

/** Undefined where there is no host to tick. */
export function tickOfHosts(hosts: readonly TreeItem[], isTicked: (id: string) => boolean): Tick {
  const count = hosts.filter(({ id }) => isTicked(id)).length;
  return hosts.length === 0 ? undefined : count === hosts.length || (count > 0 && 'mixed');
}

/** A node's key begins with the keys of those above it. */
export const liesUnder = (host: TreeItem, key: string): boolean => `${host.pId}:`.startsWith(`${key}:`);

/** Asks the server which of some hosts the system user can run a command on now. */
export async function usableAmong(
  ids: readonly string[],
  system_user: string,
  isByLevel: boolean,
  send: Send,
): Promise<Set<string>> {
  const items: TreeItem[][] = [];
  if (!isByLevel)
    items.push(await send(operationApi('myTreeWithAssets'), { parameters: { system_user, rebuild_tree: 1 } }));
  for (let start = 0; isByLevel && start < ids.length; start += IDS_AT_ONCE) {
    const parameters = { system_user, ids: ids.slice(start, start + IDS_AT_ONCE).join(',') };
    items.push(await send(operationApi('myLevelWithAssets'), { parameters }));
  }
  return new Set(
    items
      .flat()
      .filter(canRunOn)
      .map(({ id }) => id),
  );
}
