import { randomUUID } from 'node:crypto';
import { ROOT_ORGANISATION_ID } from '@contract/identity/identity';
import { isSameName } from '@contract/text/names';
import type { SqlValue, StoredRow } from '../../storage/database';
import { isSql, type Sql, sql } from '../../storage/sql';
import { allOf, type Condition, equals, isIn, NEVER } from '../queries/conditions';
import type { Context } from '../requests/context';
import { Faults, forbidden, notFound } from '../requests/errors';
import { startingValue } from '../fields/field';
import { isReferredTo, type Model } from '../models/model';
import { hasKey, isNamed, keysFor, sortedValue } from '../indexes/nameKeys';
import { changedFields, changedMembers, logOperation } from './operationLog';
import { isRenamed, keepPastName } from './pastNames';
import { decodeRecords, layoutOf, overlay, writeMembers } from './records';
import type { AnyRecord, BaseRecord } from '../models/tables';
import { idPrefix, insertInto, insertRows, nextId } from './rows';
import { asSets, inSet } from './sets';

/** Values that the fields must equal, or any SQL condition. */
export type Where<Values> = Values | Condition;

export interface Slice {
  /** Field names joined by commas, each with `-` for descending. */
  order?: string;
  limit?: number;
  offset?: number;
}

type AnyValues = Record<string, unknown>;

/** An undefined value means "not given", and must not cover one that was. */
function defined(values: object = {}): AnyValues {
  const given: AnyValues = {};
  for (const name of Object.keys(values)) {
    const value = (values as AnyValues)[name];
    if (value !== undefined) given[name] = value;
  }
  return given;
}

/**
 * One model's rows within a context's scope. `create`, `update` and `remove` run the model's hooks and write the
 * operation log. `insert`, `set` and `erase` do neither, and are for bookkeeping.
 */
export class Repository<Item extends BaseRecord, Values extends object> {
  constructor(
    readonly model: Model,
    private readonly context: Context,
  ) {}

  all(where?: Where<Values>, { order = this.model.order ?? 'id', limit = -1, offset = 0 }: Slice = {}): Item[] {
    // SQLite plans a statement anew each time that a limit is bound to it, so the two usual ones are written out.
    const most = Math.abs(limit) === 1 ? sql.raw(String(limit)) : limit;
    const query = sql`select * ${this.from(where)} order by ${this.orderBy(order)} limit ${most} offset ${offset}`;
    return decodeRecords(this.model, this.context.services.database.all(query), this.context) as unknown as Item[];
  }

  first(where: Where<Values>): Item | undefined {
    return this.all(where, { limit: 1 })[0];
  }

  /** Where at most one matches. Asked for the first, the planner may rather go through all rows in their order. */
  any(where: Where<Values>): Item | undefined {
    return this.all(where, { order: 'rowid', limit: 1 })[0];
  }

  /**
   * The record that has these names, in any spelling. An earlier release let in names that differ in nothing else.
   * Each of those answers to its own spelling, and neither to a third.
   */
  named(names: Values): Item | undefined {
    const alike = this.all(this.hasNames(names as AnyValues), { order: 'rowid' });
    return alike.length === 1 ? alike[0] : undefined;
  }

  /** Like a condition of equal values, but a unique name counts in any spelling. */
  hasNames(values: AnyValues): Condition {
    return allOf(
      Object.entries(values).map(([name, value]) =>
        hasKey(this.base, name) && typeof value === 'string'
          ? isNamed(this.base, name, value)
          : this.condition({ [name]: value } as Values),
      ),
    );
  }

  /** For what many rows of a bulk write ask alike. `read` may look at this model's records alone. */
  remembered<Result>(key: string, read: () => Result): Result {
    const { model, context } = this;
    if (model.scope !== 'org' && model.scope !== 'global') return read();
    return context.rememberAbout(model, `${context.isScoped ? context.organisationId : ''}/${key}`, read);
  }

  find(id: string): Item | undefined {
    return this.first(this.hasId(id));
  }

  /** A record outside the scope is as absent as one that does not exist. */
  get(id: string): Item {
    const record = this.find(id);
    if (!record) throw notFound(this.context.t);
    return record;
  }

  ids(where?: Where<Values>): string[] {
    return this.context.services.database.all(this.select('id', where)).map((row) => String(row.id));
  }

  count(where?: Where<Values>): number {
    return Number(this.context.services.database.all(sql`select count(*) as total ${this.from(where)}`)[0]?.total);
  }

  /** A subquery for one column, to use inside another condition. */
  select(column: string, where?: Where<Values>): Sql {
    return sql`select ${sql.ref(`${this.model.table}.${column}`)} ${this.from(where)}`;
  }

