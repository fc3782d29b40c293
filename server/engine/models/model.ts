import type { Typed } from '@contract/endpoints/declaration';
import type { Json } from '@contract/api/json';
import type { FieldMetadata } from '@contract/api/metadata';
import type { DerivedTable } from '../indexes/derivedTables';
import type { Condition } from '../queries/conditions';
import type { Context } from '../requests/context';
import type { Fields } from '../fields/field';
import type { Rule } from '../requests/rules';
import type { Completing, Exposing, SentBy, Serving, ViewName, ViewRow } from './servedRows';
import type { AnyRecord, RecordOf, TableName, Tables, ValuesOf } from './tables';

/**
 * Which rows a caller can see: those of the current organisation (all of them in the root one), their own, all, or
 * those that a condition picks.
 */
export type Scope = 'org' | 'owner' | 'global' | ((context: Context) => Condition | undefined);

/** A read-only value that is computed for each answer. */
export interface Derived<Record> {
  metadata?: (context: Context) => FieldMetadata;
  value?(record: Record, context: Context, model: Model): Json | undefined;
}

export interface Computed<Record, Value> extends Pick<Derived<Record>, 'metadata'> {
  value(record: Record, context: Context, model: Model): Value;
}

export type Filter = (text: string, context: Context) => Condition;

export interface Shortcuts {
  count: Condition;
  /** Selects each row's `rowid` as `position`, in the model's usual order. A limit is added to its end. */
  positions?: Condition;
}

/** An absent verb is refused to everyone. `list` is `read` without the route for one record. */
export type Rules = Partial<Record<'list' | 'read' | 'create' | 'update' | 'delete', Rule>>;

export interface Change<Record, Values> {
  /** What the caller gave. */
  values: Values;
  existing: Record | undefined;
  /** The record as it is, or is about to be, after the change. */
  record: Record;
  /** Set for a link row that is written as part of a many-to-many field, whose own model's hooks run afterwards. */
  throughOwner?: boolean;
  /** Set for a new record of a bulk write that `isWrittenLate`. Its hook may put off writes of its own. */
  isLate?: boolean;
}

/** How a table appears in the API. A view of a model may replace any of this. */
export interface Exposure<Record, Values> {
  rules?: Rules;
  /** Narrows the rows further than the scope does, for instance by a part of the path. */
  where?(context: Context): Condition;
  derived?: { [name: string]: Derived<Record> };
  /** The only fields that are read or written. All of them by default. */
  expose?: readonly string[];
  /** What `fields_size=mini` returns, besides the id. */
  mini?: readonly string[];
  /** Columns of this table, or conditions on a search term. A condition may find that it has nothing to add. */
  search?: readonly (string | ((term: string, context: Context) => Condition | undefined))[];
  /** The default order, with `-` for descending. */
  order?: string;
  /** Filters beyond the fields' own. */
  filters?: { [key: string]: Filter };
  /** Query keys that other filters or the presenter read, and that filter nothing alone. */
  modifiers?: readonly string[];
  /** The field that `date_from` and `date_to` bound. */
  dateField?: string;
  /** Sets of filters that name what to delete as explicitly as ids do. */
  deleteBy?: readonly (readonly string[])[];
  /** Does ahead of a bulk write, outside its transaction, what would be slow in `check`. */
  prepareBulk?(items: readonly Json[], context: Context): Promise<void>;
  /** The same ahead of deleting the records with these ids, which nothing may then refuse. */
  prepareRemoval?(ids: readonly string[], context: Context): Promise<void>;
  /** Runs before a write. Throws to refuse it, or returns further values to store. */
  check?(change: Change<Record, Values>, context: Context): Values | undefined;
  saved?(change: Change<Record, Values>, context: Context): void;
  /** Runs before a deletion. Throws to refuse it. */
  removing?(record: Record, context: Context): void;
  /** Runs once for all the records of a deletion, before `removing` does for each. */
  removingTogether?(records: readonly Record[], context: Context): void;
  /** `removing` does not ask which other records are left, so many may be deleted in one statement. */
  isRemovedInSets?: boolean;
}

