import type { Json } from './json';

/** A row of any resource, for what reads none of its fields by name. */
export type AnyRow = Record<never, never>;

type Below<Name extends string, Value> = [Value] extends [readonly unknown[]]
  ? never
  : [Value] extends [object]
    ? `${Name}.${FieldPath<Value>}`
    : never;

/** The names of a row's fields, with dotted ones such as `attrs.host`. For loose JSON it is any text. */
export type FieldPath<Row> = string extends keyof Row
  ? string
  : { [Name in keyof Row & string]: Name | Below<Name, NonNullable<Row[Name]>> }[keyof Row & string];

export type ValueAt<Row, Path> = Path extends keyof Row
  ? Row[Path]
  : Path extends `${infer Name extends keyof Row & string}.${infer Rest}`
    ? ValueAt<NonNullable<Row[Name]>, Rest>
    : Json;

/** The names of the fields that hold such a value, where they hold any. */
export type FieldHolding<Row, Value> = string extends keyof Row
  ? string
  : { [Path in FieldPath<Row>]: NonNullable<ValueAt<Row, Path>> extends Value ? Path : never }[FieldPath<Row>];
