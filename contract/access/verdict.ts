import { matchesAddress } from './addresses';
import { endOfAccess, GRANT_ACTION_FLAGS } from './grants';
import { compareNames, foldName } from '../text/names';
import {
  type ApprovalRule,
  type AccessSnapshot,
  type Grant,
  lineageOf,
  type Person,
  type SystemUser,
  type Target,
} from './snapshot';

export type GrantState = 'live' | 'future' | 'expired' | 'inactive';

export type Reason =
  | 'userInactive'
  | 'userExpired'
  | 'targetInactive'
  | 'noRule'
  | 'ruleExpired'
  | 'ruleInactive'
  | 'ruleNotStarted'
  | 'noSystemUser'
  | 'noConnect';

export interface Obstacle {
  reason: Reason;
  /** The rule that would give access but for this. */
  grant?: Grant;
}

/** One system user that a person holds on a target. */
export interface Login {
  systemUser: SystemUser;
  /** All that any live rule lets it do, as flags. */
  actions: number;
  /** Rules that start later carry it on when they leave no gap. The person's own expiry ends everything. */
  ends: number;
  /** The live rules that give it. */
  grants: Grant[];
  /** Set when each connection waits for one of this rule's reviewers. */
  approval?: ApprovalRule;
  /** Otherwise, where the person types the username: the rules that hold a connection under a name that they list. */
  approvalsByName: ApprovalRule[];
}

export interface Verdict {
  /** What the person can connect as, the default first. It is empty exactly when there are obstacles. */
  logins: Login[];
  obstacles: Obstacle[];
}

export type Rules = Pick<AccessSnapshot, 'time' | 'grants' | 'systemUsers' | 'approvalRules'>;

export function stateOf({ isActive, starts, ends }: Grant, time: number): GrantState {
  if (ends <= time) return 'expired';
  if (!isActive) return 'inactive';
  return starts > time ? 'future' : 'live';
}

/** It gives access now, or will. */
export const isStanding = ({ isActive, ends }: Grant, time: number): boolean => isActive && ends > time;

/** Each way in which the rule names the person: through a group's id, or directly (undefined). */
export function waysToPerson(grant: Grant, { id, groups }: Pick<Person, 'id' | 'groups'>): (string | undefined)[] {
  return [...(grant.users.includes(id) ? [undefined] : []), ...groups.filter((group) => grant.groups.includes(group))];
}

/** The keys of the rule's nodes that the target lies in or under. */
export function nodesAbove(grant: Grant, target: Target): string[] {
  return [...new Set(target.nodes.flatMap(lineageOf))].filter((key) => grant.nodes.includes(key));
}

/** The rules that name both, in whatever state. */
function grantsJoining(person: Pick<Person, 'id' | 'groups'>, target: Target, grants: Rules['grants']): Grant[] {
  return grants.filter(
    (grant) =>
      grant.kind === target.kind &&
      waysToPerson(grant, person).length > 0 &&
      (grant.targets.includes(target.id) || nodesAbove(grant, target).length > 0),
  );
}

/** The rule's system users that speak one of the target's protocols. */
export function usableSystemUsers(grant: Grant, target: Target, all: Rules['systemUsers']): SystemUser[] {
  return all.filter(({ id, protocol }) => grant.systemUsers.includes(id) && target.protocols.includes(protocol));
}

const foldedLists = new WeakMap<readonly string[], ReadonlySet<string>>();

/** A rule means a record however it spells the name. A review asks each rule many times, so its names are folded once. */
function listsName(patterns: readonly string[], name: string): boolean {
  if (patterns.includes('*')) return true;
  const folded = foldedLists.get(patterns) ?? new Set(patterns.map(foldName));
  foldedLists.set(patterns, folded);
  return folded.has(foldName(name));
}

const lists = (patterns: readonly string[], value: string): boolean =>
  patterns.includes('*') || patterns.includes(value);

const listsTarget = (rule: ApprovalRule, target: Target): boolean =>
  rule.isActive &&
  rule.organisation === target.organisation &&
  listsName(rule.hostnames, target.name) &&
  (lists(rule.addresses, target.address) || matchesAddress(rule.addresses, target.address));

/** The rules that match in all but the username that a connection signs in with. The first has precedence. */
function approvalRulesOver(
  person: Person,
  target: Target,
  account: SystemUser,
  { approvalRules }: Pick<Rules, 'approvalRules'>,
): ApprovalRule[] {
  if (target.kind !== 'asset') return [];
  const matches = (rule: ApprovalRule): boolean =>
    listsName(rule.usernames, person.username) &&
    listsTarget(rule, target) &&
    listsName(rule.systemUserNames, account.name) &&
    lists(rule.protocols, account.protocol);
  return approvalRules.filter(matches).sort((left, right) => left.priority - right.priority);
}

/** `usedName` is the name that a connection signs in with, which a rule holds as it holds the system user's own. */
export function approvalFor(
  person: Person,
  target: Target,
  account: SystemUser,
  rules: Pick<Rules, 'approvalRules'>,
  usedName: string,
): ApprovalRule | undefined {
  const ownName = account.isDynamic ? person.username : account.username;
  return approvalRulesOver(person, target, account, rules).find(
    ({ systemUsernames }) => lists(systemUsernames, ownName) || lists(systemUsernames, usedName),
  );
}

