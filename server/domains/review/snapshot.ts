import type { AccessScope, AccessSnapshot, SignInRule } from '@contract/access/snapshot';
import type { Stored } from '../../engine/models/tables';
import { allOf, anyOf, type Condition, equals, NEVER } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import { notFound } from '../../engine/requests/errors';
import { OWN_ZONE } from '../../engine/requests/ownZone';
import { sql, type Sql } from '../../storage/sql';
import { isOnlyGuestOfCaller } from '../identity/guests';
import { applicationGrants } from '../permissions/applicationPermissions';
import { assetGrants, reachesAssets } from '../permissions/assetPermissions';
import { assetsOfRules } from '../permissions/grantedAccess';
import { approvalRuleOf, systemUserOf } from '../permissions/snapshot';
import { isLockedOut } from '../identity/lockout';
import { usesKnownSince } from '../sessions/lastUses';
import { applicationList, assetList, grantList, groupList, lastUseList, nodeList, peopleList } from './snapshotLists';

type LongList = 'people' | 'groups' | 'nodes' | 'targets' | 'grants';

/** Conditions that pick the organisation's rules of each kind that concern the scope. */
interface ChosenRules {
  ofAssets: Condition;
  ofApplications: Condition;
}

function chooseRules(context: Context, { user, asset, application }: AccessScope): ChosenRules {
  const ofAssets = allOf([
    user ? assetGrants.heldByUsers(sql`${user}`) : undefined,
    asset ? reachesAssets(equals('assets.id', asset), context) : undefined,
    application ? NEVER : undefined,
  ]);
  const ofApplications = allOf([
    user ? applicationGrants.heldByUsers(sql`${user}`) : undefined,
    application ? applicationGrants.has('applications', equals('application', application)) : undefined,
    asset ? NEVER : undefined,
  ]);
  return {
    ofAssets: sql`asset_permissions.id in (${context.records('assetPermissions').select('id', ofAssets)})`,
    ofApplications: sql`application_permissions.id in (
      ${context.records('applicationPermissions').select('id', ofApplications)})`,
  };
}

/** The members, and whoever else a rule names: a ticket grants access to system admins and auditors from outside. */
function choosePeople(context: Context, { user, asset, application }: AccessScope, rules: ChosenRules): Condition {
  const isKnown = anyOf([
    sql`exists (select 1 from (${context.records('users').select('id')}) as member where member.id = users.id)`,
    sql`users.id in (${assetGrants.membersOf('users', 'user', rules.ofAssets)})`,
    sql`users.id in (${applicationGrants.membersOf('users', 'user', rules.ofApplications)})`,
  ]);
  if (user) return allOf([equals('users.id', user), isKnown]);
  if (asset) return allOf([assetGrants.holders(rules.ofAssets), isKnown]);
  return application ? allOf([applicationGrants.holders(rules.ofApplications), isKnown]) : isKnown;
}

/** A narrowed snapshot needs only those that its rules name, and those that its one asset lies in. */
function chooseNodes({ user, asset, application }: AccessScope, rules: ChosenRules): Condition | undefined {
  if (!user && !asset && !application) return undefined;
  return sql`nodes.id in (${assetGrants.membersOf('nodes', 'node', rules.ofAssets)}
    union select node from node_assets where asset = ${asset ?? ''})`;
}

function signInRuleOf({ id, name, user, priority, action, is_active, rules }: Stored<'loginRules'>): SignInRule {
  return { id, name, user, priority, action, is_active, rules };
}

/** Not known of a guest. */
function lockoutOf(context: Context, userId: string, people: Condition): boolean | undefined {
  const isListed = context.services.database.all(sql`select 1 from users where ${people}`).length > 0;
  const user = isListed ? context.lookup('users', userId) : undefined;
  if (!user) throw notFound(context.t);
  return isOnlyGuestOfCaller(user, context) ? undefined : isLockedOut(context, 'user', user.username);
}

/** The short parts of a snapshot, and the queries for its long lists. */
export interface SnapshotParts {
  opening: Omit<AccessSnapshot, LongList>;
  lists: Record<LongList, Sql[]> & { lastUses?: Sql[] };
}

/** The context's organisation, as an `AccessSnapshot`. An id from outside it is a 404. */
export function snapshotParts(context: Context, scope: AccessScope): SnapshotParts {
  const { user, asset, application } = scope;
  const isEvidence = Boolean(scope.evidence);
  const oneAsset = asset ? equals('assets.id', context.records('assets').get(asset).id) : undefined;
  const oneApplication = application
    ? equals('applications.id', context.records('applications').get(application).id)
    : undefined;
  const rules = chooseRules(context, scope);
  const people = choosePeople(context, scope, rules);
  const assets = oneAsset ?? (application ? NEVER : user ? assetsOfRules(rules.ofAssets) : undefined);
  const opening: Omit<AccessSnapshot, LongList> = {
    time: context.request.time,
    zone: OWN_ZONE,
    systemUsers: context.records('systemUsers').all().map(systemUserOf),
    approvalRules: context.records('assetLoginRules').all().map(approvalRuleOf),
    signInRules: context.records('loginRules').all({ user }).map(signInRuleOf),
    ...(isEvidence && { usesKnownSince: usesKnownSince(context) }),
  };
  const namesMatter = opening.approvalRules.some(({ systemUsernames }) => !systemUsernames.includes('*'));
  const lists = {
    groups: [groupList(context)],
    nodes: [nodeList(context, chooseNodes(scope, rules))],
    people: [peopleList(context, people, user ? lockoutOf(context, user, people) : undefined, isEvidence)],
    ...(isEvidence && { lastUses: [lastUseList(context)] }),
    targets: [assetList(context, assets, namesMatter), applicationList(context, asset ? NEVER : oneApplication)],
    grants: [
      grantList(context, 'asset', rules.ofAssets, scope),
      grantList(context, 'application', rules.ofApplications, scope),
    ],
  };
  return { opening, lists };
}