  create(values: Values): Item {
    const { model, context } = this;
    if (model.scope === 'org' && context.isRoot) throw forbidden(context.t('error.createInRoot'));
    const draft = this.draft(values);
    const checked = defined({
      ...values,
      ...defined(model.check?.({ values: values as AnyValues, existing: undefined, record: draft }, context)),
    });
    const duplicate = this.findDuplicate(overlay(draft, checked), undefined, 'id' in checked);
    if (duplicate) return duplicate;
    const record = this.store(Object.assign(draft, checked)) as Item & AnyRecord;
    const changes = changedFields(model, undefined, checked, context);
    logOperation(context, model, 'create', record, changes, changedMembers(model, undefined, checked));
    model.saved?.({ values: checked, existing: undefined, record }, context);
    return record;
  }

  update(item: Item, values: Values): Item {
    const { model } = this;
    const existing = item as Item & AnyRecord;
    const context = this.homeOf(existing);
    const given = defined(values);
    const checked = {
      ...given,
      ...defined(model.check?.({ values: given, existing, record: overlay(existing, given) }, context)),
    };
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
    const everything = this.context.unscoped().recordsOf(this.base);
    const noteRemoval = (record: AnyRecord): void => {
      const context = this.homeOf(record);
      model.removing?.(record, context);
      keepPastName(context, model, record);
      logOperation(context, model, 'delete', record, {}, changedMembers(model, record));
    };
    const records = items as readonly (Item & AnyRecord)[];
    // The hook may ask what is left, such as whether another admin is.
    for (const together of model.removing ? records.map((record) => [record]) : [records]) {
      asSets(() => together.forEach(noteRemoval));
      everything.erase(
        isIn(
          `${model.table}.id`,
          together.map(({ id }) => id),
        ),
      );
    }
  }

  insert(values: Values): Item {
    return this.store(this.draft(values));
  }

  /** Like `insert`, for a row that nothing reads back at once: `asSets` puts it off. It has no many-to-many field. */
  insertSoon(values: Values): Item {
    const draft = this.draft(values, nextId);
    inSet(`rows/${this.model.name}`, this.rowOf(draft), (rows) => this.insertRows(rows));
    return draft as Item & AnyRecord;
  }

  /**
   * Inserts a row for each that a query gives, in one statement, and skips those that exist. The query gives a
   * different whole number as `number` for each, and then the named fields.
   */
  insertEach(names: readonly string[], query: Sql, shared: Values = {} as Values): number {
    const { id, ...row } = this.rowOf(this.draft(shared));
    for (const name of names) delete row[name];
    const ownId = id === undefined ? [] : [sql`${idPrefix()} || printf('%012x', number)`];
    const columns = [...(id === undefined ? [] : ['id']), ...names, ...Object.keys(row)];
    const values = sql.join([...ownId, ...names.map(sql.ref), ...Object.values(row)]);
    return this.write(
      sql`${sql.raw(insertInto(this.model.table, columns))} select ${values} from (${query}) where true on conflict do nothing`,
    ).changes;
  }

  set(item: Pick<Item, 'id'>, values: Values): void {
    const assignments = Object.entries(this.encode(values as AnyValues)).map(
      ([name, value]) => sql`${sql.ref(name)} = ${value}`,
    );
    if (assignments.length > 0)
      this.write(sql`update ${sql.ref(this.model.table)} set ${sql.join(assignments)} where ${this.hasId(item.id)}`);
    this.writeLinks(item.id, values as AnyValues);
  }

  erase(where: Where<Values>): number {
    const { changes } = this.write(sql`delete ${this.from(where)}`);
    // What referred to the rows has changed with them.
    if (changes > 0 && isReferredTo(this.base, this.context.services.models))
      this.context.services.database.noteChange();
    return changes;
  }

  /** For rows without number. The writer keeps a copy of each page that one statement changes, in memory. */
  eraseSome(where: Where<Values>, most: number): number {
    return this.erase(sql`rowid in (${this.select('rowid', where)} limit ${sql.lit(most)})`);
  }

  /** In the order given. Reads by id alone: a change may move a record out of the view that it was made through. */
  reloadAll(ids: readonly string[]): AnyRecord[] {
    const table = sql.ref(this.model.table);
    const rows = this.context.services.database
      .all(sql`select ${table}.* from json_each(${JSON.stringify(ids)}) as given
      cross join ${table} on ${table}.id = given.value`);
    return decodeRecords(this.model, rows, this.context);
  }

  /** The context of the record's own organisation, so that a change made from the root one cannot mix two. */
  homeOf(record: BaseRecord): Context {
    return record.org_id === ROOT_ORGANISATION_ID ? this.context : this.context.within(record.org_id);
  }

