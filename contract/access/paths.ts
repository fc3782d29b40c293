import { sortedByName } from '../text/names';
import { Coverage } from './coverage';
import type { AccessSnapshot, Grant, Person, SystemUser, Target } from './snapshot';
import {
  type GrantState,
  judgeJoined,
  type Login,
  nodesAbove,
  ownReasons,
  type Reason,
  ruleReasons,
  usableSystemUsers,
  waysToPerson,
} from './verdict';

export const PATH_STATES = ['live', 'future', 'expired', 'inactive', 'unusable'] as const;
export type PathState = GrantState | 'unusable';

/** One way from a person to a target: user, group, rule, node, target. */
export interface AccessPath {
  person: Person;
  /** Absent where the rule names the person. */
  group?: AccessSnapshot['groups'][number];
  grant: Grant;
  /** Absent where the rule names the target. */
  node?: AccessSnapshot['nodes'][number];
  target: Target;
  state: PathState;
  /** Why it is not live. */
  reasons: Reason[];
  systemUsers: SystemUser[];
  ends: number;
  needsApproval: boolean;
  /** The usernames that would need approval, where the person types one. */
  heldNames: string[];
}

/** In order of precedence: a path that starts later is only `future` if it would work then. */
const STATE_BY_REASON: [Reason, PathState][] = [
  ['ruleExpired', 'expired'],
  ['userExpired', 'expired'],
  ['ruleInactive', 'inactive'],
  ['userInactive', 'inactive'],
  ['targetInactive', 'inactive'],
  ['noSystemUser', 'unusable'],
  ['noConnect', 'unusable'],
  ['ruleNotStarted', 'future'],
];

const stateFor = (reasons: readonly Reason[]): PathState =>
  STATE_BY_REASON.find(([reason]) => reasons.includes(reason))?.[1] ?? 'live';

export interface AccessEntry {
  person: Person;
  target: Target;
  /** The rules that name both, in whatever state. */
  grants: Grant[];
  logins: Login[];
}

/** Every person with every target that a rule names for them, and what they can connect as. */
export function* accessEntriesOf(snapshot: AccessSnapshot): Generator<AccessEntry> {
  const coverage = new Coverage(snapshot);
  for (const person of sortedByName(snapshot.people, ({ name }) => name)) {
    const held = new Set(coverage.grantsHeldBy(person).flatMap(({ systemUsers }) => systemUsers));
    const rules = { ...snapshot, systemUsers: snapshot.systemUsers.filter(({ id }) => held.has(id)) };
    for (const [target, grants] of sortedByName([...coverage.joinsOf(person)], ([{ name }]) => name))
      yield { person, target, grants, logins: judgeJoined(person, target, grants, rules).logins };
  }
}

/** Live ones first. It is meant for a snapshot that has been narrowed to one person or one target. */
export function pathsOf(snapshot: AccessSnapshot): AccessPath[] {
  const groups = new Map(snapshot.groups.map((group) => [group.id, group]));
  const nodes = new Map(snapshot.nodes.map((node) => [node.key, node]));
  const named = new Map(snapshot.grants.map((grant) => [grant, new Set(grant.targets)]));
  const paths: AccessPath[] = [];
  for (const { person, target, grants, logins } of accessEntriesOf(snapshot)) {
    for (const grant of grants) {
      const reasons = [...ownReasons(person, target, snapshot.time), ...ruleReasons(grant, target, snapshot)];
      const given = logins.filter((login) => login.grants.includes(grant));
      const holding = given.flatMap(({ approvalsByName }) => approvalsByName);
      const shared = {
        person,
        grant,
        target,
        reasons,
        state: stateFor(reasons),
        ends: Math.min(grant.ends, person.expires),
        systemUsers: usableSystemUsers(grant, target, snapshot.systemUsers),
        needsApproval: given.some(({ approval }) => approval),
        heldNames: [...new Set(holding.flatMap(({ systemUsernames }) => systemUsernames))],
      };
      const keys = [...(named.get(grant)?.has(target.id) ? [''] : []), ...nodesAbove(grant, target)];
      for (const group of waysToPerson(grant, person))
        paths.push(...keys.map((key) => ({ ...shared, group: groups.get(group ?? ''), node: nodes.get(key) })));
    }
  }
  return paths.sort((left, right) => PATH_STATES.indexOf(left.state) - PATH_STATES.indexOf(right.state));
}
