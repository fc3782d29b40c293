import { createHash } from 'node:crypto';
import { groupedBy } from '@contract/access/coverage';
import type { Grant, Person, Target, TargetKind } from '@contract/access/snapshot';
import { type Change, type CurrentAccess, type Plan, planRevocation, type Rest } from '@contract/campaigns/revocation';
import type { Revocation, SomeHosts } from '@contract/endpoints/campaigns';
import { personLabel } from '@contract/identity/identity';
import { allOf, type Condition, isIn, NEVER } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import { sql } from '../../storage/sql';
import { applicationGrants } from '../permissions/applicationPermissions';
import { assetGrants } from '../permissions/assetPermissions';
import { assetsOfRules } from '../permissions/grantedAccess';
import { systemUserOf } from '../permissions/snapshot';
import { applicationList, assetList, grantList, nodeList, peopleList, readList } from '../review/snapshotLists';
import { keepOut } from '../signIn/groups/mappings';
import { campaignOf, partOf } from './queues';
import type { Item } from './tables';
import { areaOf } from './uses';

const MOST_NAMES = 8;
const LONGEST_STEM = 60;

/** The plan for the items of one organisation. */
export interface Planned extends Plan {
  items: Item[];
  home: Context;
}

const ruleIdOf = (item: Item, context: Context): string => item.copy_id || partOf(item, context).rule_id;

function readAccess(items: readonly Item[], home: Context): CurrentAccess {
  const people = isIn('users.id', [...new Set(items.map(({ user_id }) => user_id))]);
  const userIds = sql`select id from users where ${people}`;
  const ruleIds = items.map((item) => ruleIdOf(item, home));
  const taken = (kind: TargetKind): Condition => isIn(`${kind}_permissions.id`, ruleIds);
  const applications = applicationGrants.membersOf('applications', 'application', taken('application'));
  const needsTree = items.some((item) => !partOf(item, home).is_whole);
  return {
    time: home.request.time,
    people: readList<Person>(home, peopleList(home, people, undefined)),
    nodes: readList(home, nodeList(home, needsTree ? undefined : NEVER)),
    systemUsers: home.records('systemUsers').all().map(systemUserOf),
    targets: [
      assetList(home, assetsOfRules(taken('asset')), false),
      applicationList(home, sql`applications.id in (${applications})`),
    ].flatMap((query) => readList<Target>(home, query)),
    grants: [
      grantList(home, 'asset', assetGrants.heldByUsers(userIds), {}),
      grantList(home, 'application', applicationGrants.heldByUsers(userIds), {}),
    ].flatMap((query) => readList<Grant>(home, query)),
  };
}

export function planFor(chosen: readonly Item[], context: Context): Planned[] {
  return groupedBy(chosen, (item) => campaignOf(item, context).org_id).map((items) => {
    const home = context.within(campaignOf(items[0], context).org_id);
    const claims = items.map((item) => {
      const part = partOf(item, home);
      return { user: item.user_id, rule: ruleIdOf(item, home), area: part.is_whole ? undefined : areaOf(part, home) };
    });
    return { ...planRevocation(readAccess(items, home), claims), items, home };
  });
}

export function wordChange(change: Change, context: Context): string {
  const name = change.kind === 'leaveGroup' ? context.describe('groups', change.group) : change.rule.name;
  return context.t(`campaign.change.${change.kind}`, { person: change.person.name, name });
}

const idsOf = (targets: readonly Target[]): string[] => targets.map(({ id }) => id).sort();

/** Covers every host and each write, also where the preview only counts them. */
export function digestOf(plans: readonly Planned[]): string {
  const hash = createHash('sha256');
  const add = (...values: unknown[]): unknown => hash.update(JSON.stringify(values));
  const termsOf = ({ id, actions, systemUsers, starts, ends }: Grant): unknown => [
    id,
    actions,
    systemUsers,
    starts,
    ends,
  ];
  for (const { items, changes, outcomes } of plans) {
    add(items.map(({ id }) => id));
    for (const change of changes)
      add(
        change.kind,
        change.person.id,
        'rule' in change ? termsOf(change.rule) : change.group,
        'rest' in change && change.rest,
      );
    for (const { isGone, loses, keeps } of outcomes)
      add(isGone, idsOf(loses), ...keeps.map(({ rule, targets }) => [termsOf(rule), idsOf(targets)]));
  }
  return hash.digest('hex');
}