  /** The model that owns the table. */
  private get base(): Model {
    return this.context.modelOf(this.model.tableName);
  }

  /** Throws for a clash with another record, unless the model asks for that record in its place. */
  private findDuplicate(record: AnyRecord, existing?: AnyRecord, bringsId = false): Item | undefined {
    const { model, base, context } = this;
    const everything = context.unscoped().recordsOf(base);
    const faults = new Faults();
    if (bringsId && everything.count({ id: record.id }) > 0) faults.add('id', context.t('invalid.taken'));
    for (const names of model.unique ?? []) {
      if (existing && names.every((name) => record[name] === existing[name])) continue;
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
    faults.throwIfAny();
    return undefined;
  }

  private draft(values: object, newId: () => string = randomUUID): AnyRecord {
    const { model, context } = this;
    const { blank, provided } = layoutOf(model.fields);
    const given = defined(values);
    const draft: AnyValues = { ...blank };
    draft.id = model.integerId ? '' : newId();
    draft.org_id = model.scope === 'org' ? context.organisationId : ROOT_ORGANISATION_ID;
    for (const [name, field] of provided) {
      if (!(name in given)) draft[name] = startingValue(field, context);
    }
    return Object.assign(draft, given) as AnyRecord;
  }

  private rowOf(draft: AnyRecord): StoredRow {
    const row = this.encode(draft);
    if (draft.id) row.id = draft.id;
    if (this.base.scope === 'org') row.org_id = draft.org_id;
    return row;
  }

  private insertRows(rows: readonly StoredRow[]): string {
    this.noteWrite();
    return insertRows(this.context.services.database, this.model.table, rows);
  }

  private store(draft: AnyRecord): Item {
    const row = this.rowOf(draft);
    const rowId = this.insertRows([row]);
    row.id = draft.id || rowId;
    this.writeLinks(row.id, draft, true);
    return decodeRecords(this.model, [row], this.context)[0] as unknown as Item;
  }

  private encode(values: AnyValues): StoredRow {
    const row: StoredRow = {};
    for (const [name, column] of layoutOf(this.model.fields).columns) {
      const value = values[name];
      if (value !== undefined) row[name] = column.encode(value, this.context);
    }
    return Object.assign(row, keysFor(this.base, row));
  }

  private writeLinks(id: string, values: AnyValues, isNew = false): void {
    for (const [name, link] of layoutOf(this.model.fields).links) {
      if (values[name]) writeMembers(link, id, values[name] as string[], this.context, isNew);
    }
  }

  private noteWrite(): void {
    this.context.forget();
    this.context.services.database.noteChange(this.model.tableName);
  }

  private write(statement: Sql): { changes: number } {
    this.noteWrite();
    return this.context.services.database.run(statement);
  }

  private hasId(id: string): Condition {
    return equals(`${this.model.table}.id`, id);
  }

  from(where: Where<Values> | undefined): Sql {
    const { model, context } = this;
    const conditions = [
      context.isScoped ? this.scope() : undefined,
      model.where?.(context),
      where && this.condition(where),
    ];
    return sql`from ${sql.ref(model.table)} where ${allOf(conditions)}`;
  }

  private scope(): Condition | undefined {
    const { model, context } = this;
    if (typeof model.scope === 'function') return model.scope(context);
    if (model.scope === 'owner') return context.signedIn ? equals(`${model.table}.owner`, context.signedIn.id) : NEVER;
    // From its samples the planner would take an organisation for a few rows, and prefer that index to better ones.
    return model.scope === 'global' || context.isRoot
      ? undefined
      : sql`likelihood(${equals(`${model.table}.org_id`, context.organisationId)}, 0.25)`;
  }

  private condition(where: Where<Values>): Condition {
    if (isSql(where)) return where;
    return allOf(
      Object.entries(where).map(([name, value]) => {
        // An undefined value must not widen the query, least of all a deletion.
        if (value === undefined) return NEVER;
        const column = this.model.fields[name]?.column;
        return equals(`${this.model.table}.${name}`, column ? column.encode(value, this.context) : (value as SqlValue));
      }),
    );
  }

  /** Ends with the row's position in the table, so that pages neither repeat nor skip rows that sort alike. */
  orderBy(order: string): Sql {
    const terms = order.split(',');
    const tieBreaker = terms.at(-1)?.startsWith('-') ? '-rowid' : 'rowid';
    return sql.join(
      [...terms, tieBreaker].map(
        (term) =>
          sql`${sortedValue(this.base, term.replace(/^-/, ''))} ${sql.raw(term.startsWith('-') ? 'desc' : 'asc')}`,
      ),
    );
  }
}
