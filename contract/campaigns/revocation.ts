import { addTo, Coverage, groupedBy } from '../access/coverage';
import { GRANT_ACTION_FLAGS } from '../access/grants';
import { type AccessSnapshot, type Grant, lineageOf, type Person, type Target } from '../access/snapshot';
import { isStanding, ownReasons, stateOf } from '../access/verdict';
import { type Area, holderOf, holdsNode } from './areas';

/** It needs the people concerned, all their rules, and the targets of the rules that are taken away. */
export type CurrentAccess = Pick<AccessSnapshot, 'time' | 'people' | 'nodes' | 'targets' | 'systemUsers' | 'grants'>;

/** Without an area it is all that the rule gives. */
export interface Claim {
  user: string;
  rule: string;
  area?: Area;
}

export type Rest = Pick<Grant, 'nodes' | 'targets'>;

export type Change = { person: Person } & (
  | { kind: 'leaveGroup'; group: string }
  | { kind: 'leaveRule' | 'joinRule'; rule: Grant }
  /** `narrowRule` is for a rule that names nobody else. */
  | { kind: 'copyRule' | 'narrowRule'; rule: Grant; rest: Rest }
);

export interface Outcome {
  isGone: boolean;
  loses: Target[];
  keeps: { rule: Grant; targets: Target[] }[];
}

export interface Plan {
  changes: Change[];
  /** One for each claim. */
  outcomes: Outcome[];
}

interface Cut {
  claim: Claim;
  rule: Grant;
  targets: Target[];
}

class Planner {
  private readonly coverage: Coverage;
  private readonly children = new Map<string, string[]>();
  private readonly opened = new Map<Grant, Set<Target>>();

  constructor(private readonly access: CurrentAccess) {
    this.coverage = new Coverage(access);
    for (const { key } of access.nodes) addTo(this.children, lineageOf(key).at(-2) ?? '', key);
  }

  forPerson(person: Person, claims: readonly Claim[]): { changes: Change[]; outcomes: [Claim, Outcome][] } {
    const held = this.coverage.grantsHeldBy(person);
    const cuts = claims.flatMap((claim): Cut[] => {
      const rule = held.find(({ id }) => id === claim.rule);
      if (!rule) return [];
      const all = this.coverage.targetsOf(rule);
      return [{ claim, rule, targets: claim.area ? all.filter(holderOf(claim.area)) : all }];
    });
    const rests = new Map<Grant, Rest>();
    for (const ofRule of groupedBy(cuts, ({ rule }) => rule.id)) {
      const rest = this.restOf(ofRule[0].rule, ofRule);
      if (rest) rests.set(ofRule[0].rule, rest);
    }
    const taken = cuts.filter(({ rule }) => rests.has(rule));
    const outcomes = taken.map((cut): [Claim, Outcome] => [cut.claim, this.outcomeOf(cut, person, held, taken)]);
    return { changes: this.changesFor(person, held, rests), outcomes };
  }

  /** The rule's other hosts, by whole nodes where that gives none of those taken. Undefined when nothing is taken. */
  private restOf(rule: Grant, cuts: readonly Cut[]): Rest | undefined {
    const areas = cuts.flatMap(({ claim }) => claim.area ?? []);
    if (areas.length < cuts.length) return { nodes: [], targets: [] };
    const taken = new Set(cuts.flatMap(({ targets }) => targets));
    const places = new Set([...taken].flatMap(({ nodes }) => nodes));
    const aboveTaken = new Set([...places, ...areas.flatMap(({ nodes }) => nodes)].flatMap(lineageOf));
    const isWhole = (key: string): boolean => !aboveTaken.has(key) && !areas.some((area) => holdsNode(area, key));
    const wholeUnder = (key: string): string[] =>
      isWhole(key) ? [key] : (this.children.get(key) ?? []).flatMap(wholeUnder);
    if (taken.size === 0 && rule.nodes.every(isWhole)) return undefined;
    const nodes = new Set(rule.nodes.flatMap(wholeUnder));
    const isUnderOne = (target: Target): boolean => target.nodes.flatMap(lineageOf).some((key) => nodes.has(key));
    const singles = this.coverage.targetsOf(rule).filter((target) => !taken.has(target) && !isUnderOne(target));
    return { nodes: [...nodes], targets: singles.map(({ id }) => id) };
  }

