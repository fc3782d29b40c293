import { textsOf } from '@contract/api/json';
import type { TreeItem } from '@contract/api/tree';

export type Children = ReadonlyMap<string, TreeItem[]>;

export const canRunOn = ({ meta, chkDisabled }: TreeItem): boolean =>
  !chkDisabled && textsOf(meta.data?.protocols).some((entry) => /^ssh(\/|$)/.test(entry));

/** The names of the hosts that a command can run on, by id. An asset that lies under several nodes counts once. */
export function hostsIn(items: readonly TreeItem[], children: Children): Map<string, string> {
  const hosts = new Map<string, string>();
  const visit = (item: TreeItem): void => {
    if (item.meta.type !== 'asset') children.get(item.id)?.forEach(visit);
    else if (canRunOn(item)) hosts.set(item.id, item.name);
  };
  items.forEach(visit);
  return hosts;
}

/** Undefined for an item that holds no such host. */
export function tickOf(item: TreeItem, children: Children, ticked: ReadonlySet<string>): boolean | 'mixed' | undefined {
  const ids = [...hostsIn([item], children).keys()];
  const count = ids.filter((id) => ticked.has(id)).length;
  return ids.length === 0 ? undefined : count === ids.length || (count > 0 && 'mixed');
}

export function toggled(item: TreeItem, children: Children, ticked: ReadonlySet<string>): Set<string> {
  const hosts = hostsIn([item], children);
  return tickOf(item, children, ticked) === true
    ? new Set([...ticked].filter((id) => !hosts.has(id)))
    : new Set([...ticked, ...hosts.keys()]);
}
