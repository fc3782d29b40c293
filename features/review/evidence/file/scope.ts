import { type AccessSnapshot, lineageOf, type Person } from '@contract/access/snapshot';
import { personLabel } from '@contract/identity/identity';

export const SCOPE_PARTS = ['node', 'group', 'user'] as const;

/** What evidence is narrowed to. Every part that is given applies. */
export type ScopeIds = Partial<Record<(typeof SCOPE_PARTS)[number], string>>;
export type Scope = Partial<Record<keyof ScopeIds, { id: string; name: string }>>;

export const isWhole = (scope: Scope | ScopeIds): boolean => SCOPE_PARTS.every((part) => !scope[part]);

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
export function narrowed(snapshot: AccessSnapshot, { node, group, user }: Scope): AccessSnapshot {
  const top = snapshot.nodes.find(({ id }) => id === node?.id)?.key ?? '';
  const inside = new Set(snapshot.nodes.map(({ key }) => key).filter((key) => lineageOf(key).includes(top)));
  const isMeant = ({ id, groups }: Person): boolean =>
    (!user || id === user.id) && (!group || groups.includes(group.id));
  return {
    ...snapshot,
    people: snapshot.people.filter(isMeant),
    targets: node ? snapshot.targets.filter(({ nodes }) => nodes.some((key) => inside.has(key))) : snapshot.targets,
  };
}
