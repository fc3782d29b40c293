import { type AccessSnapshot, lineageOf, type Person } from '@contract/access/snapshot';
import { personLabel } from '@contract/identity/identity';

export const SCOPE_PARTS = ['node', 'group', 'user'] as const;

/** An audit pack names several people or hosts. Such a part's `id` holds their ids, sorted and joined by spaces. */
export const LIST_PARTS = ['users', 'assets'] as const;

export const ALL_PARTS = [...SCOPE_PARTS, ...LIST_PARTS] as const;

/** What evidence is narrowed to. Every part that is given applies. */
export type ScopeIds = Partial<Record<(typeof SCOPE_PARTS)[number], string>>;
export type Scope = Partial<Record<(typeof ALL_PARTS)[number], { id: string; name: string }>>;

export const isWhole = (scope: Scope | ScopeIds): boolean => !Object.values(scope).some(Boolean);

export function listPart(records: readonly { id: string; name: string }[]): Scope['users'] {
  if (records.length === 0) return undefined;
  const ids = records.map(({ id }) => id).sort();
  return { id: ids.join(' '), name: records.map(({ name }) => name).join(', ') };
}

/** Undefined when the organisation lacks one of the records. */
export function scopeIn({ nodes, groups, people }: AccessSnapshot, ids: ScopeIds): Scope | undefined {
  const node = nodes.find(({ id }) => id === ids.node);
  const user = people.find(({ id }) => id === ids.user);
  const scope: Scope = {
    node: node && { id: node.id, name: node.path },
    group: groups.find(({ id }) => id === ids.group),
    user: user && { id: user.id, name: personLabel(user.name, user.username) },
  };
  return SCOPE_PARTS.every((part) => !ids[part] || scope[part]) ? scope : undefined;
}

/** A node stands for the assets in it and below it, whichever rule gives them. A group stands for its members. */
export function narrowed(snapshot: AccessSnapshot, { node, group, user, users, assets }: Scope): AccessSnapshot {
  const top = snapshot.nodes.find(({ id }) => id === node?.id)?.key ?? '';
  const inside = new Set(snapshot.nodes.map(({ key }) => key).filter((key) => lineageOf(key).includes(top)));
  const isMeant = ({ id, groups }: Person): boolean =>
    (!user || id === user.id) && (!group || groups.includes(group.id)) && (!users || users.id.includes(id));
  const targets = assets ? snapshot.targets.filter(({ id }) => assets.id.includes(id)) : snapshot.targets;
  return {
    ...snapshot,
    people: snapshot.people.filter(isMeant),
    targets: node ? targets.filter(({ nodes }) => nodes.some((key) => inside.has(key))) : targets,
  };
}