export interface ModelDefinition<F, Record = RecordOf<F>, Values = ValuesOf<F>> extends Exposure<Record, Values> {
  scope: Scope;
  fields: F;
  integerId?: boolean;
  /** Sets of fields that no two records share, within an organisation where the scope is `org`. */
  unique?: readonly (readonly string[])[];
  /** Creating a record that matches a `unique` set returns the existing one. */
  ignoreDuplicates?: boolean;
  /**
   * A bulk write may put its new rows off, and `saved` after them. So `check` does not read the table, `saved` refuses
   * nothing, and what is `unique` is a name.
   */
  isWrittenLate?: boolean;
  indexes?: readonly (readonly string[])[];
  /** For a large table: the columns that `search` and `containsText` find through a trigram index. */
  textIndex?: readonly string[];
  /** A column of the `textIndex` in which two characters are found as quickly: most Chinese words have no more. */
  pairIndex?: string;
  /**
   * For a large table: keeps running counts by organisation, by hour of `dateField`, and by these fields, which have
   * few values and no null. A list that is filtered by nothing else is counted without reading its rows.
   */
  tallyBy?: readonly string[];
  /** Further tables that make its queries quicker. */
  derivedTables?: readonly DerivedTable[];
  /** Statements that answer sooner than going through the rows would, if there are any for these filters. */
  shortcuts?(filterKeys: readonly string[], context: Context): Shortcuts | undefined;
  /** The tally where the scope is a function: it counts a row under each `org_id` that sees it, the root's too. */
  ownTally?: DerivedTable;
  /** For a record that log rows point to: the two fields that name it there. Their earlier values are kept. */
  loggedAs?: { name: string; qualifier: string };
  /** Names a record in the operation log. Internal tables and logs say `false`, and their writes go unlogged. */
  describe: false | Bivariant<[record: Record, context: Context], string>;
}

type Bivariant<Arguments extends unknown[], Result> = { call(...given: Arguments): Result }['call'];

export interface Model extends ModelDefinition<Fields, AnyRecord, Record<string, unknown>> {
  name: string;
  /** The model that owns the table: itself, unless it is a view. */
  tableName: TableName;
  table: string;
}

/** A model whose answers are known to be `Row`s. */
export interface ModelOf<Table extends TableName, Row> extends Model {
  tableName: Table;
  row?: Typed<Row>;
}

/** Where the name is also a resource's, the fields and `derived` have to give that resource's row. */
export function defineModel<Name extends TableName>(
  name: Name,
  definition: ModelDefinition<Tables[Name]> & NoInfer<Serving<Name>>,
): ModelOf<Name, SentBy<Name>> {
  return modelFrom(name, definition);
}

/** For what builds models of a known shape, and states their rows itself. */
export function modelFrom<Name extends TableName>(
  name: Name,
  definition: ModelDefinition<Tables[Name]>,
): Model & { tableName: Name } {
  const table = name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  return { ...definition, name, tableName: name, table };
}

export interface ViewDefinition<Name extends TableName> extends Exposure<
  RecordOf<Tables[Name]>,
  ValuesOf<Tables[Name]>
> {
  rules: Rules;
  scope?: Scope;
  /** Fields that differ from the model's own. */
  fields?: Partial<Tables[Name]>;
}

/** Another face of a model's table, with its own path and rules. What it does not replace, it inherits. */
export function defineView<
  Name extends ViewName,
  Table extends TableName,
  BaseRow,
  const Exposed extends string = string,
>(
  name: Name,
  base: ModelOf<Table, BaseRow>,
  definition: NoInfer<ViewDefinition<Table> & Completing<ViewRow<Name>, BaseRow, Table>> & {
    expose?: readonly Exposed[];
  } & NoInfer<Exposing<ViewRow<Name>, Exposed>>,
): ModelOf<Table, ViewRow<Name>> {
  const view = definition as unknown as Partial<Omit<Model, 'tableName'>>;
  const inherited: Model & { tableName: Table } = base;
  return {
    ...inherited,
    ...view,
    name,
    fields: { ...base.fields, ...view.fields },
    derived: { ...base.derived, ...view.derived },
    filters: { ...base.filters, ...view.filters },
  };
}

export function exposes(model: Model, name: string): boolean {
  return model.expose?.includes(name) ?? true;
}

const knownExposures = new WeakMap<Model, Fields>();

export function exposedFields(model: Model): Fields {
  let fields = knownExposures.get(model);
  if (!fields) {
    fields = Object.fromEntries(
      Object.entries(model.fields).filter(([name, field]) => !field.options.hidden && exposes(model, name)),
    );
    knownExposures.set(model, fields);
  }
  return fields;
}

/** A column that refers to a model's rows. */
interface Referrer {
  model: Model;
  name: string;
  cascades: boolean;
}

const knownReferrers = new WeakMap<object, Map<TableName, Referrer[]>>();

export function referrersOf({ tableName }: Model, models: ReadonlyMap<string, Model>): Referrer[] {
  let referrers = knownReferrers.get(models);
  if (!referrers) {
    referrers = new Map();
    for (const model of [...models.values()].filter((each) => each.name === each.tableName)) {
      for (const [name, { column }] of Object.entries(model.fields)) {
        if (!column?.references) continue;
        const { table, onDelete } = column.references;
        referrers.set(table, [...(referrers.get(table) ?? []), { model, name, cascades: onDelete === 'cascade' }]);
      }
    }
    knownReferrers.set(models, referrers);
  }
  return referrers.get(tableName) ?? [];
}
