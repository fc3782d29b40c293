// The types by which the compiler holds each model to its resource's row in the contract.

import type { ResourceName, RowOf, WriteOnlyOf } from '@contract/endpoints';
import type { Profile } from '@contract/identity/identity';
import type { WireOf } from '../fields/field';
import type { Computed } from './model';
import type { Stored, TableName, Tables } from './tables';

type Unsent = { transient: true } | { options: { hidden?: true; writeOnly?: true } };

/** What a table's fields put into an answer. An id is a text, unless `integerId` is set. */
type SentFields<Table extends TableName, F = Tables[Table]> = {
  [Name in keyof F as F[Name] extends Unsent ? never : Name]: WireOf<F[Name]>;
};

type RequiredKeys<Row> = { [Name in keyof Row]-?: undefined extends Row[Name] ? never : Name }[keyof Row];

/** The fields of a row that `Sent` lacks, or holds in another type. */
type Lacking<Row, Sent> = {
  [Name in keyof Row]-?: Name extends keyof Sent
    ? Sent[Name] extends Row[Name]
      ? never
      : Name
    : Name & RequiredKeys<Row>;
}[keyof Row];

export type DerivedOf<Row, Table extends TableName> = { [Name in keyof Row]?: Computed<Stored<Table>, Row[Name]> };

/** Asks `derived` for whatever else the row needs, and holds all that it gives to the row's types. */
export type Completing<
  Row,
  Sent,
  Table extends TableName,
  Needed extends keyof Row = Exclude<Lacking<Row, Sent>, 'id'>,
> = { derived?: DerivedOf<Row, Table> } & ([Needed] extends [never]
  ? unknown
  : { derived: { [Name in Needed]: Computed<Stored<Table>, Row[Name]> } });

/** What a model's definition needs in order to serve the resource of its name, if there is one. */
export type Serving<Name extends TableName> = Name extends ResourceName
  ? Completing<RowOf<Name>, SentFields<Name>, Name> & {
      fields: Record<keyof WriteOnlyOf<Name>, unknown>;
    } & (RowOf<Name> extends { id: number } ? { integerId: true } : { integerId?: false })
  : unknown;

/** What a model's answers are known to hold. */
export type SentBy<Name extends TableName> = Name extends ResourceName
  ? RowOf<Name> & Omit<SentFields<Name>, keyof RowOf<Name>>
  : SentFields<Name> & { id: string };

export type ViewName = ResourceName | 'profile';

export type ViewRow<Name extends ViewName> = Name extends ResourceName ? RowOf<Name> : Profile;

/** An `expose` has to name every field that the row always has. */
export type Exposing<Row, Exposed, Missing = Exclude<RequiredKeys<Row>, Exposed>> = [Missing] extends [never]
  ? unknown
  : { unexposed: Missing };
