import { flagsOf, GRANT_ACTION_FLAGS } from '../grants';
import { Coverage, type Group, groupedBy } from './coverage';
import type { Estate, Grant, Person, Target } from './estate';
import { isEndless } from './findings';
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

/** A change may show only once one of its dates has come, or another rule has ended, so those moments count too. */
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
  return groupedBy(found.values(), ({ direction, from, onlyActions }) => `${direction} ${from} ${onlyActions}`).map(
    (alike) => ({ ...alike[0], systemUsers: alike.flatMap((each) => each.systemUsers) }),
  );
}

/** Targets that the same rules cover and that behave alike, so that the first stands for all. */
interface Fleet {
  place: number;
  targets: Target[];
  grants: Grant[];
}

interface Part {
  difference: Difference;
  people: Person[];
  fleets: Fleet[];
}

const describe = ({ direction, from, onlyActions, systemUsers }: Difference): string =>
  JSON.stringify([direction, from, onlyActions, systemUsers]);

/** People with the same difference on the same targets are told of together. */
function effectsOf(parts: readonly Part[]): Effect[] {
  const keyOf = ({ difference, fleets }: Part): string =>
    describe(difference) + String(fleets.map(({ place }) => place));
  return groupedBy(parts, keyOf)
    .map((alike): Effect => {
      const { difference, fleets } = alike[0];
      return {
        ...difference,
        people: alike.flatMap(({ people }) => people),
        // On demand: there may be a thousand effects on every host, and a screen shows the first few.
        get targets() {
          return fleets.flatMap(({ targets }) => targets);
        },
      };
    })
    .sort((left, right) => right.direction.localeCompare(left.direction) || (left.from ?? 0) - (right.from ?? 0));
}

/**
 * Who gains and loses what when the rules with these ids give way to `replacements`, losses first. Whoever keeps their
 * access by another rule is left out. People who hold the same rules are judged as one, and so are targets, so the
 * work does not grow with their product.
 */
export function impactOf(estate: Estate, ids: readonly string[], replacements: readonly Grant[]): Effect[] {
  const originals = estate.grants.filter(({ id }) => ids.includes(id));
  const changed = [...originals, ...replacements];
  const used = new Set(changed.flatMap(({ systemUsers }) => systemUsers));
  const grants = [...estate.grants, ...replacements].filter(
    ({ isActive, ends, systemUsers }) => isActive && ends > estate.time && systemUsers.some((id) => used.has(id)),
  );
  const narrowed = { ...estate, grants, systemUsers: estate.systemUsers.filter(({ id }) => used.has(id)) };
  const coverage = new Coverage(narrowed);
  const places = new Map(grants.map((grant, place) => [grant, place]));
  const signature = (some: Grant[]): string => String(some.map((grant) => places.get(grant)).sort());
  const dates = changed.flatMap(({ starts, ends }) => [starts, ends]).filter((time) => time > estate.time);
  const momentsWith = (others: readonly Grant[]): number[] => {
    const ends = others.filter((grant) => !isEndless(grant, estate.time)).map((grant) => grant.ends);
    return [estate.time, ...new Set([...dates, ...ends].sort((left, right) => left - right))];
  };
  const moments = momentsWith(grants);
  const traitsOfPerson = ({ isActive, expires }: Person): string =>
    `${isActive} ${moments.findLastIndex((time) => time < expires)}`;
  const traitsOfTarget = ({ isActive, protocols }: Target): string => `${isActive} ${String(protocols)}`;

  const people = new Set(changed.flatMap((grant) => coverage.peopleOf(grant)));
  const targets = new Set(changed.flatMap((grant) => coverage.targetsOf(grant)));
  const cohorts = groupedBy(people, (person) => signature(coverage.grantsHeldBy(person)) + traitsOfPerson(person));
  const fleets = groupedBy(
    targets,
    (target) => signature(coverage.grantsCovering(target)) + traitsOfTarget(target),
  ).map((alike, place) => {
    const first = alike[0];
    const covering = coverage.grantsCovering(first);
    const others = covering.filter((grant) => !changed.includes(grant));
    const traits = signature(covering.filter((grant) => changed.includes(grant))) + traitsOfTarget(first);
    return { place, targets: alike, grants: covering, others, first, traits };
  });

  const partsOf = (cohort: Group<Person>): Part[] => {
    const person = cohort[0];
    const held = new Set(coverage.grantsHeldBy(person));
    const isHeld = (grant: Grant): boolean => held.has(grant);
    // Most fleets differ only in rules that this cohort does not hold.
    const found = groupedBy(fleets, ({ traits, others }) =>
      others.some(isHeld) ? traits + signature(others.filter(isHeld)) : traits,
    ).flatMap((alike) => {
      const fleet = alike[0];
      const sides = [replacements, originals].map((absent) =>
        fleet.grants.filter(isHeld).filter((grant) => !absent.includes(grant)),
      );
      const times = momentsWith(fleet.others.filter(isHeld));
      return differences(person, fleet.first, sides, times, narrowed).map((difference) => ({ difference, alike }));
    });
    return groupedBy(found, ({ difference }) => describe(difference)).map((same) => ({
      difference: same[0].difference,
      people: cohort,
      fleets: same.flatMap(({ alike }) => alike).sort((left, right) => left.place - right.place),
    }));
  };
  return effectsOf(cohorts.flatMap(partsOf));
}
