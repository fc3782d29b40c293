// Every way in which a domain may reach rows outside its context's scope. The linter allows `unscoped()` nowhere else.
import type { Model } from '../../engine/models/model';
import type { AnyRecord, Stored, TableName, Values } from '../../engine/models/tables';
import { allOf, type Condition, equals, isIn } from '../../engine/queries/conditions';
import type { Repository } from '../../engine/records/repository';
import type { Context } from '../../engine/requests/context';
import { sql } from '../../storage/sql';

type Records<Name extends TableName> = Repository<Stored<Name>, Values<Name>>;

/** The rows that a condition picks, in place of those that the scope would. */
function picked<Name extends TableName>(context: Context, name: Name, condition: Condition): Records<Name> {
  const model = context.modelOf(name);
  const where = (): Condition => allOf([model.where?.(context), condition]);
  return context.unscoped().recordsOf({ ...model, where }) as unknown as Records<Name>;
}

// By an id that the caller did not choose: it comes from a record that they may see, a checked grant or a token.

/** Reads afresh, where `context.lookup` remembers. */
export function findReferenced<Name extends TableName>(
  context: Context,
  name: Name,
  id: string,
): Stored<Name> | undefined {
  return context.unscoped().records(name).find(id);
}

export function referenced<Name extends TableName>(context: Context, name: Name, id: string): Stored<Name> {
  return context.unscoped().records(name).get(id);
}

export function allReferenced(context: Context, model: Model, ids: readonly string[]): AnyRecord[] {
  return context
    .unscoped()
    .recordsOf(model)
    .all(isIn(`${model.table}.id`, ids), { order: 'id' });
}

/** A context of the wrong organisation would find no rule, and so let every command through. */
export function commandRulesOf(context: Context, systemUserId: string): Stored<'commandRules'>[] {
  const filters = sql`select filter from system_user_filters join command_filters on command_filters.id = filter
    where command_filters.is_active and systemuser = ${systemUserId}`;
  return picked(context, 'commandRules', sql`command_rules.filter in (${filters})`).all();
}

// People belong to the whole site, and only their memberships to an organisation.

/** For signing in, for unique names, and for system admins, who act in organisations without being members. */
export const allUsers = (context: Context): Records<'users'> => context.unscoped().records('users');

export const pastNamesOfAllUsers = (context: Context): Records<'pastNames'> =>
  picked(context, 'pastNames', equals('kind', 'users'));

const USER_COLUMNS = {
  signIns: 'owner',
  accessKeys: 'owner',
  publicKeys: 'owner',
  passwordLinks: 'owner',
  siteMessages: 'owner',
  loginRules: 'user',
  loginLogs: 'user_id',
  batchCommandLogs: 'user',
  emergencyRuleUsers: 'user',
  emergencyAccesses: 'user_id',
} as const;

const userColumn = (context: Context, name: keyof typeof USER_COLUMNS): string =>
  `${context.modelOf(name).table}.${USER_COLUMNS[name]}`;

/** One person's rows, whoever is asking and in whichever organisation they were made. */
export function recordsOfUser<Name extends keyof typeof USER_COLUMNS>(
  context: Context,
  name: Name,
  userId: string,
): Records<Name> {
  return picked(context, name, equals(userColumn(context, name), userId));
}

export function recordsOfUsers<Name extends keyof typeof USER_COLUMNS>(
  context: Context,
  name: Name,
  userIds: readonly string[],
): Records<Name> {
  return picked(context, name, isIn(userColumn(context, name), userIds));
}

/** A subscription is the whole site's, and names groups of any organisation. */
export function membersOfGroups(context: Context, groupIds: readonly string[]): string[] {
  return picked(context, 'groupMembers', isIn('usergroup', groupIds))
    .all()
    .map(({ user }) => user);
}

/** A person's hosts are theirs in every organisation. Each query in it has to keep to the caller's grants or memberships. */
export const acrossCallersOrganisations = (context: Context): Context => context.as(context.caller).unscoped();

/** A ticket's scope is who may read it. It also has to move on when somebody else acts, or nobody does. */
export const ticketsInProgress = (context: Context): Records<'tickets'> =>
  picked(context, 'tickets', equals('tickets.status', 'open'));

/** One directory serves every organisation, and a sign-in belongs to none. */
export const mappedEverywhere = <Name extends 'groupMappings' | 'mappedMembers' | 'groupMembers'>(
  context: Context,
  name: Name,
): Records<Name> => context.unscoped().records(name);

// These give away no row.

export function countEverywhere<Name extends TableName>(
  context: Context,
  name: Name,
  where: Values<Name> | Condition,
): number {
  return context.unscoped().records(name).count(where);
}

export function eraseLapsed(context: Context, name: 'signIns' | 'passwordLinks' | 'selections'): void {
  picked(context, name, sql`date_expired <= ${context.request.time}`).erase(sql`1`);
}

/** Each organisation's root has a number that no other has. */
export function rootNodeKeys(context: Context): string[] {
  return picked(context, 'nodes', equals('parent_key', ''))
    .all()
    .map(({ key }) => key);
}

/** For the server's own rounds, and for a system admin, who could ask in each organisation in turn. */
export function wholeSite(context: Context): Context {
  const isServersOwn = context.request.method === '' && !context.signedIn;
  if (!isServersOwn && context.signedIn?.role !== 'Admin') throw new Error('This request may not see the whole site');
  return context.unscoped();
}