/** What can be said before the person connects. */
function approvalsOf(
  person: Person,
  target: Target,
  account: SystemUser,
  rules: Rules,
): Pick<Login, 'approval' | 'approvalsByName'> {
  const usedName = account.isDynamic ? person.username : (target.accountNames?.[account.id] ?? account.username);
  const approval = approvalFor(person, target, account, rules, usedName);
  const dependsOnTyping = !approval && account.isManual && !usedName;
  const candidates = dependsOnTyping ? approvalRulesOver(person, target, account, rules) : [];
  return { approval, approvalsByName: candidates.filter(({ systemUsernames }) => systemUsernames.length > 0) };
}

const placesOf = (rules: Rules['approvalRules'], matches: (rule: ApprovalRule) => boolean): string =>
  String(rules.flatMap((rule, place) => (matches(rule) ? place : [])));

const traitsOfUsedName = (name: string, rules: Rules['approvalRules']): string =>
  `${name === ''} ${placesOf(rules, ({ systemUsernames }) => lists(systemUsernames, name))}`;

/** All that approvals go by in a person: two with the same text are held alike everywhere. */
export function approvalTraitsOfPerson({ username }: Person, { approvalRules: rules }: Rules): string {
  return `${placesOf(rules, ({ usernames }) => listsName(usernames, username))} ${traitsOfUsedName(username, rules)}`;
}

/** The same for a target. */
export function approvalTraitsOfTarget(target: Target, { approvalRules }: Rules): string {
  const listing = target.kind === 'asset' ? placesOf(approvalRules, (rule) => listsTarget(rule, target)) : '';
  if (!listing) return '';
  const accounts = Object.entries(target.accountNames ?? {});
  return [listing, ...accounts.map(([id, name]) => `${id} ${traitsOfUsedName(name, approvalRules)}`)].join('|');
}

/** What the live ones of some rules give on a target, whoever holds them and whether or not it includes connecting. */
export function grantedLogins(joining: readonly Grant[], target: Target, { systemUsers, time }: Rules): Login[] {
  return systemUsers
    .filter(({ protocol }) => target.protocols.includes(protocol))
    .flatMap((systemUser): Login[] => {
      const giving = joining.filter((grant) => grant.isActive && grant.systemUsers.includes(systemUser.id));
      const grants = giving.filter((grant) => stateOf(grant, time) === 'live');
      if (grants.length === 0) return [];
      const periods = giving.filter(connects).map(({ starts, ends }) => ({ date_start: starts, date_expired: ends }));
      const actions = grants.reduce((flags, grant) => flags | grant.actions, 0);
      return [{ systemUser, actions, ends: endOfAccess(periods, time) ?? time, grants, approvalsByName: [] }];
    })
    .sort(
      ({ systemUser: left }, { systemUser: right }) =>
        left.priority - right.priority || compareNames(left.name, right.name),
    );
}

const connects = ({ actions }: { actions: number }): boolean => (actions & GRANT_ACTION_FLAGS.connect) !== 0;

/** Emergency access is for when no approver can be reached. */
export const isEmergency = ({ grants }: Login): boolean => grants.some((grant) => grant.isEmergency);

/** What stops the person, whatever the rules say. */
export function ownReasons(person: Person, target: Target, time: number): Reason[] {
  const found: (Reason | false)[] = [
    !person.isActive && 'userInactive',
    person.expires <= time && 'userExpired',
    !target.isActive && 'targetInactive',
  ];
  return found.filter((reason) => reason !== false);
}

/** Everything that keeps one rule from giving access to a target that it names. */
export function ruleReasons(grant: Grant, target: Target, { systemUsers, time }: Rules): Reason[] {
  const found: (Reason | false)[] = [
    grant.ends <= time && 'ruleExpired',
    !grant.isActive && 'ruleInactive',
    grant.starts > time && 'ruleNotStarted',
    usableSystemUsers(grant, target, systemUsers).length === 0 && 'noSystemUser',
    !connects(grant) && 'noConnect',
  ];
  return found.filter((reason) => reason !== false);
}

/** `judgeAccess` for a caller that has already found the rules that name both. */
export function judgeJoined(person: Person, target: Target, joining: readonly Grant[], rules: Rules): Verdict {
  const logins = grantedLogins(joining, target, rules).filter(connects);
  const obstacles = ownReasons(person, target, rules.time).map((reason): Obstacle => ({ reason }));
  if (joining.length === 0) obstacles.push({ reason: 'noRule' });
  for (const grant of logins.length === 0 ? joining : [])
    obstacles.push(...ruleReasons(grant, target, rules).map((reason) => ({ reason, grant })));
  return {
    obstacles,
    logins: (obstacles.length > 0 ? [] : logins).map((login) => ({
      ...login,
      ends: Math.min(login.ends, person.expires),
      ...(isEmergency(login) ? {} : approvalsOf(person, target, login.systemUser, rules)),
    })),
  };
}

/** The one decision on access. The embedded server enforces it, and the console explains it. */
export function judgeAccess(person: Person, target: Target, rules: Rules): Verdict {
  return judgeJoined(person, target, grantsJoining(person, target, rules.grants), rules);
}
