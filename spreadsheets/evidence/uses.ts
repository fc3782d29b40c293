import type { AccessSnapshot } from '@contract/access/snapshot';

/** By person and then by target, the time of the last use. */
export type LastUses = ReadonlyMap<string, ReadonlyMap<string, number>>;

/** A core tells of each session, so the same pair may come many times. */
export function lastUsesOf({ lastUses = [] }: AccessSnapshot): LastUses {
  const byPerson = new Map<string, Map<string, number>>();
  for (const { user, target, time } of lastUses) {
    const own = byPerson.get(user) ?? new Map<string, number>();
    byPerson.set(user, own.set(target, Math.max(time, own.get(target) ?? 0)));
  }
  return byPerson;
}
