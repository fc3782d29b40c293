import { flagsOf, GRANT_ACTION_FLAGS } from './grants';
import { Coverage, type Group, groupedBy } from './coverage';
import type { AccessSnapshot, Grant, Person, Target } from './snapshot';
import { isEndless } from './findings';
import { isStanding, judgeJoined, type Login } from './verdict';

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
const MEANINGFUL = flagsOf(['connect', 'updownload', 'clipboard_copy_paste', 'port_forwarding']);

/** A record before the change and after it. It is absent from the side on which it does not exist. */
interface Versions<Item> {
  before?: Item;
  after?: Item;
  latest: Item;
}

const SIDES = ['before', 'after'] as const;
type Side = (typeof SIDES)[number];

function versionsOf<Item extends { id: string }>(
  before: readonly Item[],
  after: readonly Item[],
): Map<string, Versions<Item>> {
  const versions = new Map(
    before.map((item): [string, Versions<Item>] => [item.id, { before: item, after: undefined, latest: item }]),
  );
  for (const item of after) {
    const known = versions.get(item.id);
    if (known) known.after = known.latest = item;
    else versions.set(item.id, { before: undefined, after: item, latest: item });
  }
  return versions;
}

const isChanged = ({ before, after }: Versions<unknown>): boolean => before !== after;

