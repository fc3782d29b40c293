import { GUEST_FACTS, personLabel, ROOT_ORGANISATION_ID } from '@contract/identity/identity';
import type { Context } from '../requests/context';
import { displayText } from '../models/derived';
import type { Model } from '../models/model';
import type { AnyRecord, TableName } from '../models/tables';
import { layoutOf } from './layout';
import { asSets } from './sets';

/** An entry can be found by these, whichever record it is about. */
const SUBJECT_TABLES: readonly (TableName | undefined)[] = ['users', 'assets'];

/**
 * Each changed field's old and new value in words. A many-to-many field names only who came and went, as it may have
 * thousands of members, and a secret's entry only says that it changed.
 */
export type FieldChanges = Record<
  string,
  { old: string; new: string } | { added: string; removed: string } | { secret: true }
>;

function without(ids: unknown, others: unknown): string[] {
  const excluded = new Set(others as string[]);
  return (ids as string[]).filter((id) => !excluded.has(id));
}

export type OperationKind = 'create' | 'update' | 'delete' | 'view' | 'export';

/** Compares before the write, while the old members of many-to-many fields can still be read. */
export function changedFields(
  model: Model,
  existing: AnyRecord | undefined,
  values: Record<string, unknown>,
  context: Context,
): FieldChanges {
  const changes: FieldChanges = {};
  for (const [name, value] of Object.entries(values)) {
    const field = model.fields[name];
    if (!field || value === undefined || !(field.column ?? field.link)) continue;
    const old = existing ? existing[name] : field.blank;
    if (field.secret) {
      if (value !== old) changes[name] = { secret: true };
    } else if (field.link) {
      const added = without(value, old);
      const removed = without(old, value);
      if (added.length + removed.length > 0)
        changes[name] = { added: displayText(field, added, context), removed: displayText(field, removed, context) };
    } else if (JSON.stringify(old) !== JSON.stringify(value)) {
      changes[name] = {
        old: existing ? displayText(field, old, context) : '',
        new: displayText(field, value, context),
      };
    }
  }
  return changes;
}

/** The users and assets that join or leave a record's many-to-many fields. Without values, all of them leave. */
export function changedMembers(
  model: Model,
  existing: AnyRecord | undefined,
  values?: Record<string, unknown>,
): string[] {
  if (!model.describe) return [];
  return layoutOf(model.fields).links.flatMap(([name, link]) => {
    if (!SUBJECT_TABLES.includes(link.target) || (values && !values[name])) return [];
    const old = existing?.[name] ?? [];
    const wanted = values?.[name] ?? [];
    return [...without(wanted, old), ...without(old, wanted)];
  });
}

export type UserValues = Record<'user_id' | 'user' | 'username', string>;

/** How every log holds a person. Nobody stands for the server itself. */
export function userValues(person: Record<'id' | 'name' | 'username', string> | undefined): UserValues {
  return { user_id: person?.id ?? '', user: person?.name ?? 'Gatehouse', username: person?.username ?? '' };
}

export const userLabel = ({ user, username }: Omit<UserValues, 'user_id'>): string => personLabel(user, username);

export const actorName = ({ signedIn }: Context): string => userLabel(userValues(signedIn));

/**
 * A route about the caller takes any organisation id, which must not let them write into a foreign log. Nor does a
 * guest's profile concern the organisation that they happen to have open.
 */
function logOwner(context: Context, model: Model): Context {
  const caller = context.signedIn;
  if (caller?.role !== 'User') return context;
  const members = context.records('organisationMembers');
  const isProfile = model.name === 'profile';
  if (!isProfile && caller.rolesIn(context.organisationId).length > 0) return context;
  const own = isProfile ? { user: caller.id, is_guest: false } : { user: caller.id };
  if (members.first({ ...own, org: context.organisationId })) return context;
  return context.within(members.first(own)?.org ?? ROOT_ORGANISATION_ID);
}

function referencesTo(tables: readonly (TableName | undefined)[], model: Model, record: AnyRecord): string[] {
  return layoutOf(model.fields)
    .columns.filter(([, { references }]) => references && tables.includes(references.table))
    .map(([name]) => record[name])
    .filter((id) => typeof id === 'string');
}

/** A user's own organisations learn what was done to the account, wherever. The others learn what they can see of it. */
function audienceOf(context: Context, model: Model, { action, record, changes }: Operation): string[] {
  const named = referencesTo(['organisations'], model, record);
  if (named.length > 0) return named;
  if (record.org_id !== ROOT_ORGANISATION_ID) return [record.org_id];
  // A new user is in no organisation yet.
  if (model.tableName === 'users' && action === 'create') return [context.organisationId];
  const [user = record.id] = referencesTo(['users'], model, record);
  const isOpen = model.tableName === 'users' && Object.keys(changes).every((name) => GUEST_FACTS.includes(name));
  const told = context.records('organisationMembers').all(isOpen ? { user } : { user, is_guest: false });
  return [...new Set([context.organisationId, ...told.map(({ org }) => org)])];
}

function addSubjects(context: Context, entry: string, model: Model, operation: Operation): void {
  const { record, members = [] } = operation;
  const itself = SUBJECT_TABLES.includes(model.tableName) && record.id ? [record.id] : [];
  const subjects = [...new Set([...itself, ...referencesTo(SUBJECT_TABLES, model, record), ...members])];
  if (subjects.length === 0) return;
  for (const org_id of audienceOf(context, model, operation)) {
    const records = context.within(org_id).records('operationSubjects');
    asSets(() => subjects.forEach((subject) => records.insertSoon({ entry, subject })));
  }
}

export interface Operation {
  action: OperationKind;
  record: AnyRecord;
  changes: FieldChanges;
  /** From `changedMembers`. */
  members?: readonly string[];
}

/** Writes to the log of the context's organisation. Entries hold bare ids, so they outlive what they are about. */
export function addOperation(context: Context, model: Model, operation: Operation): void {
  const { action, record, changes } = operation;
  if (!model.describe) return;
  // V8 would make a new class for each entry that began with a spread.
  const { user_id, user, username } = userValues(context.signedIn);
  const entry = context
    .records('operationLogs')
    .insertSoon({
      user_id,
      user,
      username,
      action,
      resource_type: model.tableName,
      resource: model.describe(record, context),
      resource_id: record.id,
      remote_addr: context.request.address,
      changes,
    });
  addSubjects(context, entry.id, model, operation);
}

export function logOperation(
  context: Context,
  model: Model,
  action: OperationKind,
  record: AnyRecord,
  changes: FieldChanges,
  members?: readonly string[],
): void {
  if (model.describe) addOperation(logOwner(context, model), model, { action, record, changes, members });
}