const someOf = (targets: readonly Target[]): SomeHosts => ({
  count: targets.length,
  names: targets.slice(0, MOST_NAMES).map(({ name }) => name),
});

export function previewOf(plans: readonly Planned[]): Revocation {
  const itemsOf = ({ items, outcomes, home }: Planned): Revocation['items'] =>
    items.map((item, index) => ({
      id: Number(item.id),
      person: personLabel(item.name, item.username),
      rule: partOf(item, home).rule,
      isGone: outcomes[index]?.isGone ?? true,
      loses: someOf(outcomes[index]?.loses ?? []),
      keeps: (outcomes[index]?.keeps ?? []).map(({ rule, targets }) => ({
        rule: rule.name,
        systemUsers: rule.systemUsers.flatMap((id) => home.lookup('systemUsers', id)?.name ?? []),
        isFuture: rule.starts > home.request.time,
        hosts: someOf(targets),
      })),
    }));
  return {
    digest: digestOf(plans),
    items: plans.flatMap(itemsOf),
    changes: plans.flatMap(({ changes, home }) => changes.map((change) => wordChange(change, home))),
  };
}

const membersOf = ({ nodes, targets }: Rest, home: Context): { nodes: string[]; assets: string[] } => ({
  nodes: home.records('nodes').ids(isIn('key', nodes)),
  assets: [...targets],
});

function copyRule(rule: Grant, person: Person, rest: Rest, home: Context): void {
  const rules = home.records('assetPermissions');
  const { actions, allows_forwarding, is_active, date_start, date_expired, system_users } = rules.get(rule.id);
  const cut = (text: string): string => Array.from(text).slice(0, LONGEST_STEM).join('');
  const stem = `${cut(rule.name)} (${cut(person.username)})`;
  let name = stem;
  for (let number = 2; rules.count(rules.hasNames({ name })) > 0; number += 1) name = `${stem} ${number}`;
  const terms = { actions, allows_forwarding, is_active, date_start, date_expired, system_users };
  const comment = home.t('campaign.copyComment', { name: rule.name });
  const copy = rules.create({ ...terms, ...membersOf(rest, home), name, comment, users: [person.id] });
  // What other owners have yet to decide, in any campaign, is now about the copy.
  const isOfRule = sql`copy_id = ${rule.id}
    or (copy_id = '' and part in (select id from review_parts where rule_id = ${rule.id}))`;
  const inOpen = sql`queue in (select id from review_queues where campaign in (
    select id from campaigns where date_closed is null))`;
  home.records('reviewItems').setAll(allOf([inOpen, sql`user_id = ${person.id}`, isOfRule]), { copy_id: copy.id });
}

function setNamed(rule: Grant, user: string, isNamed: boolean, home: Context): void {
  const links = home.recordsOf(home.modelOf(`${rule.kind}PermissionUsers`));
  const ends = { [`${rule.kind}permission`]: rule.id, user };
  if (isNamed) links.create(ends);
  else links.removeAll(links.all(ends));
}

/** Through the models, so that each write is in the operation log under the reviewer's name. */
export function applyChange(change: Change, home: Context): void {
  const user = change.person.id;
  switch (change.kind) {
    case 'leaveGroup': {
      const members = home.records('groupMembers');
      members.removeAll(members.all({ user, usergroup: change.group }));
      return keepOut(user, change.group, home);
    }
    case 'leaveRule':
    case 'joinRule':
      return setNamed(change.rule, user, change.kind === 'joinRule', home);
    case 'copyRule':
      return copyRule(change.rule, change.person, change.rest, home);
    case 'narrowRule': {
      const rules = home.records('assetPermissions');
      rules.update(rules.get(change.rule.id), membersOf(change.rest, home));
    }
  }
}
