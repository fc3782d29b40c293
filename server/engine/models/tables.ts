import type { ValueOf } from '../fields/field';

/**
 * The fields of each model, by name. Every model adds itself through declaration merging, so models can refer to
 * each other with full types and without importing each other.
 */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type
export interface Tables {}

export type TableName = keyof Tables;

/** `org_id` is the root organisation's for a record that belongs to none. */
export type BaseRecord = { readonly id: string; readonly org_id: string };

export type AnyRecord = BaseRecord & Readonly<Record<string, unknown>>;

export type RecordOf<F> = BaseRecord & {
  readonly [Name in keyof F as F[Name] extends { transient: true } ? never : Name]: ValueOf<F[Name]>;
};

export type ValuesOf<F> = { id?: string } & { -readonly [Name in keyof F]?: ValueOf<F[Name]> };

export type Stored<Name extends TableName> = RecordOf<Tables[Name]>;
export type Values<Name extends TableName> = ValuesOf<Tables[Name]>;
