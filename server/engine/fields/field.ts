import type { Json } from '@contract/api/json';
import type { FieldMetadata } from '@contract/api/metadata';
import type { SqlValue } from '../../storage/database';
import type { Context } from '../requests/context';
import type { TableName } from '../models/tables';

type Provided<Value> = Value | ((context: Context) => Value);

export interface FieldOptions<Value = unknown, Withheld extends boolean = boolean> {
  required?: boolean;
  readOnly?: boolean;
  writeOnly?: Withheld;
  /** Stored, but no part of the API. */
  hidden?: Withheld;
  filter?: boolean;
  order?: boolean;
  /** Announced in OPTIONS, and what a PUT that omits the field resets it to. */
  default?: Provided<Value>;
  /** What a new record starts with, without being announced. */
  initial?: Provided<Value>;
}

export interface Column<Value> {
  type: 'TEXT' | 'INTEGER' | 'REAL';
  nullable?: boolean;
  caseless?: boolean;
  references?: { table: TableName; onDelete: 'cascade' | 'set null' | 'no action' };
  encode(value: Value, context: Context): SqlValue;
  decode(stored: SqlValue, context: Context): Value;
}

/** A many-to-many field: the rows of `through` whose `own` is this record give the ids in `other`. */
export interface Link {
  through: TableName;
  own: string;
  other: string;
  target: TableName;
  /** No hook reads a new record's members, so a bulk write may put their rows off. */
  isWrittenLate?: boolean;
}

/**
 * A field type owns its column, its parser, its OPTIONS entry and its form on the wire. `Withheld` is true for a field
 * that no answer holds.
 */
export interface Field<
  Value = unknown,
  Wire extends Json = Value extends Json ? Value : Json,
  Withheld extends boolean = boolean,
> {
  options: FieldOptions<unknown, Withheld>;
  column?: Column<Value>;
  link?: Link;
  /** The operation log says that it changed, never to what. */
  secret?: boolean;
  blank: Value;
  metadata(context: Context): FieldMetadata;
  /** Throws `Invalid`. Undefined leaves the stored value alone. */
  parse(input: Json, context: Context, current?: Value): Value | undefined;
  /** Reads a filter's text, where that differs from `parse`. */
  parseFilter?(text: string, context: Context): Value;
  present(value: Value, context: Context): Wire;
  /** The value in words, where that differs from its form on the wire. */
  display?(value: Value, context: Context): string;
}

export type Fields = Record<string, Field>;

export type ValueOf<F> = F extends { blank: infer Value } ? Value : never;

export type WireOf<F> = F extends { present(...given: never[]): infer Wire } ? Wire : never;

export function provide(provided: unknown, context: Context): unknown {
  return typeof provided === 'function' ? (provided as (context: Context) => unknown)(context) : provided;
}

export function startingValue(field: Field, context: Context): unknown {
  return provide(field.options.default ?? field.options.initial, context) ?? field.blank;
}

export function isWritable(field: Field): boolean {
  return !field.options.readOnly && !field.options.hidden;
}
