import { Coverage } from '@contract/access/coverage';
import { type AccessSnapshot, lineageOf } from '@contract/access/snapshot';
import { isStanding } from '@contract/access/verdict';
import { reviewedActionsOf } from '@contract/access/grants';
import { sortedByName } from '@contract/text/names';
import { type Line, linesText } from './lines';
import { EMERGENCY_MARK, MATCH_LISTS, NEVER, type TableName, type TableRow, TABLES } from './tables';
import { lastUsesOf } from './uses';

const LINES_AT_ONCE = 5000;

/** Leaves out what gives nobody anything. A rule that starts later stays, since it may carry access on. */
function partThatCounts(snapshot: AccessSnapshot): AccessSnapshot {
  const { time } = snapshot;
  const people = snapshot.people.filter(({ isActive, expires }) => isActive && expires > time);
  const targets = snapshot.targets.filter(({ isActive }) => isActive);
  const standing = snapshot.grants.filter((grant) => isStanding(grant, time));
  const coverage = new Coverage({ people, targets, grants: standing });
  const holding = new Set(people.flatMap((person) => coverage.grantsHeldBy(person)));
  const joining = new Set<AccessSnapshot['grants'][number]>();
  const covered = targets.filter((target) => {
    const grants = coverage.grantsCovering(target).filter((grant) => holding.has(grant));
    for (const grant of grants) joining.add(grant);
    return grants.length > 0;
  });
  const holders = people.filter((person) => coverage.grantsHeldBy(person).some((grant) => joining.has(grant)));
  const grants = standing.filter((grant) => joining.has(grant));
  const groups = new Set(holders.flatMap((person) => person.groups));
  const keys = new Set([...new Set(covered.flatMap(({ nodes }) => nodes))].flatMap(lineageOf));
  const systemUsers = new Set(grants.flatMap((grant) => grant.systemUsers));
  const nodes = snapshot.nodes.filter(({ key }) => keys.has(key));
  return {
    ...snapshot,
    people: sortedByName(holders, ({ name }) => name),
    groups: snapshot.groups.filter(({ id }) => groups.has(id)),
    nodes: sortedByName(nodes, ({ path }) => path),
    targets: sortedByName(covered, ({ name }) => name),
    systemUsers: snapshot.systemUsers.filter(({ id }) => systemUsers.has(id)),
    grants,
    approvalRules: snapshot.approvalRules.filter(({ isActive }) => isActive),
  };
}

function* table<Name extends TableName, Item>(
  name: Name,
  items: readonly Item[],
  rowsOf: (item: Item) => TableRow<Name> | TableRow<Name>[],
): Generator<string> {
  const columns: readonly (keyof TableRow<Name> & string)[] = TABLES[name];
  const lines: Line[] = [[`#${name}`, ...columns]];
  for (const item of items) {
    const rows = rowsOf(item);
    for (const row of Array.isArray(rows) ? rows : [rows]) lines.push([name, ...columns.map((column) => row[column])]);
    if (lines.length >= LINES_AT_ONCE) yield linesText(lines.splice(0));
  }
  if (lines.length > 0) yield linesText(lines);
}

const timeText = (time: number): string => (time >= NEVER ? '' : new Date(time).toISOString());

function among(records: readonly { id: string }[]): (ids: readonly string[]) => string[] {
  const known = new Set(records.map(({ id }) => id));
  return (ids) => ids.filter((id) => known.has(id));
}

/** What access is decided from, a line for each record and each link. */
export function* compactTexts(whole: AccessSnapshot): Generator<string> {
  const { time, people, groups, nodes, targets, systemUsers, grants, approvalRules } = partThatCounts(whole);
  const nodeIds = new Map(nodes.map(({ key, id }) => [key, id]));
  const idsOf = (keys: readonly string[]): string[] => keys.flatMap((key) => nodeIds.get(key) ?? []);
  const listedPeople = among(people);
  const listedGroups = among(groups);
  const listedTargets = among(targets);
  const knownSince = whole.usesKnownSince ? timeText(whole.usesKnownSince) : '';
  yield* table('moment', [time], () => ({ time: timeText(time), uses_known_since: knownSince }));
  yield* table('user', people, ({ id, username, name, expires, mfa = '' }) => ({
    id,
    mfa,
    username,
    name,
    expires: timeText(expires),
  }));
  yield* table('group', groups, (group) => group);
  yield* table('member', people, (person) =>
    listedGroups(person.groups).map((id) => ({ user_id: person.id, group_id: id })),
  );
  yield* table('node', nodes, ({ id, path, key }) => ({ id, path, parent_id: idsOf(lineageOf(key)).at(-2) ?? '' }));
  yield* table('target', targets, ({ id, kind, name, address, protocols, organisation }) => ({
    id,
    kind,
    name,
    address,
    protocols: protocols.join(' '),
    organisation_id: organisation,
  }));
  yield* table('placement', targets, (target) =>
    idsOf(target.nodes).map((id) => ({ target_id: target.id, node_id: id })),
  );
  yield* table('account', targets, ({ id, accountNames = {} }) =>
    Object.entries(accountNames).map(([systemUser, username]) => ({
      target_id: id,
      system_user_id: systemUser,
      username,
    })),
  );
  yield* table('system_user', systemUsers, (systemUser) => ({
    ...systemUser,
    priority: String(systemUser.priority),
    dynamic: String(systemUser.isDynamic),
    manual: String(systemUser.isManual),
  }));
  yield* table('rule', grants, (grant) => ({
    ...grant,
    actions: [...reviewedActionsOf(grant.actions), ...(grant.isEmergency ? [EMERGENCY_MARK] : [])].join(' '),
    starts: timeText(grant.starts),
    ends: timeText(grant.ends),
  }));
  yield* table('rule_user', grants, (grant) =>
    listedPeople(grant.users).map((id) => ({ rule_id: grant.id, user_id: id })),
  );
  yield* table('rule_group', grants, (grant) =>
    listedGroups(grant.groups).map((id) => ({ rule_id: grant.id, group_id: id })),
  );
  yield* table('rule_node', grants, (grant) => idsOf(grant.nodes).map((id) => ({ rule_id: grant.id, node_id: id })));
  yield* table('rule_target', grants, (grant) =>
    listedTargets(grant.targets).map((id) => ({ rule_id: grant.id, target_id: id })),
  );
  yield* table('rule_system_user', grants, (grant) =>
    grant.systemUsers.map((id) => ({ rule_id: grant.id, system_user_id: id })),
  );
  yield* table('approval_rule', approvalRules, ({ id, name, priority, organisation }) => ({
    id,
    name,
    priority: String(priority),
    organisation_id: organisation,
  }));
  const lists = Object.keys(MATCH_LISTS) as (keyof typeof MATCH_LISTS)[];
  yield* table('approval_match', approvalRules, (rule) =>
    lists.flatMap((list) => rule[list].map((value) => ({ approval_rule_id: rule.id, list: MATCH_LISTS[list], value }))),
  );
  const uses = lastUsesOf(whole);
  yield* table('last_use', people, ({ id }) => {
    const own = uses.get(id) ?? new Map<string, number>();
    const used = listedTargets([...own.keys()]);
    return used.map((target) => ({ user_id: id, target_id: target, time: timeText(own.get(target) ?? 0) }));
  });
}
