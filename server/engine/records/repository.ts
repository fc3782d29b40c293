import { ROOT_ORGANISATION_ID } from '@contract/identity/identity';
import { isSameName } from '@contract/text/names';
import { isIn } from '../queries/conditions';
import type { Context } from '../requests/context';
import { Faults, forbidden } from '../requests/errors';
import { holdsId, type LateRecords, mayShareName } from './clashes';
import { changedFields, changedMembers, logOperation } from './operationLog';
import { isRenamed, keepPastName } from './pastNames';
import type { AnyValues } from './recordReader';
import { overlay } from './records';
import { defined, RecordWriter } from './recordWriter';
import { referrersOf } from '../models/model';
import type { AnyRecord, BaseRecord } from '../models/tables';
import { afterSets, asSets } from './sets';

/** One model's rows within a context's scope. `create`, `update` and `remove` run its hooks and write the operation log. */
export class Repository<Item extends BaseRecord, Values extends object> extends RecordWriter<Item, Values> {
  /** With `late`, the row is put off as by `insertSoon`, and the `saved` hook follows it. */
  create(values: Values, late?: LateRecords): Item {
    const { model, context } = this;
    if (model.scope === 'org' && context.isRoot) throw forbidden(context.t('error.createInRoot'));
    const draft = this.draft(values);
    const corrected = model.check?.({ values: values as AnyValues, existing: undefined, record: draft }, context);
    const checked = Object.assign(defined(values), defined(corrected));
    const duplicate = this.findDuplicate(Object.assign(draft, checked), undefined, 'id' in checked, late);
    if (duplicate) return duplicate;
    late?.add(draft);
    const record = this.store(draft, late !== undefined) as Item & AnyRecord;
    this.logCreation(record, checked);
    const change = { values: checked, existing: undefined, record, isLate: late !== undefined };
    const runHook = (): void => model.saved?.(change, context);
    if (late) afterSets(`saved/${model.name}`, runHook);
    else runHook();
    return record;
  }

  /** For values that need no check and can clash with no record. The row is put off, and the `saved` hook after it. */
  createSoon(values: Values): void {
    const { model, context } = this;
    const given = defined(values);
    const record = this.insertSoon(values) as Item & AnyRecord;
    this.logCreation(record, given);
    afterSets(`saved/${model.name}`, () => model.saved?.({ values: given, existing: undefined, record }, context));
  }

  update(item: Item, values: Values): Item {
    const { model } = this;
    const existing = item as Item & AnyRecord;
    const context = this.homeOf(existing);
    const given = defined(values);
    const corrected = model.check?.({ values: given, existing, record: overlay(existing, given) }, context);
    const checked = Object.assign({}, given, defined(corrected));
    const changes = changedFields(model, existing, checked, context);
    const hasChanges = Object.keys(changes).length > 0;
    const members = changedMembers(model, existing, checked);
    const records = context.recordsOf(model);
    if (hasChanges) {
      records.findDuplicate(overlay(existing, checked), existing);
      if (isRenamed(model, changes)) keepPastName(context, model, existing);
      records.set(
        existing,
        'date_updated' in model.fields ? { ...checked, date_updated: context.request.time } : checked,
      );
    }
    const record = records.reloadAll([existing.id])[0] as AnyRecord;
    if (hasChanges) logOperation(context, model, 'update', record, changes, members);
    model.saved?.({ values: checked, existing, record }, context);
    return record as Item & AnyRecord;
  }

  remove(item: Item): void {
    this.removeAll([item]);
  }

  removeAll(items: readonly Item[]): void {
    const { model } = this;
    const noteRemoval = (record: AnyRecord): void => {
      const context = this.homeOf(record);
      model.removing?.(record, context);
      keepPastName(context, model, record);
      logOperation(context, model, 'delete', record, {}, changedMembers(model, record));
    };
    const records = items as readonly (Item & AnyRecord)[];
    // The hook may ask what is left, such as whether another admin is.
    const steps = model.removing && !model.isRemovedInSets ? records.map((record) => [record]) : [records];
    asSets(() => {
      if (records.length > 0) model.removingTogether?.(records, this.context);
      for (const together of steps) {
        together.forEach(noteRemoval);
        this.eraseWithDependents(together.map(({ id }) => id));
      }
    });
  }

  private logCreation(record: AnyRecord, values: AnyValues): void {
    const { model, context } = this;
    const changes = changedFields(model, undefined, values, context);
    logOperation(context, model, 'create', record, changes, changedMembers(model, undefined, values));
  }

  private eraseWithDependents(ids: readonly string[]): void {
    const everywhere = this.context.unscoped();
    // SQLite would cascade by itself, but row by row, which takes half as long again.
    const referrers = ids.length > 1 ? referrersOf(this.base, everywhere.services.models) : [];
    for (const { model, name, cascades } of referrers) {
      if (cascades) everywhere.recordsOf(model).erase(isIn(`${model.table}.${name}`, ids));
    }
    everywhere.recordsOf(this.base).erase(isIn(`${this.model.table}.id`, ids));
  }

  /** The context of the record's own organisation, so that a change made from the root one cannot mix two. */
  homeOf(record: BaseRecord): Context {
    return record.org_id === ROOT_ORGANISATION_ID ? this.context : this.context.within(record.org_id);
  }

  /** Throws for a clash with another record, unless the model asks for that record in its place. */
  private findDuplicate(
    record: AnyRecord,
    existing?: AnyRecord,
    bringsId = false,
    late?: LateRecords,
  ): Item | undefined {
    const { model, base, context } = this;
    const { database } = context.services;
    const faults = new Faults();
    if (bringsId && holdsId(database, base, record.id)) faults.add('id', context.t('invalid.taken'));
    for (const names of model.unique ?? []) {
      if (existing && names.every((name) => record[name] === existing[name])) continue;
      if (!mayShareName(database, base, names, record)) continue;
      const everything = context.unscoped().recordsOf(base);
      const same = Object.fromEntries(names.map((name) => [name, record[name]]));
      if (base.scope === 'org') same.org_id = record.org_id;
      // A record that keeps its name may go on sharing it with one that an earlier release let in.
      const keepsName = existing && names.every((name) => isSameName(String(record[name]), String(existing[name])));
      const alike = everything.all(keepsName ? same : everything.hasNames(same), { order: 'rowid' });
      const clash = alike.find(({ id }) => id !== existing?.id);
      if (!clash) continue;
      if (model.ignoreDuplicates && !existing) return clash as Item & AnyRecord;
      faults.add(names.at(-1) ?? 'id', context.t('invalid.taken'));
    }
    for (const field of late?.clashesOf(record) ?? []) faults.add(field, context.t('invalid.taken'));
    faults.throwIfAny();
    return undefined;
  }
}
