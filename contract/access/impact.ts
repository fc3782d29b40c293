import { flagsOf, GRANT_ACTION_FLAGS } from '../grants';
import { Coverage, groupedBy } from './coverage';
import type { Estate, Grant, Person, Target } from './estate';
import { judgeJoined } from './verdict';

/** Each of these people gains or loses the same on each of these targets. */
export interface Effect {
  direction: 'gain' | 'loss';
  /** Set when it does not begin at once. */
  from?: number;
  /** Their names. */
  systemUsers: string[];
  /** Set when they can connect before and after, and only these flags come or go. */
  onlyActions?: number;
  people: Person[];
  targets: Target[];
}

type Difference = Omit<Effect, 'people' | 'targets'>;

/** `all` has spare flags, which let nobody do anything. */
const MEANINGFUL = flagsOf(['connect', 'updownload', 'clipboard_copy_paste']);

const idsOf = (items: readonly { id: string }[]): string =>
  items
    .map(({ id }) => id)
    .sort()
    .join();

/** A change to a rule's dates shows only once one of them has come, so those moments are looked at too. */
function differences(
  person: Person,
  target: Target,
  sides: Grant[][],
  moments: number[],
  estate: Estate,
): Difference[] {
  const found = new Map<string, Difference>();
  for (const time of moments) {
    const [before = [], after = []] = sides.map(
      (grants) => judgeJoined(person, target, grants, { ...estate, approvalRules: [], time }).logins,
    );
    for (const [direction, more, fewer] of [
      ['loss', before, after],
      ['gain', after, before],
    ] as const) {
      for (const { systemUser, actions } of more) {
        const flags = actions & ~(fewer.find((login) => login.systemUser === systemUser)?.actions ?? 0) & MEANINGFUL;
        const onlyActions = flags & GRANT_ACTION_FLAGS.connect ? undefined : flags;
        const key = `${direction} ${systemUser.id} ${onlyActions}`;
        const from = time > estate.time ? time : undefined;
        if (flags && !found.has(key)) found.set(key, { direction, from, onlyActions, systemUsers: [systemUser.name] });
      }
    }
  }
  return groupedBy(found.values(), ({ direction, from, onlyActions }) => `${direction} ${from} ${onlyActions}`).flatMap(
    (alike) => alike.slice(0, 1).map((first) => ({ ...first, systemUsers: alike.flatMap((each) => each.systemUsers) })),
  );
}

/**
 * Who gains and loses what when the rules with these ids give way to `replacements`, losses first. Whoever keeps their
 * access by another rule is left out. People who hold the same rules are judged as one, and so are targets, so the
 * work does not grow with their product.
 */
export function impactOf(estate: Estate, ids: readonly string[], replacements: readonly Grant[]): Effect[] {
  const originals = estate.grants.filter(({ id }) => ids.includes(id));
  const changed = [...originals, ...replacements];
  const grants = [...estate.grants, ...replacements];
  const coverage = new Coverage({ ...estate, grants });
  const places = new Map(grants.map((grant, place) => [grant, place]));
  const signature = (some: Grant[]): string => String(some.map((grant) => places.get(grant)).sort());
  const dates = changed.flatMap(({ starts, ends }) => [starts, ends]).filter((time) => time > estate.time);
  const moments = [estate.time, ...new Set(dates.sort((left, right) => left - right))];
  const cohorts = groupedBy(new Set(changed.flatMap((grant) => coverage.peopleOf(grant))), (person) =>
    [
      signature(coverage.grantsHeldBy(person)),
      person.isActive,
      moments.filter((time) => time < person.expires).length,
    ].join('|'),
  );
  const fleets = groupedBy(new Set(changed.flatMap((grant) => coverage.targetsOf(grant))), (target) =>
    [signature(coverage.grantsCovering(target)), target.isActive, target.protocols].join('|'),
  );
  const used = new Set(changed.flatMap(({ systemUsers }) => systemUsers));
  const narrowed = { ...estate, systemUsers: estate.systemUsers.filter(({ id }) => used.has(id)) };
  const describe = ({ direction, from, onlyActions, systemUsers }: Difference): string =>
    JSON.stringify([direction, from, onlyActions, systemUsers]);

  const effects = cohorts.flatMap((people) => {
    const person = people[0] as Person;
    const held = new Set(coverage.grantsHeldBy(person));
    const parts = fleets.flatMap((targets) => {
      const target = targets[0] as Target;
      const joining = coverage.grantsCovering(target).filter((grant) => held.has(grant));
      const sides = [replacements, originals].map((absent) => joining.filter((grant) => !absent.includes(grant)));
      return differences(person, target, sides, moments, narrowed).map((each) => ({ ...each, people, targets }));
    });
    return merged(parts, describe, 'targets');
  });
  return merged(effects, (effect) => describe(effect) + idsOf(effect.targets), 'people').sort(
    (left, right) => right.direction.localeCompare(left.direction) || (left.from ?? 0) - (right.from ?? 0),
  );
}

function merged(effects: Effect[], keyOf: (effect: Effect) => string, list: 'people' | 'targets'): Effect[] {
  return groupedBy(effects, keyOf).map((alike) => ({
    ...(alike[0] as Effect),
    [list]: alike.flatMap((effect): (Person | Target)[] => effect[list]),
  }));
}
