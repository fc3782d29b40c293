import type { SqlValue } from '../../storage/database';
import { isSql, Sql, sql } from '../../storage/sql';
import { allOf, type Condition, equals, NEVER } from '../queries/conditions';
import type { Context } from '../requests/context';
import { notFound } from '../requests/errors';
import type { Model } from '../models/model';
import { hasKey, isNamed, sortedValue } from '../indexes/nameKeys';
import { columnsOf, decodeRecords } from './records';
import type { AnyRecord, BaseRecord } from '../models/tables';

/** Values that the fields must equal, or any SQL condition. */
export type Where<Values> = Values | Condition;

export interface Slice {
  /** Field names joined by commas, each with `-` for descending. */
  order?: string;
  limit?: number;
  offset?: number;
}

export type AnyValues = Record<string, unknown>;

/** A bulk write follows references by the ten thousand, and writing each statement out would take longer than running it. */
const statementsById = new WeakMap<Model, string>();

/** Reads one model's rows within a context's scope. */
export class RecordReader<Item extends BaseRecord, Values extends object> {
  constructor(
    readonly model: Model,
    protected readonly context: Context,
  ) {}

  all(where?: Where<Values>, { order = this.model.order ?? 'id', limit = -1, offset = 0 }: Slice = {}): Item[] {
    // SQLite plans a statement anew each time that a limit is bound to it, so the two usual ones are written out.
    const most = Math.abs(limit) === 1 ? sql.raw(String(limit)) : limit;
    const rows = sql`${this.from(where)} order by ${this.orderBy(order)} limit ${most} offset ${offset}`;
    return this.read(this.selectAll(rows)) as unknown as Item[];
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
    const { model, context } = this;
    if (context.isScoped || model.where) return this.first(this.hasId(id));
    const text = statementsById.get(model) ?? this.selectAll(this.from(this.hasId(''))).text;
    statementsById.set(model, text);
    return this.read(new Sql(text, [id]))[0] as Item | undefined;
  }

  /** A record outside the scope is as absent as one that does not exist. */
  get(id: string): Item {
    const record = this.find(id);
    if (!record) throw notFound(this.context.t);
    return record;
  }

  ids(where?: Where<Values>): string[] {
    return this.context.services.database.column(this.select('id', where)).map(String);
  }

  count(where?: Where<Values>): number {
    return Number(this.context.services.database.all(sql`select count(*) as total ${this.from(where)}`)[0]?.total);
  }

  /** A subquery for one column, to use inside another condition. */
  select(column: string, where?: Where<Values>): Sql {
    return sql`select ${sql.ref(`${this.model.table}.${column}`)} ${this.from(where)}`;
  }

  /** In the order given. Reads by id alone: a change may move a record out of the view that it was made through. */
  reloadAll(ids: readonly string[]): AnyRecord[] {
    const table = sql.ref(this.model.table);
    const rows = sql`from json_each(${JSON.stringify(ids)}) as given cross join ${table} on ${table}.id = given.value`;
    return this.read(this.selectAll(rows));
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

  /** The model that owns the table. */
  protected get base(): Model {
    return this.context.modelOf(this.model.tableName);
  }

  protected hasId(id: string): Condition {
    return equals(`${this.model.table}.id`, id);
  }

  private selectAll(rows: Sql): Sql {
    return sql`select ${columnsOf(this.model, this.context)} ${rows}`;
  }

  private read(query: Sql): AnyRecord[] {
    const { model, context } = this;
    return decodeRecords(model, context.services.database.lists(query), context);
  }

  private scope(): Condition | undefined {
    const { model, context } = this;
    if (typeof model.scope === 'function') return model.scope(context);
    if (model.scope === 'owner') return context.signedIn ? equals(`${model.table}.owner`, context.signedIn.id) : NEVER;
    return model.scope === 'global' || context.isRoot
      ? undefined
      : equals(`${model.table}.org_id`, context.organisationId);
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
}
