import { seeded } from '@testing/random';
import { randomSnapshots } from '@testing/randomSnapshots';
import { DAY } from '@testing/snapshots';
import { Coverage } from '../access/coverage';
import type { AccessSnapshot } from '../access/snapshot';
import { judgeAccess } from '../access/verdict';
import { divideByOwners, holderOf, liesIn } from './areas';
import { type Change, planRevocation } from './revocation';

function applied(before: AccessSnapshot, changes: Change[]): AccessSnapshot {
  const { people, grants } = JSON.parse(JSON.stringify(before));
  for (const change of changes) {
    const person = people.find(({ id }) => id === change.person.id);
    const rule = 'rule' in change && grants.find(({ id }) => id === change.rule.id);
    if (change.kind === 'leaveGroup') person.groups = person.groups.filter((id) => id !== change.group);
    if (change.kind === 'leaveRule') rule.users = rule.users.filter((id) => id !== person.id);
    if (change.kind === 'joinRule') rule.users.push(person.id);
    if (change.kind === 'narrowRule') Object.assign(rule, change.rest);
    if (change.kind === 'copyRule') grants.push({ ...rule, ...change.rest, users: [person.id], groups: [] });
  }
  return { ...before, people, grants };
}

const termsOf = (person, target, rules) =>
  judgeAccess(person, target, rules).logins.map(
    ({ systemUser, actions, ends, approval }) => `${systemUser.id} ${actions} ${ends} ${approval?.id}`,
  );

function review(seed: number) {
  const { some, pick, below } = seeded(seed * 31);
  const access = randomSnapshots(seed).earlier;
  const keys = access.nodes.map(({ key }) => key);
  const owners = new Map(some(keys, 0.4).map((key) => [key, [pick(['ann', 'bob', 'cy'])]]));
  const within = below(3) === 0 ? some(keys, 0.3) : undefined;
  const isInside = ({ nodes }) => nodes.some((key) => within?.some((top) => liesIn(key, top)));
  const shared = access.targets.filter((target) => target.nodes.length > 1 && isInside(target));
  const coverage = new Coverage(access);
  const divided = access.grants.map((rule) => {
    const assets = access.targets.filter(({ id }) => rule.targets.includes(id));
    return { rule, parts: divideByOwners({ nodes: rule.nodes, assets }, owners, within && { nodes: within, shared }) };
  });
  const all = divided.flatMap(({ rule, parts }) =>
    parts.flatMap(({ area, isWhole }) =>
      coverage.peopleOf(rule).map(({ id }) => ({ user: id, rule: rule.id, area: isWhole ? undefined : area })),
    ),
  );
  return { access, coverage, divided, owners, within, claims: some(all, pick([0.03, 0.2, 0.6])) };
}

const SEEDS = Array.from({ length: 60 }, (_, index) => index + 1);

test('each host that a rule gives within the scope is in a part of its nearest owners, and no other host is', () => {
  for (const { access, coverage, divided, owners, within } of SEEDS.map(review)) {
    const lineage = (key: string) =>
      access.nodes.map((node) => node.key).filter((top) => `${key}:`.startsWith(`${top}:`));
    for (const { rule, parts } of divided) {
      for (const target of access.targets) {
        const holding = parts.filter(({ area }) => holderOf(area)(target));
        const isGiven = coverage.targetsOf(rule).includes(target);
        const isInScope = !within || target.nodes.flatMap(lineage).some((key) => within.includes(key));
        expect([rule.id, target.id, holding.length > 0]).toEqual([rule.id, target.id, isGiven && isInScope]);
        if (target.nodes.length !== 1) continue;
        const nearest = owners.get(lineage(target.nodes[0]).findLast((key) => owners.has(key))) ?? [];
        for (const part of holding) expect(part.owners).toEqual(nearest);
      }
    }
  }
});

test('a revocation takes away what was chosen and nothing else, now or later, and its preview says so', () => {
  const seen = new Set<string>();
  const faults = [];
  for (const seed of SEEDS) {
    const { access, claims } = review(seed);
    const { changes, outcomes } = planRevocation(access, claims);
    const after = applied(access, changes);
    for (const { kind } of changes) seen.add(kind);
    for (const [place, person] of access.people.entries()) {
      for (const target of access.targets) {
        const bearing = claims.filter(({ user, area }) => user === person.id && (!area || holderOf(area)(target)));
        const grants = access.grants.filter(({ id }) => !bearing.some(({ rule }) => rule === id));
        for (const time of [access.time, access.time + 5 * DAY]) {
          const wanted = termsOf(person, target, { ...access, grants, time });
          const found = termsOf(after.people[place], target, { ...after, time });
          if (String(found) !== String(wanted))
            faults.push({ seed, person: person.id, target: target.id, found, wanted });
        }
        const own = outcomes.filter((_, index) => claims[index].user === person.id);
        const could = termsOf(person, target, access).length > 0;
        const can = termsOf(after.people[place], target, after).length > 0;
        const isSaidLost = own.some(({ loses }) => loses.includes(target));
        const isSaidKept = own.some(({ keeps }) =>
          keeps.some(({ rule, targets }) => rule.starts <= access.time && targets.includes(target)),
        );
        const withoutRest = termsOf(person, target, {
          ...access,
          grants: access.grants.filter((rule) => !grants.includes(rule)),
        });
        const isKeptUnsaid = can && withoutRest.length > 0 && !isSaidKept;
        if (isSaidLost !== (could && !can) || (isSaidKept && !can) || isKeptUnsaid)
          faults.push({ seed, person: person.id, target: target.id, could, can, isSaidLost, isSaidKept });
        if (isSaidKept) seen.add('kept');
        if (isSaidLost) seen.add('lost');
      }
    }
  }
  expect(faults.slice(0, 3)).toEqual([]);
  expect([...seen].sort()).toEqual(['copyRule', 'joinRule', 'kept', 'leaveGroup', 'leaveRule', 'lost', 'narrowRule']);
});