/** A change may show only once one of its dates has come, or another rule has ended, so those moments count too. */
function differences(moments: readonly number[], loginsAt: (side: Side, time: number) => Login[]): Difference[] {
  const found = new Map<string, Difference>();
  for (const time of moments) {
    const before = loginsAt('before', time);
    const after = loginsAt('after', time);
    for (const [direction, more, fewer] of [
      ['loss', before, after],
      ['gain', after, before],
    ] as const) {
      for (const { systemUser, actions } of more) {
        const flags =
          actions & ~(fewer.find((login) => login.systemUser.id === systemUser.id)?.actions ?? 0) & MEANINGFUL;
        const onlyActions = flags & GRANT_ACTION_FLAGS.connect ? undefined : flags;
        const key = `${direction} ${systemUser.id} ${onlyActions}`;
        const from = time === moments[0] ? undefined : time;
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

/** A record with the rules that name it on each side. */
interface Named<Item> extends Versions<Item> {
  grants: Record<Side, Grant[]>;
}

const onEitherSide = ({ grants }: Named<unknown>): Grant[] => [...new Set([...grants.before, ...grants.after])];

/**
 * Who gains and loses what between two states of an organisation, losses first. A record that did not change has to
 * be the same object in both. Whoever keeps their access by another rule is left out. People who hold the same rules
 * are judged as one, and so are targets, so the work does not grow with their product.
 */
export function impactOf(before: AccessSnapshot, after: AccessSnapshot): Effect[] {
  const { time: now } = after;
  const standing = ({ grants }: AccessSnapshot): Grant[] => grants.filter((grant) => isStanding(grant, now));
  const coverage = {
    before: new Coverage({ ...before, grants: standing(before) }),
    after: new Coverage({ ...after, grants: standing(after) }),
  };
  const grantVersions = [...versionsOf(standing(before), standing(after)).values()];
  const changed = new Set(
    grantVersions.filter(isChanged).flatMap((grant) => [grant.before ?? [], grant.after ?? []].flat()),
  );
  const people = versionsOf(before.people, after.people);
  const targets = versionsOf(before.targets, after.targets);

  function named<Item>(versions: Versions<Item>, find: (coverage: Coverage, item: Item) => Grant[]): Named<Item> {
    const on = (side: Side): Grant[] => (versions[side] ? find(coverage[side], versions[side]) : []);
    return { ...versions, grants: { before: on('before'), after: on('after') } };
  }
  const holder = (person: Versions<Person>): Named<Person> => named(person, (each, item) => each.grantsHeldBy(item));
  const covered = (target: Versions<Target>): Named<Target> => named(target, (each, item) => each.grantsCovering(item));

  /** Those that changed themselves, and those that one of these rules names. */
  function concerned<Item extends { id: string }>(
    all: Map<string, Versions<Item>>,
    grants: readonly Grant[],
    find: (coverage: Coverage, grant: Grant) => Item[],
  ): Versions<Item>[] {
    const ids = new Set<string>();
    for (const grant of new Set(grants)) {
      for (const side of SIDES) {
        for (const { id } of find(coverage[side], grant)) ids.add(id);
      }
    }
    return [...all.values()].filter((versions) => isChanged(versions) || ids.has(versions.latest.id));
  }
  const overChangedTargets = [...targets.values()].filter(isChanged).map(covered).flatMap(onEitherSide);
  const ofChangedPeople = [...people.values()].filter(isChanged).map(holder).flatMap(onEitherSide);
  const involved = [...new Set([...changed, ...overChangedTargets, ...ofChangedPeople])];
  const used = new Set(involved.flatMap(({ systemUsers }) => systemUsers));
  const systemUsers = {
    before: before.systemUsers.filter(({ id }) => used.has(id)),
    after: after.systemUsers.filter(({ id }) => used.has(id)),
  };

  // A rule that gives only other system users can neither make up for a change nor be part of it.
  const places = new Map(
    [...standing(before), ...standing(after)]
      .filter((grant) => grant.systemUsers.some((id) => used.has(id)))
      .map((grant, place) => [grant, place]),
  );
  const signature = (some: readonly Grant[]): string => String(some.flatMap((grant) => places.get(grant) ?? []).sort());
  const signatureOf = ({ grants }: Named<unknown>): string => `${signature(grants.before)}|${signature(grants.after)}`;
  const momentsOf = (grants: readonly Grant[], expiries: readonly number[] = []): number[] => {
    const ends = grants.filter((grant) => changed.has(grant) || !isEndless(grant, now)).map((grant) => grant.ends);
    const dates = new Set([...grants.map(({ starts }) => starts), ...ends, ...expiries]);
    return [now, ...[...dates].filter((time) => time > now).sort((left, right) => left - right)];
  };
  const moments = momentsOf([...places.keys()]);
  const movedExpiries = ({ before: old, after: next }: Versions<Person>): number[] =>
    old && next && old.expires !== next.expires ? [old.expires, next.expires] : [];
  const traitsOfPerson = (person: Versions<Person>): string =>
    [person.before, person.after]
      .map((each) => each && `${each.isActive} ${moments.findLastIndex((time) => time < each.expires)}`)
      .join('|') + String(movedExpiries(person));
  const traitsOfTarget = (target: Versions<Target>): string =>
    [target.before, target.after].map((each) => each && `${each.isActive} ${String(each.protocols)}`).join('|');

  const cohorts = groupedBy(
    concerned(people, [...changed, ...overChangedTargets], (each, grant) => each.peopleOf(grant)).map(holder),
    (person) => signatureOf(person) + traitsOfPerson(person),
  );
  // Neighbours that did not change, and that no rule names singly, have the same rules, which are looked up once.
  const namedSingly = new Set(
    [...new Set([...standing(before), ...standing(after)])].flatMap((grant) => grant.targets),
  );
  const neighbours = groupedBy(
    concerned(targets, [...changed, ...ofChangedPeople], (each, grant) => each.targetsOf(grant)),
    (target) => {
      const { id, nodes, isActive, protocols } = target.latest;
      return isChanged(target) || namedSingly.has(id) ? id : `${String(nodes)} ${isActive} ${String(protocols)}`;
    },
  ).map((alike) => ({ ...covered(alike[0]), alike }));
  const fleets = groupedBy(neighbours, (target) => signatureOf(target) + traitsOfTarget(target)).map((same, place) => {
    const first = same[0];
    const steady = first.grants.before.filter((grant) => first.grants.after.includes(grant));
    const passing = (side: Side): string => signature(first.grants[side].filter((grant) => !steady.includes(grant)));
    const traits = `${passing('before')}|${passing('after')}|${traitsOfTarget(first)}`;
    return { place, targets: same.flatMap(({ alike }) => alike.map(({ latest }) => latest)), first, steady, traits };
  });

  const partsOf = (cohort: Group<Named<Person>>): Part[] => {
    const person = cohort[0];
    const held = { before: new Set(person.grants.before), after: new Set(person.grants.after) };
    const isHeld = (grant: Grant): boolean => held.before.has(grant) || held.after.has(grant);
    // Most fleets differ only in rules that this cohort does not hold.
    const found = groupedBy(fleets, ({ traits, steady }) =>
      steady.some(isHeld) ? traits + signature(steady.filter(isHeld)) : traits,
    ).flatMap((alike) => {
      const target = alike[0].first;
      const joining = (side: Side): Grant[] =>
        target.grants[side].filter((grant) => held[side].has(grant) && places.has(grant));
      const loginsAt = (side: Side, time: number): Login[] => {
        const rules = { grants: [], systemUsers: systemUsers[side], approvalRules: [], time };
        return person[side] && target[side] ? judgeJoined(person[side], target[side], joining(side), rules).logins : [];
      };
      const times = momentsOf([...joining('before'), ...joining('after')], movedExpiries(person));
      return differences(times, loginsAt).map((difference) => ({ difference, alike }));
    });
    return groupedBy(found, ({ difference }) => describe(difference)).map((same) => ({
      difference: same[0].difference,
      people: cohort.map(({ latest }) => latest),
      fleets: same.flatMap(({ alike }) => alike).sort((left, right) => left.place - right.place),
    }));
  };
  return effectsOf(cohorts.flatMap(partsOf));
}