  /** A rule cannot leave out one member of a group. So they leave the group, and are named in its other rules. */
  private changesFor(person: Person, held: readonly Grant[], rests: ReadonlyMap<Grant, Rest>): Change[] {
    const left = person.groups.filter((group) => [...rests.keys()].some(({ groups }) => groups.includes(group)));
    const staying = person.groups.filter((group) => !left.includes(group));
    const changes = left.map((group): Change => ({ kind: 'leaveGroup', person, group }));
    for (const rule of held) {
      const rest = rests.get(rule);
      const isNamed = rule.users.includes(person.id);
      if (!rest) {
        const isStillHeld = isNamed || staying.some((group) => rule.groups.includes(group));
        if (!isStillHeld && rule.ends > this.access.time) changes.push({ kind: 'joinRule', person, rule });
        continue;
      }
      const hasRest = rest.nodes.length + rest.targets.length > 0;
      const isTheirsAlone = rule.users.length === 1 && rule.groups.length === 0;
      if (isNamed && !(hasRest && isTheirsAlone)) changes.push({ kind: 'leaveRule', person, rule });
      if (hasRest) changes.push({ kind: isTheirsAlone ? 'narrowRule' : 'copyRule', person, rule, rest });
    }
    return changes;
  }

  private outcomeOf(cut: Cut, person: Person, held: readonly Grant[], cuts: readonly Cut[]): Outcome {
    const { time } = this.access;
    const reachable = cut.targets.filter((target) => ownReasons(person, target, time).length === 0);
    const keeps = held.flatMap((rule) => {
      const opened = this.openedBy(rule);
      if (rule === cut.rule || opened.size === 0) return [];
      const taken = new Set(cuts.flatMap((other) => (other.rule === rule ? other.targets : [])));
      const targets = reachable.filter((target) => opened.has(target) && !taken.has(target));
      return targets.length > 0 ? [{ rule, targets }] : [];
    });
    const isLive = (rule: Grant): boolean => stateOf(rule, time) === 'live';
    const kept = new Set(keeps.flatMap(({ rule, targets }) => (isLive(rule) ? targets : [])));
    const before = isLive(cut.rule) ? reachable.filter((target) => this.openedBy(cut.rule).has(target)) : [];
    return { isGone: false, loses: before.filter((target) => !kept.has(target)), keeps };
  }

  /** The targets that the rule lets its people connect to, now or later. */
  private openedBy(rule: Grant): Set<Target> {
    let opened = this.opened.get(rule);
    if (!opened) {
      const { time, systemUsers } = this.access;
      const spoken = systemUsers.filter(({ id }) => rule.systemUsers.includes(id)).map(({ protocol }) => protocol);
      const connects = isStanding(rule, time) && (rule.actions & GRANT_ACTION_FLAGS.connect) !== 0;
      const named = connects ? this.coverage.targetsOf(rule) : [];
      opened = new Set(named.filter(({ protocols }) => protocols.some((name) => spoken.includes(name))));
      this.opened.set(rule, opened);
    }
    return opened;
  }
}

/** The writes that take exactly these claims away. Nobody else's access changes, and nor does the rest of theirs. */
export function planRevocation(access: CurrentAccess, claims: readonly Claim[]): Plan {
  const planner = new Planner(access);
  const plans = access.people.map((person) =>
    planner.forPerson(
      person,
      claims.filter(({ user }) => user === person.id),
    ),
  );
  const outcomes = new Map(plans.flatMap((plan) => plan.outcomes));
  return {
    changes: plans.flatMap(({ changes }) => changes),
    outcomes: claims.map((claim) => outcomes.get(claim) ?? { isGone: true, loses: [], keeps: [] }),
  };
}
