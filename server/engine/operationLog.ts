import { ROOT_ORGANISATION_ID } from '@contract/identity';

import type { Context } from './context';
import { displayText } from './derived';
import type { Model } from './model';
import type { AnyRecord } from './tables';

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
      const [added, removed] = [without(value, old), without(old, value)];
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

export function actorName({ signedIn }: Context): string {
  return signedIn ? `${signedIn.name}(${signedIn.username})` : 'Gatehouse';
}

/** A route about the caller takes any organisation id, which must not let them write into a foreign log. */
function logOwner(context: Context): Context {
  const caller = context.signedIn;
  if (caller?.role !== 'User' || caller.rolesIn(context.organisationId).length > 0) return context;
  return context.within(context.records('organisationMembers').first({ user: caller.id })?.org ?? ROOT_ORGANISATION_ID);
}

/** Entries hold names, not references, so they outlive the people and records that they are about. */
export function logOperation(
  context: Context,
  model: Model,
  action: OperationKind,
  record: AnyRecord,
  changes: FieldChanges,
): void {
  if (!model.describe) return;
  logOwner(context)
    .records('operationLogs')
    .insert({
      user: actorName(context),
      action,
      resource_type: model.tableName,
      resource: model.describe(record, context),
      resource_id: record.id,
      remote_addr: context.request.address,
      changes,
    });
}
