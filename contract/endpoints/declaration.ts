import type { Method, Parameters } from '../api/http';
import type { Json, Row } from '../api/json';

/** Carries a type to the compiler, and holds nothing. */
export interface Typed<Type> {
  readonly type?: Type;
}

export const typed = <Type>(): Typed<Type> => ({});

export interface ResourceDeclaration<Name extends string = string, Field extends string = string> {
  /** The collection. A `:name` part is filled from the caller's parameters; one record lives at `{path}{id}/`. */
  path: string;
  /** What both servers send for a record. */
  row: Typed<Row>;
  /** What a write may hold besides, which no answer gives back. */
  writeOnly?: Typed<Row>;
  /** A query that every call carries, for a resource that is one part of a larger collection. */
  parameters?: Parameters;
  /** The field that tells rows apart, where it is not `id`. */
  key?: Field;
  /** The field that names a record, where it is not `name`. */
  nameField?: Field;
  /** The field that tells apart records which share a name. */
  qualifierField?: Field;
  /** Its records belong to no one organisation, so they can be written in the root one too. */
  isGlobal?: true;
  /** Resources whose data appears in this one's rows: a write to them makes these rows stale. */
  shows?: readonly Name[];
  /** Resources that a write to this one also changes. */
  changes?: readonly Name[];
}

export interface OperationDeclaration<Name extends string = string> {
  method: Method;
  path: string;
  /** Declared where the console reads it. */
  answer?: Typed<Json>;
  shows?: readonly Name[];
  changes?: readonly Name[];
}
